// Generated from the Python's annotations. To update it, run .venv/bin/python web/generate_types.py
import type { EditedList } from "./cards";

export interface ProgressReport {
  done: number;
  total: number | null;
  so_far: unknown;
  doing: string;
}

export interface Unsaved {
  texts?: Record<string, string>;
  lists?: EditedList[];
}

export const LONG: string[] = [];
