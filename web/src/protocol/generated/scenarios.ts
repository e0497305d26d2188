// Generated from the Python's annotations. To update it, run .venv/bin/python web/generate_types.py
import type { Problem } from "./base";
import type { Input } from "./cards";
import type { Reason } from "./engine";
import type { RuleChoice } from "./rulesets";

export interface BestSide {
  side: Side | null;
  before: number | null;
  after: number | null;
}

export interface BoxCard {
  card: LaidCard;
  look: CardLook;
  copies: number | null;
}

export interface CardLook {
  text: string;
  note: string;
  colour: string;
  link: string;
}

/** The odds, with each chart's outcomes in order. */
export interface Charts {
  result: [string, number][] | null;
  is_winner: boolean;
  show: [string, [string, number][]][];
  result_figures: NumberFigures | null;
  figures: Record<string, NumberFigures>;
  samples: number | null;
  margin: number;
  has_thinkers: boolean;
  diagnostics: Problem[];
}

/** Its fields are written as in a card list. One that is `called` from the box has only those that it changes, so that it follows its list. */
export interface LaidCard {
  type: string;
  fields: Record<string, string>;
  called?: string;
  id?: string;
}

export interface Narration {
  messages: string[];
  explanation: Reason[];
}

/** Of an outcome that is always a number. */
export interface NumberFigures {
  mean: number;
  spread: number;
  at_least: Record<string, number>;
}

export interface OpenTable {
  choice: RuleChoice;
  situation: Situation;
  version: string | null;
}

/** A phase that the situation's own calls, and how often it gave each result. */
export interface PartTrend {
  call: string;
  is_winner: boolean;
  counts: [string, number][];
}

export interface PhasePiece {
  name: string;
  description: string;
  parameters: Input[];
  is_whole_game: boolean;
  uncertain: boolean;
  has_choices: boolean;
}

export interface Pieces {
  seats: number;
  seat_range: [number, number];
  seat: SidePieces;
  shared: SidePieces;
  types: Record<string, Input[]>;
  phases: PhasePiece[];
  watch: string[];
  can_arrange: boolean;
  cards: BoxCard[];
}

export interface Query {
  situation: Situation;
  at_random?: boolean;
}

export interface Side {
  zones: Record<string, (LaidCard | null)[]>;
  fields: Record<string, string>;
}

export interface SidePieces {
  zones: ZonePiece[];
  fields: Input[];
}

export interface SideTotals {
  text: string;
  zones: Record<string, ZoneTotal>;
}

/** All of a table but its choice of rules. */
export interface Situation {
  sides: Side[];
  run: string[];
  show: string[];
  dice?: string[];
  seed?: number;
}

export interface Trends {
  plays: number;
  parts: PartTrend[];
  uncertain: string[];
}

export interface ZonePiece {
  name: string;
  description: string;
  slots: number | null;
  types: string[];
  main: boolean;
}

export interface ZoneTotal {
  text: string;
  why: Reason[];
  cards: (CardLook | null)[];
  others: number;
}

export const LONG: string[] = [];
