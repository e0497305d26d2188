import { areaY, lineY, ruleX, ruleY, text } from "@observablehq/plot";
import type { ItemWorth, WorthView } from "../../protocol/generated/lab";
import { Chart } from "./Chart";
import { exact, margin, points, spanOf, type Range } from "./figures";
import { VERDICTS } from "./Verdict";

type Card = ItemWorth & { price: number };

const MARGINS = { marginLeft: 42, marginRight: 14, marginTop: 28, marginBottom: 40 };
const [LETTER, LINE, GAP] = [6.6, 14, 10];
const LONGEST_NAME = 22;
const SIDES = [
  { textAnchor: "start", behind: 0, dx: GAP, dy: 0 },
  { textAnchor: "end", behind: 1, dx: -GAP, dy: 0 },
  { textAnchor: "middle", behind: 0.5, dx: 0, dy: -LINE - 2 },
] as const;

/** Beside its point, the furthest from fair first. A name that would cover something is left to the tooltip. */
function placeNames(cards: Card[], xOf: (price: number) => number, yOf: (effect: number) => number, width: number) {
  const taken = cards.map((card) => ({ left: xOf(card.price) - 5, right: xOf(card.price) + 5, y: yOf(card.effect) }));
  return [...cards]
    .sort((a, b) => Math.abs(b.excess ?? 0) - Math.abs(a.excess ?? 0))
    .flatMap((card) => {
      const letters = Array.from(card.name);
      const name = letters.length > LONGEST_NAME ? `${letters.slice(0, LONGEST_NAME - 1).join("")}…` : card.name;
      const [x, y, long] = [xOf(card.price), yOf(card.effect), name.length * LETTER];
      const free = SIDES.map((side) => {
        const left = x + side.dx - long * side.behind;
        return { left, right: left + long, y: y - side.dy, side };
      })
        .filter(({ left, right }) => left >= MARGINS.marginLeft && right <= width)
        .find((box) =>
          taken.every((other) => Math.abs(other.y - box.y) >= LINE || other.right < box.left || box.right < other.left),
        );
      if (free) taken.push(free);
      return free ? [{ ...card, name, side: free.side }] : [];
    });
}

export function PriceChart({ cards, yardstick }: { cards: Card[]; yardstick: WorthView["yardstick"] }) {
  function draw(width: number) {
    const height = Math.max(280, Math.min(width * 0.4, 400));
    const prices = spanOf([...cards, ...yardstick].map(({ price }) => ({ low: price, high: price })));
    const effects = spanOf([...cards, ...yardstick]);
    const along = (span: Range, value: number) => (value - span.low) / (span.high - span.low);
    const names = placeNames(
      cards,
      (price) => MARGINS.marginLeft + along(prices, price) * (width - MARGINS.marginLeft - MARGINS.marginRight),
      (effect) => along(effects, effect) * (height - MARGINS.marginTop - MARGINS.marginBottom),
      width,
    );
    const at = { x: "price", y: "effect" };
    const colour = (card: Card) => VERDICTS[card.verdict].colour;
    const named = { ...at, text: "name", fill: "currentColor", stroke: "var(--surface)" };
    return {
      ...MARGINS,
      height,
      x: { label: "Printed price", domain: [prices.low, prices.high], ticks: width / 90 },
      y: {
        label: "Points added to the chance of winning",
        domain: [effects.low, effects.high],
        tickFormat: (share: number) => exact(100 * share),
        grid: true,
        ticks: 6,
      },
      marks: [
        ruleY([0], { stroke: "var(--line-strong)" }),
        areaY(yardstick, { x: "price", y1: "low", y2: "high", fill: "var(--accent)", fillOpacity: 0.14 }),
        lineY(yardstick, { ...at, stroke: "var(--accent)", strokeWidth: 2 }),
        ruleX(cards, { x: "price", y1: "low", y2: "high", stroke: colour, strokeOpacity: 0.6, strokeWidth: 1.5 }),
        text(cards, {
          ...at,
          text: (card: Card) => VERDICTS[card.verdict].sign,
          title: (card: Card) => `${card.name}: ${points(card.effect)} ${margin(card)}, ${card.verdict}`,
          fill: colour,
          fontSize: 15,
          fontFamily: "system-ui, sans-serif",
        }),
        SIDES.map((side) =>
          text(
            names.filter((each) => each.side === side),
            { ...named, ...side },
          ),
        ),
      ],
    };
  }
  return <Chart label="Each card's effect against its price" of={[JSON.stringify(cards), yardstick]} draw={draw} />;
}
