import type { Method, Problem, Spec } from "../../protocol/types";

export interface Named {
  kind: "card" | "trait";
  name: string;
}

export interface Variant {
  name: string;
  value: unknown;
  text: string;
  allowed: string;
  description: string;
  file: string | null;
  type: "switch" | "number" | "other";
  bounds: [number, number] | null;
  own: boolean;
}

export interface Subjects {
  own: Named[];
  all: Named[];
  /** By card, for those in the designer's lists. */
  price_fields: Record<string, string>;
  unpriceable: Problem[];
  seat_range: [number, number];
  usual_seats: number;
  bots: string[];
  usual_bot: string;
  pricing_bot: string;
  variants: Variant[];
}

export interface Players {
  seats: string[];
  seed: number;
}

export interface Wanted {
  cards: string[];
  traits: string[];
  margin: number;
}

export interface Facts extends Players {
  games: number;
  games_asked: number;
  problems: Problem[];
}

export interface Range {
  low: number;
  high: number;
}

export type Verdict = "underpriced" | "overpriced" | "fair" | "helps" | "harms" | "unclear";

export interface Item extends Named, Range {
  effect: number;
  verdict: Verdict;
  price?: number | null;
  fair_price?: number | null;
  fair_low?: number | null;
  fair_high?: number | null;
  plays_like?: number | null;
  excess?: number | null;
  suggested: number | null;
}

export interface Worth extends Facts {
  items: Item[];
  yardstick: (Range & { level: number; price: number; effect: number })[];
  unit: string;
  notes: string[];
}

export interface Holding {
  name: string | null;
  own: boolean;
  stands_out: boolean;
  held: number;
  pick_rate: number | null;
  win_rate: number | null;
  low: number | null;
  high: number | null;
}

export interface Measure {
  description: string;
  mean: number | null;
  low: number | null;
  high: number | null;
  histogram: [number, number][];
}

export interface Simulation extends Facts {
  win_rates: Record<string, Range & { rate: number }>;
  measures: Record<string, Measure>;
  rules: { name: string; description: string; games: number; times: number }[];
  cards: Holding[];
  traits: Holding[];
  shared_wins: number;
  never_taken: [string, string[]][];
}

export interface Change extends Record<"name" | "before" | "after" | "change" | "interval" | "reading", string> {
  is_wins: boolean;
  figure: (Range & { difference: number }) | null;
}

export interface Comparison extends Facts {
  trials: { name: string; verdict: string; is_shared: boolean; rows: Change[] }[];
  notes: string[];
}

export interface Series {
  name: string;
  points: (Range & { value: number; share: number })[];
}

export interface Sweep extends Facts {
  variant: string;
  nearest: number | null;
  is_worth: boolean;
  sentence: string;
  series: Series[];
  measures: Series[];
  /** For each value, by series. */
  verdicts: Record<string, Verdict>[];
}

interface Asked {
  spec: Spec;
  players: Players;
}

declare module "../../protocol/types" {
  interface Methods {
    "balance.subjects": Method<{ spec: Spec }, Subjects>;
    "balance.worth": Method<Asked & { wanted: Wanted }, Worth>;
    "balance.simulate": Method<Asked & { games: number }, Simulation>;
    "balance.compare": Method<Asked & { games: number; trials: { name: string; spec: Spec }[] }, Comparison>;
    "balance.sweep": Method<Asked & { values: string; games?: number; wanted?: Wanted }, Sweep>;
  }
}
