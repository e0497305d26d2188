/** What the page and its workers share. */

export type Bytes = Uint8Array<ArrayBuffer>;

/** A file as it now stands. With no content, it has been removed. Browsers keep these, so only add to it. */
export interface Change {
  name: string;
  content: Bytes | null;
  modified: number;
}

export const RUNTIME = ["glue", "wasm", "stdlib", "python", "prepared"] as const;
export type Runtime = Record<(typeof RUNTIME)[number], ArrayBuffer>;

export type ToWorker =
  { start: Runtime; folder: string; files: Change[] } | { request: string } | { changes: Change[] } | { stop: true };

export type FromWorker =
  { ready: true } | { alive: true } | { progress: string } | { answer: string; changes: Change[] } | { broken: string };

/** Reads what `bundle` in share/parts.py wrote. */
export function unbundle(buffer: ArrayBuffer): [string, Bytes][] {
  const bytes = new Uint8Array(buffer);
  let at = bytes.indexOf(10) + 1;
  const index = JSON.parse(new TextDecoder().decode(bytes.subarray(0, at))) as [string, number][];
  return index.map(([name, size]) => [name, bytes.slice(at, (at += size))]);
}
