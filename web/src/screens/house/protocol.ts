import type { Method, Problem, Spec } from "../../protocol/types";
import type { Choice } from "../../state/choice";

/** Its values are as a person would type them. */
export interface Variant {
  name: string;
  description: string;
  assumed: boolean;
  text: string;
  usual: string;
  control: "switch" | "number" | "text";
  choices: string[];
  bounds: [string, string] | null;
  /** The title of its expansion, or nothing for the game's own. */
  group: string;
  file: string;
  line: number;
}

export interface Variants {
  variants: Variant[];
  refused: Record<string, Problem>;
  /** With the settings as a whole. */
  problems: Problem[];
}

declare module "../../protocol/types" {
  interface Methods {
    "house.variants": Method<{ spec: Spec }, Variants>;
    "house.read": Method<{ game: string; file: string }, Omit<Choice, "game">>;
    "house.keep": Method<{ spec: Spec; file: string; replace: boolean }, { file: string }>;
  }
}
