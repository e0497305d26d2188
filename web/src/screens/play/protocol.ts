import type { Method, Problem, Spec } from "../../protocol/types";

export interface Paint {
  fill: string;
  ink: string;
}

export type Facts = Record<string, unknown>;

export interface SeenCard {
  seen: true;
  name: string;
  type: string;
  fields: Facts;
  traits: string[];
  trait_descriptions: string[];
  text: string;
  note: string;
  link: string;
  mark: string;
  colour: Paint | null;
}

export type Card = SeenCard | { seen: false; name: string };

/** A slot of a row, or the equal cards of a pile. */
export interface Stack {
  card: Card | null;
  slot: number;
  count: number;
}

export interface Zone {
  id: string;
  name: string;
  seat: string | null;
  slotted: boolean;
  text: string;
  description: string;
  colour: Paint | null;
  stacks: Stack[];
}

export interface Seat {
  name: string;
  title: string;
  player: string;
  person: boolean;
  colour: Paint | null;
  text: string;
  facts: Facts;
}

export interface Table {
  /** Whose view this is. */
  seat: string | null;
  text: string;
  facts: Facts;
  seats: Seat[];
  track: [number, number] | null;
  scoreboard: string[][];
  zones: Zone[];
}

export interface Option {
  position: number;
  label: string;
  card: Card | null;
  note?: string;
  is_name?: boolean;
  parts?: Option[];
}

/** For each zone, the options' positions slot by slot. */
export type Rows = (number | null)[][];
export type Answer = number | null | number[] | Rows;

export interface Laid {
  rows: Rows;
  zones: Zone[];
  problem: string | null;
}

interface Asked {
  id: string;
  seat: string;
  name: string;
  prompt: string;
  advised: boolean;
}

export interface Choice extends Asked {
  kind: "one" | "amount" | "several" | "parts";
  options: Option[];
  optional: boolean;
  taking: [number, number] | null;
  parts: string[];
  subjects: Card[];
}

export interface Arrangement extends Asked {
  kind: "arrangement";
  options: (Option & { slots: number[][] })[];
  counts: number[][];
  order: number[];
  legend: string[];
  proposal: Laid;
}

export interface Advice {
  question: string;
  advised: boolean;
  answer: Answer;
  scores?: { option: number; score: number }[];
}

export interface Line {
  number: number;
  text: string;
  dice: string[];
  has_sums: boolean;
  private: boolean;
}

export interface Side {
  seat: Seat;
  zone: string;
  zones: Zone[];
  figure: string;
  dice: string[];
}

/** A line that gets a moment of its own. A contest has two sides. */
export interface Scene {
  line: number;
  sides: Side[] | null;
}

export interface Outcome {
  winners: string[];
  payoffs: Facts;
  measures: Facts;
  seed: number;
}

export interface Shown {
  title: string;
  expansions: string[];
  /** Whether the game has a card template of its own. */
  printed: boolean;
  turn: number;
  outcome: Outcome | null;
  table: Table;
  lines: Line[];
  fresh: number[];
  scenes: Scene[];
  problems: Problem[];
}

export interface Board extends Shown {
  question: Choice | Arrangement | null;
  covered_for: string | null;
  can_take_back: boolean;
  warnings: Problem[];
}

export interface Note {
  kind: string;
  text: string;
  file: string | null;
  line: number | null;
  children: Note[];
}

export type Subject =
  | { news: number }
  | { zone: string; slot?: number }
  | { option: number }
  | { advice: number | null }
  | { seat: string }
  | { table: true };

export interface Seating {
  title: string;
  fewest: number;
  most: number;
  usual: number;
  person: string;
  bots: string[];
  usual_bot: string;
}

export type Described = Pick<SeenCard, "name" | "type" | "fields" | "traits">;

declare module "../../protocol/types" {
  interface Methods {
    "play.seating": Method<{ spec: Spec }, Seating>;
    "play.start": Method<{ spec: Spec; seats: string[]; seed: number | null }, { file: string }>;
    "play.carry_over": Method<{ file: string; spec: Spec }, { file: string }>;
    "play.resume": Method<{ file: string }, Board>;
    "play.answer": Method<{ file: string; question: string; answer: Answer }, Board>;
    "play.take_back": Method<{ file: string }, Board>;
    "play.uncover": Method<{ file: string; seat: string }, Board>;
    "play.advice": Method<{ file: string; question: string }, Advice>;
    "play.expert_rows": Method<{ file: string; question: string }, { rows: Rows }>;
    "play.lay": Method<{ file: string; question: string; rows?: Rows; counts?: number[] }, Laid>;
    "play.why": Method<{ file: string; subject: Subject; rows?: Rows; turn?: number }, Note[]>;
    "play.replay": Method<{ file: string; turn: number }, Shown & { turns: number; previous: number | null }>;
    "play.faces": Method<{ file: string; cards: Described[]; replay: boolean }, { html: string }>;
  }
}
