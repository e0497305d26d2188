import { effect, type Signal, signal } from "@preact/signals";
import { folder } from "./files";

/** Whether the browser has refused to keep something. */
export const storageFailed = signal(false);

const keyOf = (name: string) => `${folder.peek().path}:${name}`;

export function recall<T>(name: string): T | undefined {
  try {
    return (JSON.parse(localStorage.getItem(keyOf(name)) ?? "null") as T | null) ?? undefined;
  } catch {
    return undefined;
  }
}

/** The rest of each name that starts so. */
export function recallNames(start: string): string[] {
  try {
    return Object.keys(localStorage).flatMap((key) =>
      key.startsWith(keyOf(start)) ? [key.slice(keyOf(start).length)] : [],
    );
  } catch {
    return [];
  }
}

/** Keeps JSON in this browser, for this folder. `undefined` forgets it. */
export function remember(name: string, value: unknown): void {
  try {
    if (value === undefined) localStorage.removeItem(keyOf(name));
    else localStorage.setItem(keyOf(name), JSON.stringify(value));
  } catch {
    storageFailed.value = true;
  }
}

/** A signal that survives a reload. Make it once, at the top of a module. */
export function stored<T>(name: string, initial: T): Signal<T> {
  const kept = signal(initial);
  let recalled = false;
  effect(() => {
    if (!folder.value.path) return;
    if (!recalled) kept.value = recall<T>(name) ?? initial;
    recalled = true;
    remember(name, kept.value);
  });
  return kept;
}
