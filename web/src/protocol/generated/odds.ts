// Generated from the Python's annotations. To update it, run .venv/bin/python web/generate_types.py
import type { RuleChoice } from "./rulesets";
import type { BestSide, Charts, LaidCard, Narration, OpenTable, Pieces, Query, SideTotals, Situation, Trends } from "./scenarios";
import type { Method } from "../types";

export interface KeptTable {
  file: string;
  version: string | null;
}

export const LONG: string[] = ["odds.best", "odds.chances", "odds.deal", "odds.face", "odds.once", "odds.pieces", "odds.totals", "odds.trends"];

declare module "../types" {
  interface Methods {
    "odds.best": Method<{ choice: RuleChoice, query: Query, seat: number }, BestSide>;
    "odds.chances": Method<{ choice: RuleChoice, query: Query, anyway?: boolean }, Charts>;
    "odds.deal": Method<{ choice: RuleChoice, seats: number, phase: string, seed: number }, Situation>;
    "odds.face": Method<{ choice: RuleChoice, card: LaidCard }, string>;
    "odds.once": Method<{ choice: RuleChoice, query: Query, seed: number }, Narration>;
    "odds.pieces": Method<{ choice: RuleChoice, seats?: number | null }, Pieces>;
    "odds.read": Method<{ file: string }, OpenTable>;
    "odds.save": Method<{ file: string, choice: RuleChoice, situation: Situation, version: string | null, replace?: boolean }, KeptTable>;
    "odds.totals": Method<{ choice: RuleChoice, situation: Situation }, SideTotals[]>;
    "odds.trends": Method<{ choice: RuleChoice, query: Query }, Trends>;
  }
}
