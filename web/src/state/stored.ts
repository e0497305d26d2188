import { effect, type Signal, signal } from "@preact/signals";
import { folder } from "./files";

/** Whether the browser has refused to keep something. */
export const storageFailed = signal(false);

/** Texts by name. Each method throws where the browser's storage is blocked or full. */
export interface Shelf {
  get(name: string): string | null;
  set(name: string, text: string | null): void;
  names(): string[];
}

export class PlainShelf implements Shelf {
  constructor(private readonly place: string) {}

  get(name: string): string | null {
    return localStorage.getItem(`${this.place}:${name}`);
  }

  set(name: string, text: string | null): void {
    if (text === null) localStorage.removeItem(`${this.place}:${name}`);
    else localStorage.setItem(`${this.place}:${name}`, text);
  }

  names(): string[] {
    const keys = Object.keys(localStorage).filter((key) => key.startsWith(`${this.place}:`));
    return keys.map((key) => key.slice(this.place.length + 1));
  }
}

let shelf = (): Shelf => new PlainShelf(folder.peek().path);

/** Before the folder is known. */
export function keepOn(other: Shelf): void {
  shelf = () => other;
}

const signals = new Map<Signal<unknown>, string>();

export function recall<T>(name: string): T | undefined {
  try {
    return (JSON.parse(shelf().get(name) ?? "null") as T | null) ?? undefined;
  } catch {
    return undefined;
  }
}

/** The rest of each name that starts so. */
export function recallNames(start: string): string[] {
  try {
    const names = shelf().names();
    return names.flatMap((name) => (name.startsWith(start) ? [name.slice(start.length)] : []));
  } catch {
    return [];
  }
}

/** Keeps JSON in this browser, for this folder. `undefined` forgets it. */
export function remember(name: string, value: unknown): void {
  try {
    shelf().set(name, value === undefined ? null : JSON.stringify(value));
  } catch {
    storageFailed.value = true;
  }
}

/** A signal that survives a reload. Make it once, at the top of a module. */
export function stored<T>(name: string, initial: T): Signal<T> {
  const kept = signal(initial);
  signals.set(kept, name);
  let recalled = false;
  effect(() => {
    if (!folder.value.path) return;
    if (!recalled) kept.value = recall<T>(name) ?? initial;
    recalled = true;
    remember(name, kept.value);
  });
  return kept;
}

/** For when files have moved. */
export function rewriteStored(
  renamed: (name: string) => string,
  rewritten: (data: unknown, name: string) => unknown,
): void {
  for (const name of recallNames("")) {
    const data = recall(name);
    remember(name, undefined);
    remember(renamed(name), rewritten(data, name));
  }
  for (const [each, name] of signals) each.value = rewritten(each.peek(), name);
}
