// Generated from the Python's annotations. To update it, run .venv/bin/python web/generate_types.py

export type Kind = "value" | "formula" | "modifier" | "off" | "phase" | "hook" | "dice" | "choice" | "change" | "say";

export interface Reason {
  kind: Kind;
  text: string;
  file: string | null;
  line: number | null;
  children: Reason[];
}

export const LONG: string[] = [];
