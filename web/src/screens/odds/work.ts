/** What the browser keeps of one game's table. */
import type { LaidCard, Situation } from "../../protocol/generated/scenarios";
import type { Choice } from "../../state/choice";

export type OwnRules = Pick<Choice, "expansions" | "variants">;

/** A step back takes the file with it, so that one table is never saved as another. */
export interface Work {
  situation: Situation;
  /** The table's own expansions and variants. */
  own?: OwnRules;
  from?: string;
}

/** The table file that the work came from, and what it then held. */
export interface Kept {
  file: string;
  version: string | null;
  held?: Work;
}

export interface Stored {
  work: Work | null;
  kept?: Kept;
}

export const contentOf = ({ situation, own }: Work): string => JSON.stringify([situation, own]);

/** As at the command line, the choice adds to the table's own rules, and beats them. */
export const withOwnRules = (chosen: Choice, own?: OwnRules): Choice => ({
  game: chosen.game,
  expansions: [...new Set([...(own?.expansions ?? []), ...chosen.expansions])],
  variants: { ...own?.variants, ...chosen.variants },
});

/** Those of the table's own rules that count here and are not chosen everywhere. */
export const addedBy = (chosen: Choice, own?: OwnRules): OwnRules => ({
  expansions: own?.expansions.filter((each) => !chosen.expansions.includes(each)) ?? [],
  variants: Object.fromEntries(Object.entries(own?.variants ?? {}).filter(([name]) => !(name in chosen.variants))),
});

type Release2Card = LaidCard & { listed: boolean };
export interface Release2 {
  work: { layout: Situation; from?: string };
  kept?: Kept & { content: string };
}

/** Release 2 kept a copy of each listed card's fields, which went out of date. */
export function upgraded(stored?: Stored | Release2): Stored {
  if (!stored?.work || !("layout" in stored.work)) return (stored as Stored | undefined) ?? { work: null };
  const { layout, from } = stored.work;
  const card = ({ listed, ...rest }: Release2Card): LaidCard =>
    listed ? { ...rest, called: rest.fields.name, fields: {} } : rest;
  const sides = layout.sides.map(({ zones, fields }) => ({
    zones: Object.fromEntries(
      Object.entries(zones).map(([name, cards]) => [name, cards.map((each) => each && card(each as Release2Card))]),
    ),
    fields,
  }));
  const work = { situation: { ...layout, sides }, from };
  const { kept } = stored as Release2;
  const held = kept?.content.startsWith(`[${JSON.stringify(layout)},`) ? work : undefined;
  return { work, kept: kept && { file: kept.file, version: kept.version, held } };
}
