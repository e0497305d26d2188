/** Each change gives a new situation. */
import { fold } from "../../ui/inputs";
import type {
  BoxCard,
  LaidCard,
  Situation,
  PhasePiece,
  Pieces,
  Side,
  ZonePiece,
} from "../../protocol/generated/scenarios";

/** Side 0 is what is shared. */
export interface Spot {
  side: number;
  zone: ZonePiece;
  at: number;
}

export const seatName = (side: number): string => String.fromCharCode(64 + side);
export const sideName = (side: number): string => (side ? `Seat ${seatName(side)}` : "Shared");
export const nameOf = (card: LaidCard): string => card.fields.name || card.called || card.id || card.type;
export const sameSpot = (a?: Spot, b?: Spot): boolean =>
  !!a && a.side === b?.side && a.zone.name === b.zone.name && a.at === b.at;

export const cardsIn = (situation: Situation, side: number, zone: ZonePiece): (LaidCard | null)[] =>
  situation.sides[side]?.zones[zone.name] ?? [];
export const cardAt = (situation: Situation, { side, zone, at }: Spot): LaidCard | null =>
  cardsIn(situation, side, zone)[at] ?? null;
export const cardsOf = (side: Side): LaidCard[] =>
  Object.values(side.zones).flatMap((cards) => cards.filter((each) => !!each));

export const withSeats = (situation: Situation, seats: number): Situation => ({
  ...situation,
  sides: Array.from({ length: seats + 1 }, (_, side) => situation.sides[side] ?? { zones: {}, fields: {} }),
});

export const withSide = (situation: Situation, side: number, change: Partial<Side>): Situation => ({
  ...situation,
  sides: situation.sides.with(side, { ...situation.sides[side]!, ...change }),
});

/** A pile closes up, and slots keep their gaps. */
export function withCard(situation: Situation, { side, zone, at }: Spot, card: LaidCard | null): Situation {
  const before = cardsIn(situation, side, zone);
  const cards = Array.from({ length: Math.max(before.length, at + 1) }, (_, slot) =>
    slot === at ? card : (before[slot] ?? null),
  );
  const zones = { ...situation.sides[side]!.zones, [zone.name]: zone.slots ? cards : cards.filter(Boolean) };
  if (!cards.some(Boolean)) delete zones[zone.name];
  return withSide(situation, side, { zones });
}

export function canMove(situation: Situation, from: Spot, to: Spot): boolean {
  const [card, other] = [cardAt(situation, from), cardAt(situation, to)];
  return !!card && to.zone.types.includes(card.type) && (!other || from.zone.types.includes(other.type));
}

/** Two cards change places. */
export const moved = (situation: Situation, from: Spot, to: Spot): Situation =>
  withCard(withCard(situation, to, cardAt(situation, from)), from, cardAt(situation, to));

/** Where the next card would go, after this one. */
export function nextSpot(situation: Situation, spot: Spot): Spot | undefined {
  const cards = cardsIn(situation, spot.side, spot.zone);
  for (let at = spot.at + 1; at < (spot.zone.slots ?? Infinity); at++) if (!cards[at]) return { ...spot, at };
}

/** Gives the card an `id`, by which a call or a question can name it. */
export function named(situation: Situation, card: LaidCard): [Situation, string] {
  if (card.id) return [situation, card.id];
  const taken = situation.sides.flatMap(cardsOf).map((each) => each.id);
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
  return [
    { ...situation, sides: situation.sides.map((side) => ({ ...side, zones: Object.fromEntries(mark(side)) })) },
    id,
  ];
}

export const callOf = (phase: PhasePiece, given = phase.parameters.map((each) => each.default)): string =>
  `${phase.name}(${given.slice(0, given.findLastIndex(Boolean) + 1).join(", ")})`;

/** A step that is one call with plain arguments, which pickers can show. */
export function parsedCall(step: string, pieces: Pieces): { phase: PhasePiece; given: string[] } | undefined {
  const [, name, inside = ""] = /^([\w.]+)\(([\w.,\s-]*)\)$/.exec(step.trim()) ?? [];
  const phase = pieces.phases.find((each) => each.name === name);
  const given = inside.split(",").flatMap((each) => each.trim() || []);
  if (phase && given.length <= phase.parameters.length)
    return { phase, given: phase.parameters.map((_, at) => given[at] ?? "") };
}

export const emptySituation = (pieces: Pieces): Situation =>
  withSeats({ sides: [], run: pieces.phases.slice(0, 1).map((each) => callOf(each)), show: [] }, pieces.seats);

export const boxed = (pieces: Pieces, card: LaidCard): BoxCard | undefined =>
  card.called ? pieces.cards.find((each) => each.card.called === card.called) : undefined;

/** As it is now: a card from the box has the box's fields, under any that the table changes. */
export const fieldsOf = (pieces: Pieces, card: LaidCard): LaidCard["fields"] =>
  Object.fromEntries(
    Object.entries({ ...boxed(pieces, card)?.card.fields, ...card.fields }).filter(([, text]) => text),
  );

/** A field that is as the box has it goes on following the box. */
export function withField(pieces: Pieces, card: LaidCard, name: string, text: string): LaidCard {
  const fields = { ...card.fields, [name]: text };
  if (text === (boxed(pieces, card)?.card.fields[name] ?? "")) delete fields[name];
  return { ...card, fields };
}

export const isLeftInBox = (situation: Situation, { card, copies }: BoxCard): boolean =>
  situation.sides.flatMap(cardsOf).filter((each) => each.called === card.called).length < (copies ?? Infinity);
