/** Each change gives a new layout. */
import { fold, itemsOf } from "../../ui/inputs";
import type { Laid, Layout, Phase, Pieces, Side, Zone } from "./protocol";

/** Side 0 is what is shared. */
export interface Spot {
  side: number;
  zone: Zone;
  at: number;
}

export const seatName = (side: number): string => String.fromCharCode(64 + side);
export const sideName = (side: number): string => (side ? `Seat ${seatName(side)}` : "Shared");
export const nameOf = (card: Laid): string => card.fields.name || card.id || card.type;
export const sameSpot = (a?: Spot, b?: Spot): boolean =>
  !!a && a.side === b?.side && a.zone.name === b.zone.name && a.at === b.at;

export const cardsIn = (layout: Layout, side: number, zone: Zone): (Laid | null)[] =>
  layout.sides[side]?.zones[zone.name] ?? [];
export const cardAt = (layout: Layout, { side, zone, at }: Spot): Laid | null =>
  cardsIn(layout, side, zone)[at] ?? null;
export const cardsOf = (side: Side): Laid[] =>
  Object.values(side.zones).flatMap((cards) => cards.filter((each) => !!each));

export const withSeats = (layout: Layout, seats: number): Layout => ({
  ...layout,
  sides: Array.from({ length: seats + 1 }, (_, side) => layout.sides[side] ?? { zones: {}, fields: {} }),
});

export const withSide = (layout: Layout, side: number, change: Partial<Side>): Layout => ({
  ...layout,
  sides: layout.sides.with(side, { ...layout.sides[side]!, ...change }),
});

/** A pile closes up, and slots keep their gaps. */
export function withCard(layout: Layout, { side, zone, at }: Spot, card: Laid | null): Layout {
  const before = cardsIn(layout, side, zone);
  const cards = Array.from({ length: Math.max(before.length, at + 1) }, (_, slot) =>
    slot === at ? card : (before[slot] ?? null),
  );
  const zones = { ...layout.sides[side]!.zones, [zone.name]: zone.slots ? cards : cards.filter(Boolean) };
  if (!cards.some(Boolean)) delete zones[zone.name];
  return withSide(layout, side, { zones });
}

export function canMove(layout: Layout, from: Spot, to: Spot): boolean {
  const [card, other] = [cardAt(layout, from), cardAt(layout, to)];
  return !!card && to.zone.types.includes(card.type) && (!other || from.zone.types.includes(other.type));
}

/** Two cards change places. */
export const moved = (layout: Layout, from: Spot, to: Spot): Layout =>
  withCard(withCard(layout, to, cardAt(layout, from)), from, cardAt(layout, to));

/** Where the next card would go, after this one. */
export function nextSpot(layout: Layout, spot: Spot): Spot | undefined {
  const cards = cardsIn(layout, spot.side, spot.zone);
  for (let at = spot.at + 1; at < (spot.zone.slots ?? Infinity); at++) if (!cards[at]) return { ...spot, at };
}

/** Gives the card an `id`, by which a call or a question can name it. */
export function named(layout: Layout, card: Laid): [Layout, string] {
  if (card.id) return [layout, card.id];
  const taken = layout.sides.flatMap(cardsOf).map((each) => each.id);
  const base = `the_${
    fold(
      nameOf(card)
        .normalize("NFD")
        .replace(/[^ -~]/g, ""),
    ).replaceAll(" ", "_") || "card"
  }`;
  let id = base;
  for (let number = 2; taken.includes(id); number++) id = `${base}_${number}`;
  const mark = (side: Side) =>
    Object.entries(side.zones).map(
      ([name, cards]) => [name, cards.map((each) => (each === card ? { ...each, id } : each))] as const,
    );
  return [{ ...layout, sides: layout.sides.map((side) => ({ ...side, zones: Object.fromEntries(mark(side)) })) }, id];
}

export const callOf = (phase: Phase, given = phase.parameters.map((each) => each.default)): string =>
  `${phase.name}(${given.slice(0, given.findLastIndex(Boolean) + 1).join(", ")})`;

/** A step that is one call with plain arguments, which pickers can show. */
export function parsedCall(step: string, pieces: Pieces): { phase: Phase; given: string[] } | undefined {
  const [, name, inside = ""] = /^([\w.]+)\(([\w.,\s-]*)\)$/.exec(step.trim()) ?? [];
  const phase = pieces.phases.find((each) => each.name === name);
  const given = itemsOf(inside.replaceAll(",", ", "));
  if (phase && given.length <= phase.parameters.length)
    return { phase, given: phase.parameters.map((_, at) => given[at] ?? "") };
}

export const emptyLayout = (pieces: Pieces): Layout =>
  withSeats({ sides: [], run: pieces.phases.slice(0, 1).map((each) => callOf(each)), show: [] }, pieces.seats);
