import type { Method, Problem, Spec } from "../../protocol/types";

/** In code points, which `offsets.ts` converts. */
export type Span = [number, number];

export interface Example {
  title: string;
  span: Span;
  /** By game. Empty if it couldn't be run. */
  passed: Record<string, boolean>;
}

export interface Report {
  problems: Problem[];
  marks: (Problem & { span: Span })[];
  examples: Example[];
}

export interface Step {
  kind: string;
  text: string;
  file: string | null;
  line: number | null;
  children: Step[];
}

export interface Workings {
  game: string;
  expectations: { text: string; line: number; held: boolean; found: string[]; workings: Step[] }[];
  problems: Problem[];
}

export interface Item {
  label: string;
  kind: string;
  signature: string | null;
  description: string | null;
  snippet: string | null;
}

/** Each phrase is words and code by turns. */
export interface Meaning {
  signature: string;
  paragraphs: string[][];
  clauses: string[][];
}

export interface Name {
  name: string;
  kind: string;
  signature: string;
  description: string;
  assumed: boolean;
  file: string | null;
  line: number | null;
  rules: { name: string; text: string; file: string; line: number }[];
  /** What a rule that changes it could start from. */
  clause: string | null;
}

interface Typed {
  file: string;
  text: string;
}
type At = Typed & { offset: number };

declare module "../../protocol/types" {
  interface Methods {
    "rules.save": Method<Typed & { version: string | null }, { version: string }>;
    "rules.check": Method<Typed, Report>;
    "rules.workings": Method<At & { title: string }, Workings[]>;
    "rules.complete": Method<At, { span: Span; items: Item[] }>;
    "rules.hover": Method<At, { span: Span; meanings: Meaning[] } | null>;
    "rules.definition": Method<At, { file: string; line: number; column: number }>;
    "rules.tidy": Method<Typed, { text: string }>;
    "rules.renameable": Method<At, { name: string }>;
    "rules.rename": Method<{ file: string; version: string; offset: number; name: string }, { files: string[] }>;
    "rules.names": Method<{ spec: Spec }, Name[]>;
    "manual.pages": Method<Record<string, never>, Record<string, string>>;
  }
}
