/** The game as the host last told it, and the way to the host. */
import { batch, effect, signal } from "@preact/signals";
import { callNow, connection, connectTo } from "../protocol/client";
import type { Chair, GuestUpdate } from "../protocol/generated/hosting";
import type { Board } from "../protocol/generated/match";
import { serverTransport, sleep } from "../protocol/server";
import { problemsOf, refusal } from "../protocol/transport";
import type { MethodName, Params, Result } from "../protocol/types";
import type { Dealer, Move } from "../screens/play/dealer";
import { recall, remember } from "../state/stored";
import { toastError } from "../ui";

const SILENCE_MS = 12_000;
const RETRY_MS = 700;
const SLOW_RETRY_MS = 3000;
/** Why the host closes a socket. */
const [FLOODING, FULL, DISPLACED] = [1008, 1013, 4001];

export const board = signal<Board>();
export const chairs = signal<Chair[]>([]);
export const notes = signal<string[]>([]);
/** Why the host won't have this page, if it is there at all. */
export const barred = signal<"link" | "full" | "displaced">();
/** The last move, until the game has gone on from its question. It can safely be sent again. */
export const move = signal<Move>();

const codeOf = (error: unknown) => problemsOf(error)[0]?.code;

async function pause(code?: number): Promise<void> {
  if (code === DISPLACED) {
    barred.value = "displaced";
    return new Promise(() => {}); // or two pages would take the seat from each other for ever
  }
  // A refused WebSocket looks just like a host that is away.
  const status = await fetch("./", { method: "HEAD", cache: "no-store", signal: AbortSignal.timeout(SLOW_RETRY_MS) })
    .then((answer) => answer.status)
    .catch(() => 0);
  barred.value = status === 403 ? "link" : code === FULL ? "full" : undefined;
  await sleep(barred.peek() || code === FLOODING ? SLOW_RETRY_MS : RETRY_MS);
}

/** Whatever an update leaves out is as it was. */
function boardAfter({ outline, zones = [], lines = [], scenes = [] }: GuestUpdate): Board | undefined {
  const was = board.peek();
  if (!outline && !zones.length && !lines.length) return was;
  const frame = outline?.board ?? was!;
  const knownZones = { ...was?.view.zones, ...Object.fromEntries(zones.map((each) => [each.full_name, each])) };
  const knownLines = new Map([...(was?.lines ?? []), ...lines].map((each) => [each.number, each]));
  const names = outline?.zones ?? Object.keys(knownZones);
  return {
    ...frame,
    view: { ...frame.view, zones: Object.fromEntries(names.map((name) => [name, knownZones[name]!])) },
    lines: (outline?.lines ?? [...knownLines.keys()]).map((number) => knownLines.get(number)!),
    scenes,
  };
}

function take(update: GuestUpdate): void {
  batch(() => {
    barred.value = undefined;
    board.value = boardAfter(update);
    chairs.value = update.chairs ?? chairs.peek();
    notes.value = update.notes ?? notes.peek();
    if (update.outline && update.outline.board.view.question?.id !== move.peek()?.question) hold(undefined);
  });
}

function hold(made: Move | undefined): void {
  remember("guest.move", (move.value = made));
}

export async function play(made: Move): Promise<void> {
  hold(made);
  await send(made);
}

async function send(made: Move): Promise<void> {
  try {
    await callNow("guest.answer", { question: made.question, answer: made.answer });
  } catch (error) {
    const code = codeOf(error);
    if (code === "lost") return;
    if (move.peek() === made) hold(undefined);
    if (code !== "stale-question") toastError(error);
  }
}

export function join(): void {
  move.value = recall<Move>("guest.move");
  const lost: [string, string] = ["the host can't be reached", "this page carries on when it is back"];
  connectTo(serverTransport({ lost, silenceMs: SILENCE_MS, pause }));
  connection.subscribe((state) => {
    if (state !== "open") return;
    const [shown, made] = [board.peek(), move.peek()];
    const heard = shown ? (shown.lines.at(-1)?.number ?? -1) + 1 : null;
    callNow("guest.follow", { heard }, { onProgress: ({ so_far }) => take(so_far!) }).catch(() => null);
    if (made) void send(made);
  });
}

/** Waits for a host that is away, and asks again. */
export async function ask<M extends MethodName>(method: M, params: Params<M>): Promise<Result<M>> {
  for (;;) {
    try {
      return await callNow(method, params);
    } catch (error) {
      if (codeOf(error) !== "lost") throw error;
    }
    let stop = () => {};
    await new Promise<void>((resolve) => (stop = effect(() => void (connection.value === "open" && resolve()))));
    stop();
  }
}

export const dealer: Dealer = {
  key: "guest",
  // A host that has restarted gives no face for a card that is gone. Told `lost`, the board asks again for the rest.
  faces: (cards) =>
    ask("guest.faces", { cards }).catch((error: unknown) => {
      throw codeOf(error) === "illegal-answer" ? refusal("lost", "those cards have moved") : error;
    }),
  why: ({ topic, question, rows }) => ask("guest.why", { topic, question, rows }),
  lay: ({ question, rows, counts }) => ask("guest.lay", { question, rows, counts }),
  advice: ({ question }) => ask("guest.advice", { question }),
  hasExpert: false,
};
