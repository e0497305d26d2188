import { signal } from "@preact/signals";
import { createContext } from "preact";
import { useContext } from "preact/hooks";
import type { Faces } from "./faces";
import type { Card, Facts, Paint, Rows, Seat, Subject } from "./protocol";
import { words } from "../../ui";

/** What a person has asked about. */
export interface Inquiry {
  title: string;
  card?: Card;
  subject?: Subject;
  rows?: Rows;
}

export const BoardContext = createContext<{ faces: Faces; inquire: (inquiry: Inquiry) => void } | null>(null);
export const useBoard = () => useContext(BoardContext)!;

const phone = matchMedia("(max-width: 720px)");
export const narrow = signal(phone.matches);
phone.addEventListener("change", () => (narrow.value = phone.matches));

const WIDTHS = {
  tiny: [40, 36],
  small: [70, 58],
  medium: [88, 62],
  roomy: [92, 80],
  large: [112, 110],
  huge: [190, 124],
  whole: [230, 200],
} as const;
export type Size = keyof typeof WIDTHS;
export const widthOf = (size: Size): number => WIDTHS[size][narrow.value ? 1 : 0];

export const painted = (paint: Paint | null) => (paint ? { "--fill": paint.fill, "--ink": paint.ink } : {});

export const seatPaint = (seat: Seat) =>
  painted(seat.colour ?? { fill: `var(--series-${((seat.name.charCodeAt(0) - 65) % 6) + 1})`, ink: "var(--surface)" });

/** A line that may hold names from the rules, such as `early_bird`. */
export const spaced = (text: string): string => text.replaceAll("_", " ");

export function factText(value: unknown): string {
  if (Array.isArray(value)) return value.map(factText).join(", ");
  return typeof value === "boolean"
    ? value
      ? "yes"
      : "no"
    : typeof value === "string"
      ? value
      : JSON.stringify(value);
}

export const factLines = (facts: Facts): string[] =>
  Object.entries(facts).flatMap(([name, value]) =>
    value === null || name.startsWith("_") ? [] : [`${words(name)} ${factText(value)}`],
  );
