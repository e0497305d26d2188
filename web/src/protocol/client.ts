import { computed, signal } from "@preact/signals";
import type { Unsaved } from "./generated/cards";
import type { CallOptions, Connection, Transport } from "./transport";
import type { MethodName, Params, Result } from "./types";

const transport = signal<Transport>();

export const connection = computed<Connection>(() => transport.value?.connection.value ?? "connecting");

export function connectTo(chosen: Transport): void {
  transport.value = chosen;
}

/** Each writes whatever its screen has not yet saved, and never rejects. */
export const savers = new Set<() => Promise<void>>();

export const saveEverything = (): Promise<unknown> => Promise.all([...savers].map((save) => save()));

/** Each gives the edits that its screen shows and couldn't save, as when another program has changed the file. */
export const drafts = new Set<() => Unsaved>();

/** For a call whose answer leaves the workshop, which must be about what the person sees. */
export const unsaved = (): Unsaved => Object.assign({}, ...[...drafts].map((each) => each())) as Unsaved;

/** For savers, and for calls that carry their own text. */
export function callNow<M extends MethodName>(
  method: M,
  params: Params<M>,
  options?: CallOptions<Result<M>>,
): Promise<Result<M>> {
  return transport.peek()!.call(method, params, options as CallOptions) as Promise<Result<M>>;
}

/** Saves every edit first, so that the answer is about what the person sees. Rejects with a `Refused`. */
export async function call<M extends MethodName>(
  method: M,
  params: Params<M>,
  options?: CallOptions<Result<M>>,
): Promise<Result<M>> {
  await saveEverything();
  return callNow(method, params, options);
}
