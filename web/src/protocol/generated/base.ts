// Generated from the Python's annotations. To update it, run .venv/bin/python web/generate_types.py

export interface CureOffer {
  label: string;
  rules: string;
  is_last_resort: boolean;
}

/** A diagnostic, as the page gets it. Messages start in lower case, and mark names with backticks. */
export interface Problem {
  severity: "error" | "warning";
  code: string;
  message: string;
  help: string | null;
  notes: string[];
  file: string | null;
  line: number | null;
  column: number | null;
  length: number | null;
  excerpt: string | null;
  cures?: CureOffer[];
}

export const LONG: string[] = [];
