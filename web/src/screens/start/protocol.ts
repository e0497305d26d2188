import type { Method } from "../../protocol/types";

export interface Recipe {
  heading: string;
  title: string;
  summary: string;
  /** None, if it is a whole game. */
  games: string[];
}

declare module "../../protocol/types" {
  interface Methods {
    "start.box": Method<{ game: string }, { seats: [number, number]; cards: number; html: string }>;
    "start.recipes": Method<Record<string, never>, Recipe[]>;
    "start.create": Method<{ title: string; game: string; recipe?: string }, { file: string }>;
  }
}
