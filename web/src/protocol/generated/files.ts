// Generated from the Python's annotations. To update it, run .venv/bin/python web/generate_types.py
import type { FileListing } from "./rulesets";
import type { Method } from "../types";

export interface FileText {
  text: string;
  version: string;
  bundled: boolean;
}

export interface PinnedNote {
  text: string;
  seat: string | null;
  by: string;
  turn: number;
  heard: number;
}

export const LONG: string[] = [];

declare module "../types" {
  interface Methods {
    "files.add": Method<{ file: string, content: string, replace?: boolean }, null>;
    /** Refuses a dropped file by its name and size, before the page reads it. */
    "files.admit": Method<{ file: string, size: number }, null>;
    "files.download": Method<{ file: string }, string>;
    "files.listing": Method<Record<string, never>, FileListing>;
    "files.read": Method<{ file: string }, FileText>;
  }
}
