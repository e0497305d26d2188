// Generated from the Python's annotations. To update it, run .venv/bin/python web/generate_types.py
import type { HouseRules, RuleChoice } from "./rulesets";
import type { Method } from "../types";

export const LONG: string[] = ["house.read", "house.variants"];

declare module "../types" {
  interface Methods {
    /** Gives the file's name. */
    "house.keep": Method<{ choice: RuleChoice, file: string, replace?: boolean }, string>;
    /** A house file, as a choice of rules for that game. */
    "house.read": Method<{ game: string, file: string }, RuleChoice>;
    "house.variants": Method<{ choice: RuleChoice }, HouseRules>;
  }
}
