import { effect, signal, untracked } from "@preact/signals";
import { History } from "../../state/history";
import { recall, remember } from "../../state/stored";
import type { Layout } from "./protocol";

/** The table file that a layout came from, and what it then held. */
export interface Kept {
  file: string;
  version: string;
  content: string;
}

/** A step back takes the file with it, so that one table is never saved as another. */
export interface Work {
  layout: Layout;
  from?: string;
}

/** One game's layout. It stays in the browser, whether or not it is in a file. */
export class Desk {
  readonly history: History<Work | null>;
  readonly kept = signal<Kept>();

  constructor(game: string) {
    const earlier = recall<{ work: Work | null; kept?: Kept }>(`odds:${game}`);
    this.history = new History(earlier?.work ?? null);
    this.kept.value = earlier?.kept;
    effect(() => remember(`odds:${game}`, { work: this.history.now.value, kept: this.kept.value }));
  }

  get file(): Kept | undefined {
    return this.history.now.value?.from === this.kept.value?.file ? this.kept.value : undefined;
  }

  change = (layout: Layout, run?: unknown): void => this.history.change({ ...this.history.now.peek(), layout }, run);

  /** Another situation altogether. */
  replace(layout: Layout, kept?: Kept): void {
    if (kept) this.kept.value = kept;
    const work = { layout, from: kept?.file };
    if (JSON.stringify(work) !== JSON.stringify(this.history.now.peek())) this.history.change(work);
  }
}

const desks = new Map<string, Desk>();

export function deskFor(game: string): Desk {
  if (!desks.has(game))
    desks.set(
      game,
      untracked(() => new Desk(game)),
    );
  return desks.get(game)!;
}
