// Generated from the Python's annotations. To update it, run .venv/bin/python web/generate_types.py
import type { Method } from "../types";

declare module "../types" {
  interface Methods {
    "rules.highlights": Method<{ file: string, text: string }, [number, number, string][]>;
  }
}
