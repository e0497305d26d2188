// Generated from the Python's annotations. To update it, run .venv/bin/python web/generate_types.py
import type { Method } from "../types";

declare module "../types" {
  interface Methods {
    /** Refuses a dropped file by its name and size, before the page reads it. */
    "files.admit": Method<{ file: string, size: number }, null>;
  }
}
