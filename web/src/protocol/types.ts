/** A diagnostic. Messages start in lower case, and mark names with backticks. */
export interface Problem {
  severity: "error" | "warning";
  code: string;
  message: string;
  help?: string | null;
  notes?: string[];
  file?: string | null;
  line?: number | null;
  column?: number | null;
  excerpt?: string | null;
  length?: number | null;
}

/** Which rules a call is about. */
export interface Spec {
  game: string;
  options: { expansions: string[]; variants: [string, unknown][] };
}

export type FileKind = "game" | "expansion" | "module" | "rules" | "cards" | "table" | "house" | "save";

export interface FileEntry {
  /** What a spec calls it: a bundled name, or else the file. */
  name: string;
  file: string;
  kind: FileKind;
  title: string;
  description: string;
  games: string[];
  bundled: boolean;
  /** Changes when the file does. */
  stamp: string;
  modified: number;
}

export interface Method<Params, Result, SoFar = Result> {
  params: Params;
  result: Result;
  soFar: SoFar;
}

/** Each screen adds its own, in its `protocol.ts`. */
export interface Methods {
  "files.listing": Method<Record<string, never>, { folder: string; name: string; files: FileEntry[] }>;
  "files.read": Method<{ file: string }, { text: string; version: string; bundled: boolean }>;
  "files.write": Method<{ file: string; text: string; version: string | null }, { version: string }>;
  "files.add": Method<{ file: string; content: string; replace: boolean }, { version: string }>;
  "files.download": Method<{ file: string }, { base64: string }>;
  "faces.sheet": Method<{ spec: Spec; mine?: boolean }, { html: string; cards: { name: string; type: string }[] }>;
}

export type MethodName = keyof Methods;
export type Params<M extends MethodName> = Methods[M]["params"];
export type Result<M extends MethodName> = Methods[M]["result"];
export type SoFar<M extends MethodName> = Methods[M]["soFar"];

export interface Progress<Partial = unknown> {
  done: number;
  total: number | null;
  so_far: Partial | null;
}
