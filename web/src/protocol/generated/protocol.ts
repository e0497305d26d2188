// Generated from the Python's annotations. To update it, run .venv/bin/python web/generate_types.py

export interface ProgressReport {
  done: number;
  total: number | null;
  so_far: unknown;
  doing: string;
}

export const LONG: string[] = [];
