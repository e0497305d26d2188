// Generated from the Python's annotations. To update it, run .venv/bin/python web/generate_types.py
import type { Reason } from "./engine";
import type { GuestUpdate } from "./hosting";
import type { Draft, Suggestion, Topic } from "./match";
import type { DescribedCard } from "./publish";
import type { Method } from "../types";

export const LONG: string[] = [];

declare module "../types" {
  interface Methods {
    /** The rules' own. The expert would keep everyone waiting. */
    "guest.advice": Method<{ question: string }, Suggestion>;
    "guest.answer": Method<{ question: string, answer: unknown }, null>;
    /** Only of cards that it has been sent, or it could ask for any picture of the host's. */
    "guest.faces": Method<{ cards: DescribedCard[] }, string>;
    /** It never ends: each update comes as its progress. Scenes are of the lines after those `heard`. */
    "guest.follow": Method<{ heard: number | null }, GuestUpdate | null>;
    "guest.lay": Method<{ question: string, rows?: ((number | null)[])[] | null, counts?: number[] | null }, Draft>;
    "guest.name": Method<{ name: string }, null>;
    /** Only an onlooker says whom it is `by`. */
    "guest.note": Method<{ text: string, heard: number, by?: string }, null>;
    /** Never the code, which is in the host's files. */
    "guest.why": Method<{ topic: Topic, question?: string | null, rows?: ((number | null)[])[] | null }, Reason[]>;
  }
}
