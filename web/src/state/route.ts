import { signal } from "@preact/signals";
import type { FileEntry } from "../protocol/generated/rulesets";
import { files } from "./files";

export type ScreenName = "about" | "start" | "rules" | "cards" | "house" | "odds" | "balance" | "play";
export type Query = Record<string, string | number | null | undefined>;

function current() {
  const [, screen = "", query] = /^#\/([^?]*)\??(.*)$/.exec(location.hash) ?? [];
  return { screen, query: Object.fromEntries(new URLSearchParams(query)) as Partial<Record<string, string>> };
}

/** `#/rules?file=mine.rules&line=3`. */
export const route = signal(current());
addEventListener("hashchange", () => (route.value = current()));

export function href(screen: ScreenName, query: Query = {}): string {
  const pairs = Object.entries(query).flatMap(([key, value]) => (value == null ? [] : [[key, String(value)]]));
  return `#/${screen}${pairs.length ? `?${new URLSearchParams(pairs).toString()}` : ""}`;
}

export function go(screen: ScreenName, query: Query = {}, { replace = false } = {}): void {
  history[replace ? "replaceState" : "pushState"](null, "", href(screen, query));
  route.value = current();
}

const SCREEN_FOR: Partial<Record<FileEntry["kind"], ScreenName>> = {
  cards: "cards",
  table: "odds",
  house: "house",
  save: "play",
};

/** Each screen opens `?file=`, and goes to `line` and `column` if it can. */
export function screenFor(file: string): ScreenName {
  const kind = files.value.find((each) => each.file === file)?.kind;
  return SCREEN_FOR[kind ?? (/\.rules$/i.test(file) ? "rules" : "cards")] ?? "rules";
}
