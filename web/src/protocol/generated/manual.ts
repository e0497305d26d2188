// Generated from the Python's annotations. To update it, run .venv/bin/python web/generate_types.py
import type { Method } from "../types";

export const LONG: string[] = [];

declare module "../types" {
  interface Methods {
    "manual.pages": Method<Record<string, never>, [string, string][]>;
  }
}
