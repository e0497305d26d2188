import { batch, computed, effect, signal, untracked } from "@preact/signals";
import { call, connection } from "../protocol/client";
import type { FileEntry } from "../protocol/generated/rulesets";
import { files, stem } from "./files";
import { stored } from "./stored";

/** The rules that every screen is about. Games and expansions go by their entries' `name`. */
export interface Choice {
  game: string;
  expansions: string[];
  /** As a person would type them. */
  variants: Record<string, string>;
}

const chosen = stored<Choice>("choice", { game: "", expansions: [], variants: {} });
const earlier = stored<Record<string, Choice>>("choices", {});

export const games = computed(() => files.value.filter((each) => each.kind === "game"));

/** A file whose first line is being retyped stays chosen, so that its errors show. */
export const game = computed<FileEntry | undefined>(
  () => files.value.find((each) => each.name === chosen.value.game) ?? games.value[0],
);

export const choice = computed<Choice>(() => {
  const name = game.value?.name ?? "";
  if (name !== chosen.value.game) return { game: name, expansions: [], variants: {} };
  const expansions = chosen.value.expansions.filter((each) => files.value.some((entry) => entry.name === each));
  return { ...chosen.value, expansions };
});

export const suits = (expansion: FileEntry, gameName: string): boolean =>
  expansion.games.length === 0 || expansion.games.includes(stem(gameName));

/** Those that can be added to the chosen game. */
export const expansions = computed(() =>
  files.value.filter(
    (each) =>
      choice.value.expansions.includes(each.name) || (each.kind === "expansion" && suits(each, choice.value.game)),
  ),
);

export function choose(change: Partial<Choice>): void {
  chosen.value = { ...choice.peek(), ...change };
}

/** Each game remembers its own expansions and variants. */
export function chooseGame(name: string): void {
  earlier.value = { ...earlier.peek(), [choice.peek().game]: choice.peek() };
  chosen.value = earlier.peek()[name] ?? { game: name, expansions: [], variants: {} };
}

/** By game, the settings of expansions that are off. They come back with their expansions. */
const aside = stored<Record<string, Choice["variants"]>>("variants-aside", {});

/** Only the rules know whose a variant is, so they are asked once they can answer. */
const unsorted = signal<"added" | "removed">();

export function chooseExpansions(names: string[]): void {
  const isLess = unsorted.peek() === "removed" || choice.peek().expansions.some((each) => !names.includes(each));
  batch(() => {
    choose({ expansions: names });
    unsorted.value = isLess ? "removed" : "added";
  });
}

export function setExpansion(name: string, on: boolean): void {
  const others = choice.peek().expansions.filter((each) => each !== name);
  chooseExpansions(on ? [...others, name] : others);
}

async function sortVariants(asked: Choice, isLess: boolean): Promise<void> {
  const variants = { ...aside.peek()[asked.game], ...asked.variants };
  const all = Object.entries(variants);
  const refused = all.length ? (await call("house.variants", { choice: { ...asked, variants } })).refused : {};
  if (asked !== choice.peek()) return;
  // A setting that a new expansion refuses stays, so that the person is told.
  const goes = ([name]: [string, string]) => name in refused && (isLess || !(name in asked.variants));
  batch(() => {
    unsorted.value = undefined;
    aside.value = { ...aside.peek(), [asked.game]: Object.fromEntries(all.filter(goes)) };
    choose({ variants: Object.fromEntries(all.filter((each) => !goes(each))) });
  });
}

effect(() => {
  if (!unsorted.value || connection.value !== "open") return;
  const [asked, isLess] = [choice.value, unsorted.value === "removed"];
  untracked(() => void sortVariants(asked, isLess).catch(() => null)); // rules with a mistake are asked when they change
});
