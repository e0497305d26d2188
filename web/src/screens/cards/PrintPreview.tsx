import { ChevronLeft, ChevronRight } from "lucide-preact";
import { useEffect, useMemo, useRef, useState } from "preact/hooks";
import { laidOut } from "../../press/drawing";
import { PAPERS, type PaperSheet, paperSheets } from "../../press/paper";
import { imageOf, type Proofs, type Supplies } from "../../press/press";
import type { Problem } from "../../protocol/types";
import { problemsOf } from "../../protocol/transport";
import { Button } from "../../ui";

const IMAGES_AT_ONCE = 8;
const SHOWN_WIDTH = 360;

interface Props {
  proofs: Proofs;
  supplies: Supplies;
  onProblems: (problems: Problem[]) => void;
}

/** The very images that the file will hold, a page at a time. */
export function PrintPreview(props: Props) {
  const { job, sides } = props.proofs;
  const isPaper = job.order.target === "paper";
  const sheets = useMemo(() => (isPaper ? paperSheets(job.cards, sides[0]!.millimetres, job.order) : []), [job]);
  const each = isPaper ? (job.order.backs ? 2 : 1) : IMAGES_AT_ONCE;
  const pages = Math.ceil((isPaper ? sheets : sides).length / each);
  const [wanted, setPage] = useState(0);
  const page = Math.min(wanted, pages - 1);
  const shown = <T,>(all: T[]) => all.slice(page * each, (page + 1) * each);
  return (
    <section class="print-preview" aria-label="Preview">
      {isPaper ? (
        <div class="print-sheets">
          {shown(sheets).map((sheet, at) => (
            <Paper key={at} sheet={sheet} {...props} />
          ))}
        </div>
      ) : (
        <div class="print-images">
          {shown([...sides.keys()]).map((side) => (
            <Side key={side} side={side} {...props} />
          ))}
        </div>
      )}
      {pages > 1 && (
        <div class="row print-pager">
          <Button
            kind="quiet"
            icon={ChevronLeft}
            label="Previous page"
            disabled={!page}
            onClick={() => setPage(page - 1)}
          />
          <span class="figures" aria-live="polite">
            {page + 1} of {pages}
          </span>
          <Button
            kind="quiet"
            icon={ChevronRight}
            label="Next page"
            disabled={page + 1 === pages}
            onClick={() => setPage(page + 1)}
          />
        </div>
      )}
    </section>
  );
}

function Paper({ sheet, ...props }: Props & { sheet: PaperSheet }) {
  const { job, sides } = props.proofs;
  const [paper, card] = [PAPERS[job.order.paper], sides[0]!.millimetres];
  const part = (length: number, whole: number) => `${(100 * length) / whole}%`;
  return (
    <div class="print-sheet" style={{ aspectRatio: `${paper.width} / ${paper.height}` }}>
      <svg viewBox={`0 0 ${paper.width} ${paper.height}`} aria-hidden="true">
        <path d={sheet.marks.map((each) => `M${each.join(" ")}`).join("")} />
      </svg>
      {sheet.places.map(({ card: { face, back }, x, y }, at) => {
        const side = sheet.isBacks ? job.faces.length + back : face;
        const style = { left: part(x, paper.width), top: part(y, paper.height), width: part(card.width, paper.width) };
        return <Side key={`${at} ${side}`} side={side} style={style} {...props} />;
      })}
    </div>
  );
}

// One at a time, so that a side that has left the page by its turn is never drawn.
let turn = Promise.resolve();

function Side({ proofs, side, supplies, onProblems, style }: Props & { side: number; style?: Record<string, string> }) {
  const canvas = useRef<HTMLCanvasElement>(null);
  const [state, setState] = useState<"drawing" | "drawn" | "too-long">("drawing");
  const { job, format, sides } = proofs;
  const height = Math.round((SHOWN_WIDTH * format.height) / format.width);
  useEffect(() => {
    let isWanted = true;
    setState("drawing");
    async function draw() {
      const image = isWanted && (await createImageBitmap(await imageOf(proofs, side, supplies)));
      if (!image || !isWanted) return;
      const context = canvas.current!.getContext("2d")!;
      context.imageSmoothingQuality = "high";
      context.drawImage(image, 0, 0, SHOWN_WIDTH, height);
      image.close();
      setState(laidOut(sides[side]!, format).fits ? "drawn" : "too-long");
    }
    turn = turn.then(draw).catch((error) => void (isWanted && onProblems(problemsOf(error))));
    return () => void (isWanted = false);
  }, [proofs]);
  const name = job.faces[side]?.name ?? "A back";
  return <canvas ref={canvas} class={state} role="img" aria-label={name} width={SHOWN_WIDTH} {...{ height, style }} />;
}
