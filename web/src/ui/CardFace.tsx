import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { assembled, atHand, type Face, fitted } from "./faces";

const USUAL_SHAPE = 88 / 63;

/** A card as it is printed, `width` pixels wide. With no face it shows its name and children. */
export function CardFace(props: { face?: Face; name: string; width?: number; children?: ComponentChildren }) {
  const { face, name, width = 160 } = props;
  const height = width * (face ? face.height / face.width : USUAL_SHAPE);
  return (
    <span class="card-face" role="img" aria-label={name} style={{ width: `${width}px`, height: `${height}px` }}>
      {face ? (
        <Printed face={face} scale={width / face.width} />
      ) : (
        <span class="unprinted" style={{ fontSize: `${Math.max(10, width / 9)}px` }}>
          <b>{name}</b>
          {props.children}
        </span>
      )}
    </span>
  );
}

/** With no face, a plain one. */
export function CardBack({ face, width = 160 }: { face?: Face; width?: number }) {
  if (face) return <CardFace face={face} name="A hidden card" width={width} />;
  const style = { width: `${width}px`, height: `${width * USUAL_SHAPE}px` };
  return <span class="card-face back" role="img" aria-label="A hidden card" style={style} />;
}

/** A shadow tree keeps the template's styles and ours apart. */
function Printed({ face, scale }: { face: Face; scale: number }) {
  const host = useRef<HTMLSpanElement>(null);
  useLayoutEffect(() => {
    const root = host.current!.shadowRoot ?? host.current!.attachShadow({ mode: "open" });
    root.adoptedStyleSheets = [face.styles];
    root.replaceChildren(assembled(face, fitted(face).card, atHand(face)));
  }, [face]);
  const style = { width: `${face.width}px`, height: `${face.height}px`, scale: String(scale) };
  return <span ref={host} class="printed" aria-hidden="true" style={style} />;
}
