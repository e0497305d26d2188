/** What the page and its workers share. */
import { concatBytes } from "@noble/ciphers/utils.js";

export type Bytes = Uint8Array<ArrayBuffer>;

/** A file as it now stands. With no content, it has been removed. Browsers keep these, so only add to it. */
export interface Change {
  name: string;
  content: Bytes | null;
  modified: number;
}

/** By a worker, over the version that was `modified` at `after`. */
export interface Written extends Change {
  after?: number;
}

/** Changes to the folder, and the bots that have been trained. */
export interface News<Each = Change> {
  changes: Each[];
  learnt: Change[];
}

export const RUNTIME = ["wasm", "stdlib", "python", "prepared", "bots"] as const;
export type Runtime = Record<(typeof RUNTIME)[number], ArrayBuffer>;

/** As in base/scaling.py. */
export type Scaling = [content: Bytes, width: number, height: number, type: string, quality: number];

export type ToWorker =
  ({ start: Runtime; folder: string } & News) | { request: string } | News | { stop: true } | { scaled: Bytes };

export type FromWorker =
  | { ready: true }
  | { alive: true }
  | { progress: string }
  | ({ answer: string } & News<Written>)
  | { broken: string }
  | { scale: Scaling };

/** As `bundle` in share/page.py: a line of JSON with each name and size, then the contents. */
export function bundle(parts: Record<string, Bytes | null | undefined>): Bytes {
  const present = Object.entries(parts).flatMap(([name, content]) => (content ? [{ name, content }] : []));
  const index = JSON.stringify(present.map((each) => [each.name, each.content.length]));
  return concatBytes(new TextEncoder().encode(`${index}\n`), ...present.map((each) => each.content));
}

export function unbundle(bundled: ArrayBuffer | Bytes): [string, Bytes][] {
  const bytes = bundled instanceof Uint8Array ? bundled : new Uint8Array(bundled);
  let at = bytes.indexOf(10) + 1;
  const index = JSON.parse(new TextDecoder().decode(bytes.subarray(0, at))) as [string, number][];
  return index.map(([name, size]) => [name, bytes.slice(at, (at += size))]);
}
