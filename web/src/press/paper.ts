// Cards on sheets of paper, and those as a PDF. Lengths are in millimetres, from the top left.
import type { JobCard, PrintOrder } from "../protocol/generated/publish";
import type { Size } from "../ui/faces";

export const PAPERS = { a4: { width: 210, height: 297 }, letter: { width: 215.9, height: 279.4 } };
// A4 is the narrower paper and Letter the shorter. This fits both, with room for the marks.
const ROOM = { width: 192, height: 264 };
const MARK = { from: 0.7, to: 4 };

export interface PaperSheet {
  isBacks: boolean;
  places: { card: JobCard; x: number; y: number }[];
  marks: [number, number, number, number][];
}

/** Each sheet of faces is followed by its backs, mirrored for turning on the long edge. */
export function paperSheets(cards: JobCard[], { width, height }: Size, order: PrintOrder): PaperSheet[] {
  const paper = PAPERS[order.paper];
  const [across, down] = [Math.floor(ROOM.width / width), Math.floor(ROOM.height / height)];
  const [left, top] = [(paper.width - across * width) / 2, (paper.height - down * height) / 2];
  const [right, bottom] = [paper.width - left, paper.height - top];
  const marks: PaperSheet["marks"] = [];
  for (let x = left; x < right + 0.01; x += width)
    marks.push([x, top - MARK.to, x, top - MARK.from], [x, bottom + MARK.from, x, bottom + MARK.to]);
  for (let y = top; y < bottom + 0.01; y += height)
    marks.push([left - MARK.to, y, left - MARK.from, y], [right + MARK.from, y, right + MARK.to, y]);

  const sheets: PaperSheet[] = [];
  for (let first = 0; first < cards.length; first += across * down) {
    const places = cards
      .slice(first, first + across * down)
      .map((card, at) => ({ card, x: left + (at % across) * width, y: top + Math.floor(at / across) * height }));
    sheets.push({ isBacks: false, places, marks });
    const mirrored = places.map((each) => ({ ...each, x: paper.width - each.x - width }));
    if (order.backs) sheets.push({ isBacks: true, places: mirrored, marks });
  }
  return sheets;
}

export interface PdfContent {
  title: string;
  order: PrintOrder;
  sheets: PaperSheet[];
  millimetres: Size;
  pixels: Size;
  /** JPEGs, each of which goes in once. */
  faces: Blob[];
  backs: Blob[];
  names: string[];
}

const points = (millimetres: number) => ((millimetres * 72) / 25.4).toFixed(3);
const unicode = (text: string) =>
  `<FEFF${Array.from({ length: text.length }, (_, at) => text.charCodeAt(at).toString(16).padStart(4, "0")).join("")}>`;

/** Images and lines need so little of the format that a library would be most of a shared file's spare room. */
export function pdfOf({ title, order, sheets, millimetres, pixels, faces, backs, names }: PdfContent): Blob {
  const paper = PAPERS[order.paper];
  const objects: (string | Blob)[][] = [[], []];
  const add = (...parts: (string | Blob)[]) => `${objects.push(parts)} 0 R`;
  const stream = (about: string, data: Blob) => add(`<<${about}/Length ${data.size}>>\nstream\n`, data, "\nendstream");
  const jpeg = `/Subtype/Image/Width ${pixels.width}/Height ${pixels.height}/ColorSpace/DeviceRGB/BitsPerComponent 8`;
  const images = { F: faces, B: backs };
  const named = Object.entries(images).flatMap(([side, blobs]) =>
    blobs.map((each, at) => `/${side}${at} ${stream(`${jpeg}/Filter/DCTDecode`, each)}`),
  );
  const resources = add(`<</XObject<<${named.join("")}>>/Font<</T<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>>>>>`);
  const at = (x: number, y: number) => `${points(x)} ${points(paper.height - y)}`;

  const pages = sheets.map(({ isBacks, places, marks }, number) => {
    const lines = places.flatMap(({ card, x, y }) => {
      const box = `${points(millimetres.width)} 0 0 ${points(millimetres.height)} ${at(x, y + millimetres.height)}`;
      const image = `q ${box} cm /${isBacks ? `B${card.back}` : `F${card.face}`} Do Q`;
      // Unseen text, so that a card can be searched for.
      const name = names[card.face]!;
      const text = `q BT 3 Tr /T 5 Tf ${at(x + 3, y + 6)} Td (${"x".repeat(Math.min(name.length, 30))}) Tj ET Q`;
      return isBacks ? [image] : [image, `/Span <</ActualText ${unicode(name)}>> BDC ${text} EMC`];
    });
    lines.push("0.4 w", ...marks.map(([x, y, toX, toY]) => `${at(x, y)} m ${at(toX, toY)} l S`));
    const [left, , , bottom] = marks[1]!;
    lines.push(`BT 0.45 g /T 6 Tf ${at(left + 2, bottom - 0.5)} Td (${number + 1} / ${sheets.length}) Tj ET`);
    const size = `/MediaBox[0 0 ${points(paper.width)} ${points(paper.height)}]`;
    const contents = stream("", new Blob([lines.join("\n")]));
    return add(`<</Type/Page/Parent 2 0 R${size}/Resources ${resources}/Contents ${contents}>>`);
  });
  const printing = `/PrintScaling/None${order.backs ? "/Duplex/DuplexFlipLongEdge" : ""}`;
  objects[0] = [`<</Type/Catalog/Pages 2 0 R/ViewerPreferences<<${printing}>>>>`];
  objects[1] = [`<</Type/Pages/Count ${pages.length}/Kids[${pages.join(" ")}]>>`];
  const info = add(`<</Title ${unicode(title)}>>`);

  const parts = [new Blob(["%PDF-1.7\n%âãÏÓ\n"])];
  let offset = parts[0]!.size;
  const table = objects.map((each, index) => {
    const start = offset;
    parts.push(new Blob([`${index + 1} 0 obj\n`, ...each, "\nendobj\n"]));
    offset += parts.at(-1)!.size;
    return `${String(start).padStart(10, "0")} 00000 n \n`;
  });
  const size = objects.length + 1;
  const trailer = `trailer\n<</Size ${size}/Root 1 0 R/Info ${info}>>\nstartxref\n${offset}\n%%EOF\n`;
  return new Blob([...parts, `xref\n0 ${size}\n0000000000 65535 f \n`, ...table, trailer]);
}
