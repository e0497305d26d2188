// Generated from the Python's annotations. To update it, run .venv/bin/python web/generate_types.py
import type { Method } from "../types";

export const LONG: string[] = ["rules.check", "rules.complete", "rules.definition", "rules.hover", "rules.names", "rules.renameable", "rules.workings"];

declare module "../types" {
  interface Methods {
    "rules.highlights": Method<{ file: string, text: string }, [number, number, string][]>;
  }
}
