// Generated from the Python's annotations. To update it, run .venv/bin/python web/generate_types.py
import type { Problem } from "./base";

export interface ClauseEntry {
  name: string;
  verb: string;
  text: string;
  file: string | null;
  line: number | null;
}

export interface FileEntry {
  name: string;
  file: string;
  kind: FileKind;
  title: string;
  description: string;
  games: string[];
  bundled: boolean;
  stamp: string;
  modified: number;
}

export type FileKind = "game" | "expansion" | "module" | "rules" | "cards" | "table" | "house" | "save" | "picture";

export interface FileListing {
  folder: string;
  name: string;
  files: FileEntry[];
  is_whole: boolean;
}

export interface HouseRules {
  variants: VariantControl[];
  refused: Record<string, Problem>;
  problems: Problem[];
}

export interface NameEntry {
  name: string;
  kind: string;
  signature: string;
  description: string;
  assumed: boolean;
  rules: ClauseEntry[];
  file: string | null;
  line: number | null;
}

/** Rules go by a bundled name or a path. It adds to its house file, or to a table, and beats them. */
export interface RuleChoice {
  game: string;
  expansions: string[];
  variants: Record<string, unknown>;
}

export type VariantControl = (VariantEntry) & {
  usual: string;
  control: "switch" | "number" | "text";
  choices: string[];
  bounds: string[] | null;
  group: string;
};

export interface VariantEntry {
  name: string;
  value: unknown;
  text: string;
  allowed: string;
  description: string;
  assumed: boolean;
  chosen: boolean;
  file: string;
  line: number;
}

export const LONG: string[] = [];
