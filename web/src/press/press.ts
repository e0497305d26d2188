// Makes the file for a job. The workshop, a shared file and the command all print through this.
import type { PrintJob, PrintTarget } from "../protocol/generated/publish";
import { refusal, Refused } from "../protocol/transport";
import type { Problem } from "../protocol/types";
import { cut, type Face, type Size } from "../ui/faces";
import { blankCanvas, dots, drawn, encoded, fontsLoaded, type Format, laidOut, type PictureSource } from "./drawing";
import { paperSheets, pdfOf } from "./paper";
import { hashOf, savedObject, tabletopSheets } from "./tabletop";

const AT_ONCE = 4;
const POKER_SHAPE = 1.4;
const TABLETOP_SIDE = 680;
// Both cut at 750 × 1050. The Game Crafter's cut runs through the middle of a pixel, which the card then covers.
const PRINTERS = {
  gamecrafter: { width: 825, height: 1125, bleed: 37 },
  makeplayingcards: { width: 822, height: 1122, bleed: 36 },
};

/** What a job is made with. */
export interface Supplies {
  picture: PictureSource;
  /** Which of these images an earlier print left. They, and those kept since, stay until this print ends. */
  held: (keys: string[]) => Promise<string[]>;
  kept: (key: string) => Promise<Blob>;
  keep: (key: string, image: Blob) => Promise<unknown>;
  progress?: (done: number, total: number) => void;
  signal?: AbortSignal;
}

/** What goes in a zip, by name. The images are keys, so that those that haven't changed need never be loaded. */
export interface Parcel {
  texts: Record<string, string>;
  images: Record<string, string>;
}

/** A job's page, cut up. Its `sides` are the faces and then the backs, as in the job's `looks`. */
export interface Proofs {
  job: PrintJob;
  sides: Face[];
  format: Format;
}

function formatOf(target: PrintTarget, { width, height, millimetres }: Face): Format {
  const [short, long] = [Math.min(width, height), Math.max(width, height)];
  if (target === "paper")
    return { width: dots(millimetres.width), height: dots(millimetres.height), bleed: 0, type: "image/jpeg" };
  if (target === "tabletop") {
    const scaled = (side: number) => Math.round((side * TABLETOP_SIDE) / long);
    return { width: scaled(width), height: scaled(height), bleed: 0, type: "image/jpeg" };
  }
  // It is given a little more room one way, and never stretched.
  const across = Math.round(Math.max(short, long / POKER_SHAPE));
  const [isTurned, down] = [width > height, Math.round(across * POKER_SHAPE)];
  const layout = isTurned ? { width: down, height: across } : { width: across, height: down };
  return { ...PRINTERS[target], type: "image/png", layout, isTurned };
}

export async function proofsOf(job: PrintJob): Promise<Proofs> {
  const { faces, backs } = cut(job.page);
  const sides = [...faces, ...backs];
  if (sides.length !== job.looks.length)
    throw refusal("template", "this template can't be cut into cards", "check that it closes each tag that it opens");
  await fontsLoaded();
  return { job, sides, format: formatOf(job.order.target, sides[0]!) };
}

/** Lets the page draw, and hear a stop. A timer would be slowed in a hidden tab. */
const breath = () =>
  new Promise((resolve) => {
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = resolve;
    port2.postMessage(null);
  });

/** An error for each of these faces whose text is too long. */
export async function misfits(
  { job, sides, format }: Proofs,
  signal?: AbortSignal,
  faces = [...job.faces.keys()],
): Promise<Problem[]> {
  const found = [];
  for (const at of faces) {
    if (job.faces[at] && !laidOut(sides[at]!, format).fits) found.push(job.faces[at].too_long);
    await breath();
    signal?.throwIfAborted();
  }
  return found;
}

async function inTurn<T>(items: T[], work: (item: T) => Promise<unknown>, signal?: AbortSignal): Promise<void> {
  const waiting = [...items];
  const worker = async () => {
    try {
      while (waiting.length) {
        signal?.throwIfAborted();
        await work(waiting.shift()!);
      }
    } finally {
      waiting.length = 0;
    }
  };
  await Promise.all(Array.from({ length: AT_ONCE }, worker));
}

const keyOf = ({ job }: Proofs, side: number) => `${job.order.target}-${job.looks[side]}`;

async function newImage(proofs: Proofs, side: number, supplies: Supplies): Promise<Blob> {
  const { sides, format } = proofs;
  const laid = laidOut(sides[side]!, format);
  const image = await encoded(await drawn(sides[side]!, laid, format, supplies.picture), format.type);
  // So a face that was kept is known to fit.
  if (laid.fits || !proofs.job.faces[side]) await supplies.keep(keyOf(proofs, side), image);
  return image;
}

/** Whether or not its text fits. */
export async function imageOf(proofs: Proofs, side: number, supplies: Supplies): Promise<Blob> {
  const [key] = await supplies.held([keyOf(proofs, side)]);
  return key ? supplies.kept(key) : newImage(proofs, side, supplies);
}

/** The keys of the first sides' images. Only those that no earlier print left are drawn. */
async function images(proofs: Proofs, count: number, supplies: Supplies): Promise<string[]> {
  const keys = Array.from({ length: count }, (_, side) => keyOf(proofs, side));
  const held = new Set(await supplies.held(keys));
  const missing = [...keys.keys()].filter((side) => !held.has(keys[side]!));
  const problems = await misfits(proofs, supplies.signal, missing);
  if (problems.length) throw new Refused(problems);
  let done = count - missing.length;
  const draw = async (side: number) => {
    await newImage(proofs, side, supplies);
    done++;
    supplies.progress?.(done, count);
  };
  await inTurn(missing, draw, supplies.signal);
  return keys;
}

export async function zipped({ texts, images }: Parcel, supplies: Supplies): Promise<Blob> {
  const { strToU8, Zip, ZipDeflate } = await import("fflate");
  const parts: Blob[] = [];
  const zip = new Zip((error, chunk) => {
    if (error) throw error;
    parts.push(new Blob([chunk]));
  });
  function add(name: string, content: Uint8Array) {
    const file = new ZipDeflate(name, { level: 0 }); // the images are packed already
    zip.add(file);
    file.push(content, true);
  }
  for (const [name, text] of Object.entries(texts)) add(name, strToU8(text));
  for (const [name, key] of Object.entries(images))
    add(name, new Uint8Array(await (await supplies.kept(key)).arrayBuffer()));
  zip.end();
  return new Blob(parts);
}

export const fileName = (name: string) =>
  [...name.replace(/[^\p{L}\p{M}\p{N}]+/gu, " ").trim()].slice(0, 40).join("").trim().replaceAll(" ", "_") || "card";

/** Each face once, named with its copies, in a folder with its back. */
function forPrinter(job: PrintJob, faces: string[], backs: string[]): Parcel {
  const named = backs.flatMap((back, which): [string, string][] => {
    const copies = new Map<number, number>();
    for (const { face } of job.cards.filter((each) => each.back === which))
      copies.set(face, (copies.get(face) ?? 0) + 1);
    const folder = backs.length > 1 ? `deck_${which + 1}/` : "";
    const files = [...copies].map(([face, count], at): [string, string] => {
      const number = String(at + 1).padStart(String(copies.size).length, "0");
      return [`${folder}faces/${number}_${fileName(job.faces[face]!.name)}_x${count}.png`, faces[face]!];
    });
    return [...files, [`${folder}back.png`, back]];
  });
  return { texts: {}, images: Object.fromEntries(named) };
}

async function forTabletop(
  job: PrintJob,
  card: Size,
  faces: string[],
  backs: string[],
  supplies: Supplies,
): Promise<Parcel> {
  const sheets = tabletopSheets(job.cards, card);
  const sheetFiles = sheets.map((each) => `faces${hashOf(each.faces.map((at) => faces[at]).join())}.jpg`);
  const backFiles = backs.map((key) => `back${hashOf(key)}.jpg`);
  const held = await supplies.held(sheetFiles);
  for (const [which, { faces: placed, across, down }] of sheets.entries()) {
    supplies.signal?.throwIfAborted();
    if (held.includes(sheetFiles[which]!)) continue;
    const context = blankCanvas({ width: across * card.width, height: down * card.height });
    for (const [place, at] of placed.entries()) {
      const image = await createImageBitmap(await supplies.kept(faces[at]!));
      context.drawImage(image, (place % across) * card.width, Math.floor(place / across) * card.height);
      image.close();
    }
    await supplies.keep(sheetFiles[which]!, await encoded(context.canvas, "image/jpeg"));
  }
  const keys = [...sheetFiles, ...backs];
  return {
    texts: {
      [`${fileName(job.title)}.json`]: JSON.stringify(savedObject(job, sheets, sheetFiles, backFiles), null, 1),
    },
    images: Object.fromEntries([...sheetFiles, ...backFiles].map((name, at) => [name, keys[at]!])),
  };
}

/** A PDF, or what to zip. Rejects with a `Refused`, or with the signal's reason. */
export async function print(proofs: Proofs, supplies: Supplies): Promise<Blob | Parcel> {
  const { job, sides, format } = proofs;
  const { order, title } = job;
  const count = job.faces.length;
  const keys = await images(proofs, order.target === "paper" && !order.backs ? count : sides.length, supplies);
  if (order.target === "tabletop") return forTabletop(job, format, keys.slice(0, count), keys.slice(count), supplies);
  if (order.target !== "paper") return forPrinter(job, keys.slice(0, count), keys.slice(count));
  const jpegs: Blob[] = [];
  await inTurn([...keys.keys()], async (at) => (jpegs[at] = await supplies.kept(keys[at]!)), supplies.signal);
  const [{ millimetres }, faces, backs] = [sides[0]!, jpegs.slice(0, count), jpegs.slice(count)];
  const [sheets, names] = [paperSheets(job.cards, millimetres, order), job.faces.map((each) => each.name)];
  return pdfOf({ title, order, sheets, millimetres, pixels: format, faces, backs, names });
}
