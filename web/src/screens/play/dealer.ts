import type { Reason } from "../../protocol/generated/engine";
import type { Draft, Suggestion, Topic } from "../../protocol/generated/match";
import type { DescribedCard } from "../../protocol/generated/publish";
import type { Answer, Rows } from "./table";

interface Asked {
  seat: string;
  question: string;
}

export interface Move extends Asked {
  answer: Answer;
}

/** All that a board asks of whoever runs its game. A call that is refused throws. */
export interface Dealer {
  /** Tells this game from others in what the browser keeps. */
  key: string;
  /** A printed page of these cards. */
  faces(cards: DescribedCard[]): Promise<string>;
  why(asked: { seat: string | null; question?: string; topic: Topic; rows?: Rows }): Promise<Reason[]>;
  lay(asked: Asked & { rows?: Rows; counts?: number[] }): Promise<Draft>;
  advice(asked: Asked & { expert: boolean }): Promise<Suggestion>;
  hasExpert: boolean;
  /** Whether `why` may be asked for the code. */
  hasCode?: boolean;
}

/** One that answers no question, as in a replay. */
export type Witness = Pick<Dealer, "key" | "faces" | "why" | "hasCode">;
