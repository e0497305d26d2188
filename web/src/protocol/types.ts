import type { ProgressReport } from "./generated/protocol";

export type { Problem } from "./generated/base";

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

/** Its `so_far` is the result, were the work to stop here. */
export type Progress<Partial = unknown> = Omit<ProgressReport, "so_far"> & { so_far: Partial | null };
