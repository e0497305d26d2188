/** What becomes of a file that was edited in another version of a shared file. */
import { diff3Merge } from "node-diff3";
import type { Bytes } from "./messages";
import { asBytes, asCharacters, type Edited } from "./sealing";

export const same = (one?: Bytes | null, other?: Bytes | null): boolean =>
  !!one && !!other && one.length === other.length && one.every((byte, at) => byte === other[at]);

/** What to write where `now` stands, if anything. Without `replace`, a file that is there is asked about. */
export function carried(edited: Edited, now?: Bytes | null): { content: Bytes; replace: boolean } | undefined {
  const { name, content, sent } = edited;
  if (!content || same(content, now) || same(content, sent)) return undefined;
  if (!now || same(now, sent)) return { content, replace: !!now };
  const both = sent && !/\.(jsonl|xlsx|png|jpe?g|webp)$/i.test(name) ? merged(content, sent, now) : undefined;
  return same(both, now) ? undefined : { content: both ?? content, replace: !!both };
}

/** Both sides' edits, unless they touch the same lines. */
function merged(mine: Bytes, sent: Bytes, theirs: Bytes): Bytes | undefined {
  if ([mine, sent, theirs].some((each) => each.includes(0))) return undefined;
  const lines = (bytes: Bytes) => asCharacters(bytes).split(/(?<=\n)/);
  const regions = diff3Merge(lines(mine), lines(sent), lines(theirs));
  if (regions.some((each) => each.conflict)) return undefined;
  const both = asBytes(regions.flatMap((each) => each.ok).join(""));
  // Two encodings must not be mixed in one file.
  return isUtf8(mine) === isUtf8(theirs) ? both : undefined;
}

function isUtf8(bytes: Bytes): boolean {
  return !new TextDecoder().decode(bytes).includes("\ufffd");
}
