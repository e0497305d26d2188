import { computed } from "@preact/signals";
import type { FileEntry } from "../protocol/generated/rulesets";
import type { Spec } from "../protocol/types";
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

export const spec = computed<Spec>(() => ({
  game: choice.value.game,
  options: { expansions: choice.value.expansions, variants: Object.entries(choice.value.variants) },
}));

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

export function setExpansion(name: string, on: boolean): void {
  const others = choice.peek().expansions.filter((each) => each !== name);
  choose({ expansions: on ? [...others, name] : others });
}
