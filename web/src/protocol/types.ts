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

export interface Method<Params, Result> {
  params: Params;
  result: Result;
}

/** The files in generated/ fill it in. */
// eslint-disable-next-line @typescript-eslint/no-empty-object-type
export interface Methods {}

export type MethodName = keyof Methods;
export type Params<M extends MethodName> = Methods[M]["params"];
export type Result<M extends MethodName> = Methods[M]["result"];
export type SoFar<M extends MethodName> = Result<M>;

export interface Progress<Partial = unknown> {
  done: number;
  total: number | null;
  so_far: Partial | null;
  /** What comes before the work itself, such as "training". */
  doing?: string;
}
