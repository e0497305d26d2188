/** Changes to several files at once, each of which one Undo takes back. */
import { batch, signal } from "@preact/signals";
import { call } from "../protocol/client";
import type { MadeChange } from "../protocol/generated/changes";
import { refreshFiles } from "../state/files";
import { go, route } from "../state/route";
import { rewriteStored } from "../state/stored";
import { toastError } from "../ui";
import { followed, reversed, type Shift } from "./following";

export class Change {
  readonly isUndone = signal(false);

  constructor(
    readonly made: MadeChange,
    /** Such as "`a.rules` is now `b.rules`". */
    readonly news: string,
  ) {}

  touches(file: string): boolean {
    return this.made.edited.includes(file) || this.made.moves.some(([, to]) => to === file);
  }
}

export const changes = signal<Change[]>([]);
/** The one that the page offers to undo or redo. */
export const offered = signal<Change>();
export const isChanging = signal(false);
/** Goes up whenever what the browser keeps has been rewritten. */
export const generation = signal(0);
/** Each is told of the files that are gone, and reads the others again. */
export const followers = new Set<(gone: string[]) => Promise<unknown>>();

async function follow(shift: Shift): Promise<void> {
  await refreshFiles();
  const { screen, query } = route.peek();
  const following = batch(() => {
    // A name in the store may end in a file's: `odds:duel.rules`.
    rewriteStored(
      (name) => name.replace(/(?<=:).*/s, (file) => followed(file, shift)),
      (data, name) => followed(data, shift, name),
    );
    generation.value++;
    const move = shift.moves.find(([from]) => from === query.file);
    if (move) go(screen as "rules", { file: move[1] }, { replace: true });
    return [...followers].map((each) => each(shift.moves.map(([from]) => from)));
  });
  await Promise.all(following);
}

async function changing(work: () => Promise<void>): Promise<void> {
  isChanging.value = true;
  await work().finally(() => (isChanging.value = false));
}

/** Rejects if the call is refused. */
export function make(asked: Promise<MadeChange>, news: (made: MadeChange) => string): Promise<void> {
  return changing(async () => {
    const made = await asked;
    if (!made.edited.length && !made.moves.length) return;
    await follow(made);
    offered.value = new Change(made, news(made));
    changes.value = [...changes.peek(), offered.peek()!];
  });
}

export async function setUndone(change: Change, undone: boolean): Promise<void> {
  if (change.isUndone.peek() === undone || isChanging.peek()) return;
  await changing(async () => {
    await call("changes.undo", { id: change.made.id });
    change.isUndone.value = undone;
    offered.value = change;
    await follow(undone ? reversed(change.made) : change.made);
  }).catch(toastError);
}

/** Ctrl-Z and Ctrl-Y, where no text box has them. */
export function onUndoKey(event: KeyboardEvent): void {
  const key = (event.ctrlKey || event.metaKey) && event.key.toLowerCase();
  if ((key !== "z" && key !== "y") || (event.target as Element).matches("input, textarea, dialog *, .cm-editor *"))
    return;
  const undoing = key === "z" && !event.shiftKey;
  const change = undoing ? changes.peek().findLast((each) => !each.isUndone.peek()) : offered.peek();
  if (!change || event.defaultPrevented) return;
  event.preventDefault();
  void setUndone(change, undoing);
}
