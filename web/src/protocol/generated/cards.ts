// Generated from the Python's annotations. To update it, run .venv/bin/python web/generate_types.py

/** Values are text, as in a card list. */
export interface Input {
  name: string;
  sort: InputSort;
  description: string;
  required: boolean;
  default: string;
  choices: InputChoice[];
}

export interface InputChoice {
  value: string;
  description: string;
  assumed: boolean;
  ratings: Input[];
}

export type InputSort = "number" | "text" | "choice" | "traits" | "card";
