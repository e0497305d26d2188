import type { Input, InputChoice as Choice } from "../protocol/generated/cards";

export type { Choice, Input };

/** For finding only: the rules decide what a spelling means. */
export const fold = (text: string): string =>
  text
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]+/gu, " ")
    .trim();

/** Commas inside brackets, or between digits, don't separate. */
export const itemsOf = (text: string): string[] =>
  (text.match(/(?:\([^)]*\)?|\d,(?=\d)|[^,;\n(])+/g) ?? []).map((each) => each.trim()).filter(Boolean);

export const withRatings = (trait: string, ratings: string[]): string =>
  ratings.length ? `${trait}(${ratings.join(", ")})` : trait;

/** A choice as it is first written, with something for each rating. */
export const written = ({ value, ratings }: Choice): string =>
  withRatings(
    value,
    ratings.map((each) => each.default || (each.choices[0]?.value ?? "1")),
  );

/** The trait in `burn(fire, 2)` or `Burn fire 2`, with its ratings if they can be told apart. */
export function traitIn(item: string, choices: Choice[]): { trait?: Choice; ratings?: string[] } {
  const named = choices.filter((each) => `${fold(item)} `.startsWith(`${fold(each.value)} `));
  const trait = named.sort((a, b) => b.value.length - a.value.length)[0];
  if (!trait) return {};
  const inside = /\((.*)\)$/.exec(item)?.[1];
  const ratings = inside?.split(",").map((each) => each.trim()) ?? item.slice(trait.value.length).match(/\S+/g) ?? [];
  return { trait, ratings: ratings.length === trait.ratings.length ? ratings : undefined };
}
