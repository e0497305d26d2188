// Generated from the Python's annotations. To update it, run .venv/bin/python web/generate_types.py
import type { Reason } from "./engine";
import type { PinnedNote } from "./files";
import type { Board, Draft, ReplayStep, SaveLabel, Suggestion, Topic } from "./match";
import type { DescribedCard } from "./publish";
import type { RuleChoice } from "./rulesets";
import type { Method } from "../types";

/** A trained bot, on its way from where long calls run to where the game is. */
export interface Graduate {
  for_hints: boolean;
  bot: string;
  is_finished: boolean;
}

export interface Seating {
  title: string;
  fewest: number;
  most: number;
  usual: number;
  person: string;
  bots: string[];
  usual_bot: string;
}

export const LONG: string[] = ["play.train"];

declare module "../types" {
  interface Methods {
    "play.advice": Method<{ file: string, seat: string, question: string, expert: boolean }, Suggestion>;
    "play.answer": Method<{ file: string, seat: string, question: string, answer: unknown }, Board>;
    "play.board": Method<{ file: string, seat?: string | null }, Board>;
    "play.carry_over": Method<{ file: string, choice: RuleChoice }, string>;
    /** A page of these cards as they now stand. */
    "play.faces": Method<{ file: string, cards: DescribedCard[], replay?: boolean }, string>;
    /** Tries rows out. With none, those that the advice likes best, perhaps for one list of counts. */
    "play.lay": Method<{ file: string, seat: string, question: string, rows?: ((number | null)[])[] | null, counts?: number[] | null }, Draft>;
    "play.notes": Method<{ file: string }, PinnedNote[]>;
    /** A note, to when that seat had heard so many lines. */
    "play.pin": Method<{ file: string, seat: string | null, text: string, heard: number }, null>;
    "play.replay": Method<{ file: string, turn: number }, ReplayStep>;
    "play.saves": Method<{ files: string[] }, SaveLabel[]>;
    "play.seat_bot": Method<{ file: string, graduate: Graduate }, null>;
    "play.seating": Method<{ choice: RuleChoice }, Seating>;
    /** Gives seats their people's names. */
    "play.sign": Method<{ file: string, names: Record<string, string> }, null>;
    /** Gives the file. */
    "play.start": Method<{ choice: RuleChoice, seats: string[], seed?: number | null }, string>;
    "play.take_back": Method<{ file: string, seat: string, question: string | null }, Board>;
    /** For a call that was refused as `untrained`, or with `for_hints` as `untrained-adviser`. */
    "play.train": Method<{ file: string, for_hints: boolean }, Graduate | null>;
    "play.why": Method<{ file: string, seat: string | null, topic: Topic, question?: string | null, rows?: ((number | null)[])[] | null }, Reason[]>;
    /** At that step of the replay. */
    "play.why_then": Method<{ file: string, turn: number, topic: Topic }, Reason[]>;
  }
}
