import { CardBack, CardFace } from "../../ui/CardFace";
import { painted, type Size, useBoard, widthOf } from "./context";
import type { CardView } from "../../protocol/generated/match";
import { factLines } from "./table";

/** A card's printed face; or, in a game with no template, one that reads at any size. */
export function Picture({ card, size }: { card: CardView; size: Size }) {
  const { faces } = useBoard();
  const width = widthOf(size);
  if (!card.seen) return <CardBack width={width} />;
  const face = faces.of(card);
  return face ? <CardFace face={face} name={card.name} width={width} /> : <Plain card={card} width={width} />;
}

function Plain({ card, width }: { card: CardView; width: number }) {
  const longest = Math.max(2, ...card.name.split(" ").map((word) => word.length));
  const facts = card.text || width < 80 ? [] : factLines(card.fields).slice(0, 3);
  const style = {
    ...painted(card.paint),
    width: `${width}px`,
    fontSize: `${width * Math.max(0.14, Math.min(card.name.length > 8 ? 0.2 : 0.42, 1.35 / longest))}px`,
  };
  return (
    <span class="play-plain" role="img" aria-label={card.name} style={style}>
      <b>{card.name}</b>
      {facts.map((fact) => (
        <small key={fact}>{fact}</small>
      ))}
    </span>
  );
}

/** A card on the table, with what the rules say of it there. */
export function Piece({ card, size, count = 1, bare }: { card: CardView; size: Size; count?: number; bare?: boolean }) {
  const { faces } = useBoard();
  const saidAlready = bare ?? (card.seen && card.text === card.traits.join(", ") && faces.printed);
  return (
    <span class={count > 1 ? "play-piece stacked" : "play-piece"} style={{ width: `${widthOf(size)}px` }}>
      <Picture card={card} size={size} />
      {count > 1 && <span class="play-count">×{count}</span>}
      {card.seen && card.mark && <span class="play-mark">{card.mark}</span>}
      {card.seen && card.text.trim() && !saidAlready && <span class="play-caption">{card.text}</span>}
    </span>
  );
}

const PIPS = ["4", "26", "246", "0268", "02468", "023568"];

export function Dice({ faces }: { faces: string[] }) {
  if (!faces.length) return null;
  return (
    <span class="play-dice" role="img" aria-label={`Dice: ${faces.join(", ")}`}>
      {faces.map((face, at) => {
        const pips = PIPS[Number(face) - 1];
        return (
          <svg key={at} viewBox="0 0 20 20">
            <rect x="0.5" y="0.5" width="19" height="19" rx="4" />
            {pips ? (
              Array.from(pips, Number).map((pip) => (
                <circle key={pip} cx={5.3 + 4.7 * (pip % 3)} cy={5.3 + 4.7 * Math.floor(pip / 3)} r="1.9" />
              ))
            ) : (
              <text x="10" y="14" font-size={face.length > 2 ? 8 : 12}>
                {face}
              </text>
            )}
          </svg>
        );
      })}
    </span>
  );
}
