// Generated from the Python's annotations. To update it, run .venv/bin/python web/generate_types.py
import type { Problem } from "./base";
import type { Reason } from "./engine";
import type { NameEntry } from "./rulesets";

export type ChangeableName = (NameEntry) & {
  clause: string | null;
};

export interface Completion {
  label: string;
  kind: string;
  signature: string | null;
  description: string | null;
  snippet: string | null;
}

export interface Completions {
  span: [number, number];
  items: Completion[];
}

export interface Deletion {
  files: string[];
  referrers: Referrer[];
}

export interface ExampleOutcome {
  title: string;
  span: [number, number];
  passed: Record<string, boolean>;
}

export interface FileReport {
  problems: Problem[];
  marks: Mark[];
  examples: ExampleOutcome[];
}

export interface Hover {
  span: [number, number];
  meanings: NameMeaning[];
}

export interface Mark {
  file: string;
  span: [number, number];
  severity: "error" | "warning";
  code: string;
  message: string;
  help: string | null;
  notes: string[];
  related: Mark[];
}

export interface NameMeaning {
  signature: string;
  paragraphs: string[][];
  clauses: string[][];
}

export interface Referrer {
  file: string;
  line: number;
}

export interface ShownExpectation {
  text: string;
  line: number | null;
  held: boolean;
  found: string[];
  workings: Reason[];
}

export interface Workings {
  game: string;
  expectations: ShownExpectation[];
  problems: Problem[];
}

export const LONG: string[] = [];
