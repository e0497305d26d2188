import { computed, effect, signal, untracked } from "@preact/signals";
import { generation } from "../../changes/changes";
import type { Query, Situation } from "../../protocol/generated/scenarios";
import { choice } from "../../state/choice";
import { History } from "../../state/history";
import { recall, remember, stored } from "../../state/stored";
import { contentOf, type Kept, type Release2, type Stored, upgraded, withOwnRules, type Work } from "./work";

/** One game's table. It stays in the browser, whether or not it is in a file. */
export class Desk {
  readonly history: History<Work | null>;
  readonly kept = signal<Kept>();

  constructor(game: string) {
    const earlier = upgraded(recall<Stored | Release2>(`odds:${game}`));
    this.history = new History(earlier.work);
    this.kept.value = earlier.kept;
    effect(() => remember(`odds:${game}`, { work: this.history.now.value, kept: this.kept.value }));
  }

  get file(): Kept | undefined {
    return this.history.now.value?.from === this.kept.value?.file ? this.kept.value : undefined;
  }

  get isAsKept(): boolean {
    const work = this.history.now.value;
    return !!work && contentOf(work) === (this.file?.held && contentOf(this.file.held));
  }

  change = (situation: Situation, run?: unknown): void =>
    this.history.change({ ...this.history.now.peek(), situation }, run);

  /** The work is that version of its file. */
  keep(work: Work & { from: string }, version: string | null): void {
    this.kept.value = { file: work.from, version, held: work };
    if (JSON.stringify(work) !== JSON.stringify(this.history.now.peek())) this.history.change(work);
  }
}

const desks = new Map<string, Desk>();

export function deskFor(game: string): Desk {
  const key = `${generation.value} ${game}`; // once files have moved, it is recalled afresh
  if (!desks.has(key)) untracked(() => desks.set(key, new Desk(game)));
  return desks.get(key)!;
}

/** The rules that this screen asks about. */
export const tableRules = computed(() => withOwnRules(choice.value, deskFor(choice.value.game).history.now.value?.own));

export const bot = stored<"greedy" | "random">("odds-bot", "greedy");

export const queryOf = (situation: Situation): Query => ({ situation, at_random: bot.value === "random" });
