// Generated from the Python's annotations. To update it, run .venv/bin/python web/generate_types.py
import type { Unsaved } from "./cards";
import type { RuleChoice } from "./rulesets";
import type { SharedFile } from "./share";
import type { Method } from "../types";

export const LONG: string[] = ["sharing.page"];

declare module "../types" {
  interface Methods {
    /** What `share` would write for these rules, named after the last, for the browser to download. */
    "sharing.page": Method<{ choice: RuleChoice, unsaved: Unsaved, secret?: string | null }, SharedFile>;
  }
}
