/**
 * Pages opened from disk all share one browser storage, so a shared file encrypts what it keeps there.
 * AES-GCM-SIV is safe with a fixed nonce, and then gives equal names equal seals, so that they can be looked up.
 */
import { gcmsiv } from "@noble/ciphers/aes.js";
import { type Bytes, bundle, type Change, unbundle } from "./messages";

const NONCE = new Uint8Array(12);
const CHUNK = 8192;

/** A character for each byte, so that no encoding is guessed. */
export function asCharacters(bytes: Uint8Array): string {
  let text = "";
  for (let at = 0; at < bytes.length; at += CHUNK) text += String.fromCharCode(...bytes.subarray(at, at + CHUNK));
  return text;
}

export const asBytes = (characters: string): Bytes => Uint8Array.from(characters, (each) => each.charCodeAt(0));

/** A change, with the file as it was sent, so that the edits can be carried to the sender's next version. */
export interface Edited extends Change {
  sent?: Bytes;
}

/** Each `open…` throws if this key didn't seal it, or it has been altered. */
export class Seal {
  private readonly key: Bytes;

  constructor(base64: string) {
    this.key = asBytes(atob(base64));
  }

  text(text: string): string {
    return btoa(asCharacters(gcmsiv(this.key, NONCE).encrypt(new TextEncoder().encode(text))));
  }

  openText(sealed: string): string {
    return new TextDecoder().decode(gcmsiv(this.key, NONCE).decrypt(asBytes(atob(sealed))));
  }

  file({ name, modified, content, sent }: Edited): Uint8Array {
    const about = new TextEncoder().encode(JSON.stringify({ name, modified }));
    return gcmsiv(this.key, NONCE).encrypt(bundle({ about, content, sent }));
  }

  openFile(sealed: Uint8Array): Edited {
    const { about, content = null, sent } = Object.fromEntries(unbundle(gcmsiv(this.key, NONCE).decrypt(sealed)));
    return { ...(JSON.parse(new TextDecoder().decode(about)) as Omit<Change, "content">), content, sent };
  }

  /** What its things are stored under. */
  get place(): string {
    return this.text("place");
  }
}

/** Those that `open` takes. */
export function opened<T, U>(sealed: Iterable<T>, open: (each: T) => U): U[] {
  return [...sealed].flatMap((each) => {
    try {
      return [open(each)];
    } catch {
      return [];
    }
  });
}
