/** Variants, and the numbers on the designer's own cards, which are tried and swept alike. */
import type { Subjects, TunableVariant } from "../../protocol/generated/balance";
import { words } from "../../ui";

export const GROUPS = ["Your settings", "Your cards", "The game's settings"] as const;

export type Tunable = Pick<
  TunableVariant,
  "name" | "value" | "text" | "allowed" | "description" | "type" | "bounds"
> & {
  label: string;
  group: (typeof GROUPS)[number];
  card?: string;
};

export function tunablesOf({ variants, numbers }: Subjects): Tunable[] {
  const settings = (own: boolean): Tunable[] =>
    variants
      .filter((each) => each.own === own)
      .map((each) => ({ ...each, label: words(each.name), group: GROUPS[own ? 0 : 2] }));
  const onCards = numbers.map(({ key, card, field, label, value }): Tunable => ({
    ...{ name: key, value, text: String(value), allowed: "", description: "", type: "number", bounds: null, card },
    label: `${card}: ${label === field ? field.replaceAll("_", " ") : label}`,
    group: GROUPS[1],
  }));
  return [...settings(true), ...onCards, ...settings(false)];
}
