import { recall, remember } from "../../state/stored";
import type { Rows } from "./table";

export const keepDraft = (game: string, question: string, rows: Rows): void =>
  remember("play.draft", { moment: `${question} ${game}`, rows });

export const forgetDraft = (): void => remember("play.draft", undefined);

/** A half-made arrangement. Release 2 knew its question by a number alone. */
export function draftFor(game: string, question: string): Rows | undefined {
  const draft = recall<{ moment: string; rows: Rows }>("play.draft");
  return draft?.moment.replace(/^\d+ /, `${question} `) === `${question} ${game}` ? draft.rows : undefined;
}
