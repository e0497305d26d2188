// Generated from the Python's annotations. To update it, run .venv/bin/python web/generate_types.py
import type { ChangeableName, Completions, FileReport, Hover, Workings } from "./ide";
import type { RuleChoice } from "./rulesets";
import type { Method } from "../types";

export interface Definition {
  file: string;
  line: number | null;
  column: number | null;
}

export const LONG: string[] = ["rules.check", "rules.complete", "rules.definition", "rules.hover", "rules.names", "rules.renameable", "rules.workings"];

declare module "../types" {
  interface Methods {
    "rules.check": Method<{ file: string, text: string }, FileReport>;
    "rules.complete": Method<{ file: string, text: string, offset: number }, Completions>;
    "rules.definition": Method<{ file: string, text: string, offset: number }, Definition>;
    "rules.highlights": Method<{ file: string, text: string }, [[number, number], string][]>;
    "rules.hover": Method<{ file: string, text: string, offset: number }, Hover | null>;
    /** While an expansion has a mistake, they are the game's alone. */
    "rules.names": Method<{ choice: RuleChoice }, ChangeableName[]>;
    "rules.renameable": Method<{ file: string, text: string, offset: number }, string>;
    /** Over that version, or with None as a new file. Encoding and line ends stay. Gives the new version. */
    "rules.save": Method<{ file: string, text: string, version: string | null }, string>;
    "rules.tidy": Method<{ file: string, text: string }, string>;
    "rules.workings": Method<{ file: string, text: string, title: string, offset: number }, Workings[]>;
  }
}
