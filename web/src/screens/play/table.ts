import type { CardView, Choice, Option, SeatView, View, ZoneView } from "../../protocol/generated/match";
import { words } from "../../ui/words";

/** For each zone, the options' positions slot by slot. */
export type Rows = (number | null)[][];
export type Answer = number | null | number[] | Rows;

/** A slot of a row, or the equal cards of a pile. */
export interface Stack {
  card: CardView | null;
  slot: number;
  count: number;
}

export function stacksOf(zone: ZoneView): Stack[] {
  const stacks = new Map<number | string, Stack>();
  zone.cards.forEach((card, slot) => {
    const key = zone.slots ? slot : JSON.stringify(card);
    const stack = stacks.get(key) ?? { card, slot, count: 0 };
    stacks.set(key, { ...stack, count: stack.count + 1 });
  });
  return [...stacks.values()];
}

export const seatsOf = (view: View): SeatView[] => Object.values(view.seats);
export const isPerson = (seat: SeatView): boolean => seat.player === "human";

export const titlesOf = (seats: SeatView[]): string =>
  new Intl.ListFormat("en-GB").format(seats.map((each) => each.title));

export function factText(value: unknown): string {
  if (Array.isArray(value)) return value.map(factText).join(", ");
  if (typeof value === "boolean") return value ? "yes" : "no";
  return typeof value === "string" ? value : JSON.stringify(value);
}

/** The fields that hold something. They stand in for a line that the rules don't give. */
export const factLines = (fields: Record<string, unknown>): string[] =>
  Object.entries(fields).flatMap(([name, value]) =>
    value === null || name.startsWith("_") || !factText(value) ? [] : [`${words(name)} ${factText(value)}`],
  );

export const untitled = (text: string, title: string): string =>
  text.startsWith(`${title}: `) ? text.slice(title.length + 2) : text;

export const seatLine = (seat: SeatView): string =>
  untitled(seat.text, seat.title) || factLines(seat.fields).join(", ");

/** With its label as a board words it. */
function titled(option: Option, view: View): Option {
  const parts = option.parts.map((each) => titled(each, view));
  const label = {
    name: () => words(option.label),
    seat: () => view.seats[option.label]!.title,
    truth: () => (option.value ? "Yes" : "No"),
    other: () => (parts.length ? parts.map((each) => each.label).join(", ") : option.label),
  }[option.sort]();
  return { ...option, parts, label, note: untitled(option.note, label) };
}

/** Each option once, ready to show. */
export const onBoard = (choice: Choice, view: View): Choice => ({
  ...choice,
  options: choice.options.flatMap((each) => (each.repeats ? [] : [titled(each, view)])),
});

export function controlFor({ taking, parts, options }: Choice): "several" | "parts" | "amount" | "one" {
  if (taking) return "several";
  if (parts.length) return "parts";
  return options.every((each) => typeof each.value === "number") ? "amount" : "one";
}
