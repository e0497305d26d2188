import type { Method, Problem, Spec } from "../../protocol/types";
import type { Input } from "../../ui/inputs";

/** A card, with its fields written as in a card list. */
export interface Laid {
  type: string;
  fields: Record<string, string>;
  /** It is taken from the card lists by its name. */
  listed: boolean;
  id?: string;
}

export interface Side {
  zones: Record<string, (Laid | null)[]>;
  fields: Record<string, string>;
}

export interface Layout {
  /** What is shared, and then each seat. */
  sides: Side[];
  run: string[];
  show: string[];
  dice?: string[];
  seed?: number;
}

export type Look = Record<"text" | "note" | "colour" | "link", string>;

export interface Zone {
  name: string;
  description: string;
  slots: number | null;
  types: string[];
  main: boolean;
}

export interface Phase {
  name: string;
  description: string;
  parameters: Input[];
  is_whole_game: boolean;
  uncertain: boolean;
  has_choices: boolean;
}

export interface Pieces {
  title: string;
  seats: number;
  seat_range: [number, number];
  seat: { zones: Zone[]; fields: Input[] };
  shared: { zones: Zone[]; fields: Input[] };
  types: Record<string, Input[]>;
  phases: Phase[];
  watch: string[];
  can_arrange: boolean;
  cards: { card: Laid; look: Look; copies: number }[];
}

export interface Note {
  kind: string;
  text: string;
  file: string | null;
  line: number | null;
  children: Note[];
}

export interface Total {
  text: string;
  why: Note[];
  cards: (Look | null)[];
  others: number;
}

export interface SideTotals {
  text: string;
  zones: Record<string, Total>;
}

export interface Part {
  call: string;
  is_winner: boolean;
  counts: [outcome: string, times: number][];
}

export type Chances = [outcome: string, chance: number][];

export type Odds = ({ exact: true; cut_off: number } | { exact: false; margin: number; samples: number }) & {
  has_result: boolean;
  is_winner: boolean;
  result: Chances;
  show: [string, Chances][];
  diagnostics: Problem[];
};

type About = { spec: Spec; layout: Layout };

declare module "../../protocol/types" {
  interface Methods {
    "odds.pieces": Method<{ spec: Spec; seats: number | null }, Pieces>;
    "odds.totals": Method<About, SideTotals[]>;
    "odds.trends": Method<About & { bot: string }, { plays: number; parts: Part[]; uncertain: string[] }>;
    "odds.chances": Method<About & { bot: string }, Odds>;
    "odds.once": Method<About & { seed: number; bot: string }, { messages: string[]; explanation: Note[] }>;
    "odds.best": Method<About & { seat: number }, Side>;
    "odds.deal": Method<{ spec: Spec; seats: number; phase: string; seed: number }, Layout>;
    "odds.face": Method<{ spec: Spec; card: Pick<Laid, "type" | "fields"> }, { html: string }>;
    "odds.read": Method<{ file: string }, About & { version: string }>;
    "odds.save": Method<
      About & { file: string; version: string | null },
      { saved: boolean; version: string; file: string }
    >;
  }
}
