import { signal } from "@preact/signals";
import { useRef } from "preact/hooks";
import { callNow } from "../../protocol/client";
import type { Board } from "../../protocol/generated/match";
import { problemsOf } from "../../protocol/transport";
import type { Progress } from "../../protocol/types";
import { recall, remember } from "../../state/stored";
import type { Answer, Rows } from "./table";

const DOUBLE_TAP_MS = 300;
const DOUBLE_TAP_PIXELS = 24;

export interface Move {
  seat: string;
  question: string;
  answer: Answer;
}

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
    remember("play.draft", undefined);
    return board;
  } catch (error) {
    if (problemsOf(error)[0]?.code !== "lost") remember(`play.unsent ${file}`, undefined);
    throw error;
  }
}

export const keepDraft = (file: string, question: string, rows: Rows): void =>
  remember("play.draft", { moment: `${question} ${file}`, rows });

/** A half-made arrangement. Release 2 knew its question by a number alone. */
export function draftFor(file: string, question: string): Rows | undefined {
  const draft = recall<{ moment: string; rows: Rows }>("play.draft");
  return draft?.moment.replace(/^\d+ /, `${question} `) === `${question} ${file}` ? draft.rows : undefined;
}

/** A capturing handler, which drops the rest of a double click once its first half has changed what is `showing`. */
export function useOneClick(showing: string): (event: MouseEvent) => void {
  const first = useRef({ showing: "", at: -Infinity, x: 0, y: 0 });
  return (event) => {
    const { at, x, y } = first.current;
    // Phones don't all count their taps.
    const tappedAgain =
      (event as PointerEvent).pointerType === "touch" &&
      event.timeStamp - at < DOUBLE_TAP_MS &&
      Math.hypot(event.clientX - x, event.clientY - y) < DOUBLE_TAP_PIXELS;
    if (event.detail < 2 && !tappedAgain) {
      first.current = { showing, at: event.timeStamp, x: event.clientX, y: event.clientY };
    } else if (first.current.showing !== showing) {
      event.stopPropagation();
      event.preventDefault();
    }
  };
}
