// Generated from the Python's annotations. To update it, run .venv/bin/python web/generate_types.py
import type { Problem } from "./base";
import type { Primer, RulebookEntry } from "./publish";
import type { FileEntry } from "./rulesets";

export interface About {
  id: string;
  key: string;
  family: string[];
  name: string;
  title: string;
  made: number;
  features: Feature[];
  files: FileEntry[];
  is_workshop: boolean;
  suffixes: string[];
}

/** A game or an expansion that was asked for. */
export interface Feature {
  name: string;
  games: FeatureInGame[];
}

export interface FeatureInGame {
  game: string;
  expansions: string[];
  variants: Record<string, string>;
  title: string;
  seats: [number, number];
  playable: boolean;
  primer: Primer;
  rules: RulebookEntry[];
  card_count: number;
  all_shown: boolean;
  cards: string[];
  faces: string;
}

export interface PackedFile {
  name: string;
  kind: string;
  path: string;
  bytes: number;
}

export interface SharedFile {
  diagnostics: Problem[];
  out: string;
  bytes: number;
  files: PackedFile[];
  bundled: string[];
  about: string[];
  html?: string;
}

export const LONG: string[] = [];
