import type { Method, Problem } from "../../protocol/types";
import type { Input } from "../../ui/inputs";

/** A card list, by the rules file that names it. */
export interface ListName {
  rules: string;
  file: string;
  sheet: string | null;
}

export interface Grid {
  headings: string[];
  rows: string[][];
}

/** The headings are row -1. */
export interface Place {
  row: number;
  column: number;
}

export interface Columns {
  inputs: Input[];
  /** For each column, the name of its input. */
  meanings: (string | null)[];
}

export type Read = Columns & { grid: Grid; version: string; first_row: number };
export type Report = Columns & {
  games: { name: string; title: string }[];
  problems: (Problem & { cell: Place | null })[];
};

declare module "../../protocol/types" {
  interface Methods {
    "cards.lists": Method<Record<string, never>, ListName[]>;
    "cards.read": Method<{ name: ListName; unless: string | null }, Read | null>;
    "cards.check": Method<{ name: ListName; grid: Grid }, Report>;
    "cards.save": Method<
      { name: ListName; grid: Grid; version: string; accepted: string[] },
      { saved: boolean; changed: boolean; losses: string[]; version: string }
    >;
    "cards.face": Method<
      { name: ListName; headings: string[]; cells: string[]; game: string },
      { html: string | null }
    >;
    "cards.sheets": Method<
      { name: ListName; grid: Grid; game: string; only_this_list: boolean },
      { page: string; count: number }
    >;
    "cards.choices": Method<{ rules: string }, { type: string; zones: string[]; headings: string[] }[]>;
    "cards.create": Method<{ name: ListName }, null>;
    "cards.start": Method<{ rules: string; file: string; type: string; zone: string; game: string | null }, ListName>;
  }
}
