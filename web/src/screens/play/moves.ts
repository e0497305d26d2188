import { signal } from "@preact/signals";
import { callNow } from "../../protocol/client";
import type { Board } from "../../protocol/generated/match";
import { problemsOf } from "../../protocol/transport";
import type { Progress } from "../../protocol/types";
import { recall, remember } from "../../state/stored";
import type { Dealer, Move } from "./dealer";
import { forgetDraft } from "./drafts";

/** While bots are being trained. Stopped, they play with what they have learnt. */
export const training = signal<{ progress?: Progress; stop: () => void }>();

/** Makes a call that may have to wait for the bots to learn the game. */
export async function onceTrained<T>(file: string, ask: () => Promise<T>): Promise<T> {
  try {
    return await ask();
  } catch (error) {
    const code = problemsOf(error)[0]?.code;
    if (code !== "untrained" && code !== "untrained-adviser") throw error;
    training.peek()?.stop();
    const control = new AbortController();
    const stop = () => control.abort();
    const onProgress = (progress?: Progress) => void (training.value = { progress, stop });
    onProgress();
    const params = { file, for_hints: code !== "untrained" };
    const graduate = await callNow("play.train", params, { signal: control.signal, onProgress }).finally(() => {
      if (training.peek()?.stop === stop) training.value = undefined;
    });
    if (graduate) await callNow("play.seat_bot", { file, graduate });
    return ask();
  }
}

/** A move that the server hasn't answered yet. Its question is named, so it can safely be sent again. */
export const unsent = (file: string): Move | undefined => recall<Move>(`play.unsent ${file}`);

export async function send(file: string, move: Move): Promise<Board> {
  remember(`play.unsent ${file}`, move);
  try {
    const board = await callNow("play.answer", { file, ...move });
    remember(`play.unsent ${file}`, undefined);
    forgetDraft();
    return board;
  } catch (error) {
    if (problemsOf(error)[0]?.code !== "lost") remember(`play.unsent ${file}`, undefined);
    throw error;
  }
}

/** For a game in a save file. */
export const dealerOf = (file: string): Dealer => ({
  key: file,
  faces: (cards) => callNow("play.faces", { file, cards }),
  why: (asked) => callNow("play.why", { file, ...asked }),
  lay: (asked) => callNow("play.lay", { file, ...asked }),
  advice: (asked) => onceTrained(file, () => callNow("play.advice", { file, ...asked })),
  hasExpert: true,
  hasCode: true,
});
