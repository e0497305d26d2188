import { batch, computed, type Signal, signal } from "@preact/signals";
import { callNow, savers } from "../../protocol/client";
import { problemsOf } from "../../protocol/transport";
import type { Params, Problem, Progress, Result } from "../../protocol/types";
import { choice } from "../../state/choice";
import { refreshFiles, revision } from "../../state/files";
import { stored } from "../../state/stored";

export type Question = "worth" | "simulate" | "compare" | "sweep";
type Figures<Q extends Question> = Result<`balance.${Q}`>;

export interface Outcome<Q extends Question> {
  game: string;
  /** The rules and files that it is about. */
  about: string;
  figures?: Figures<Q>;
  problems?: Problem[];
}

const present = computed(() => JSON.stringify(choice.value) + revision.value);

/** It goes on while the person is on another screen, and its last outcome survives a reload. */
export class Run<Q extends Question> {
  readonly progress = signal<Pick<Progress, "done" | "total" | "doing">>();
  private readonly live = signal<Outcome<Q>>();
  private readonly kept: Signal<Outcome<Q> | null>;
  private stopper?: AbortController;

  constructor(private readonly question: Q) {
    this.kept = stored<Outcome<Q> | null>(`balance.outcome.${question}`, null);
  }

  get busy(): boolean {
    return !!this.live.value;
  }

  get outcome(): Outcome<Q> | undefined {
    const latest = this.live.value ?? this.kept.value;
    return latest?.game === choice.value.game ? latest : undefined;
  }

  get isStale(): boolean {
    return !!this.outcome?.about && this.outcome.about !== present.value;
  }

  stop = (): void => this.stopper?.abort();

  async start(params: Params<`balance.${Q}`>): Promise<void> {
    this.stopper = new AbortController();
    let outcome: Outcome<Q> = (this.live.value = { game: params.choice.game, about: "" });
    await Promise.all([...savers].map((save) => save()));
    await refreshFiles();
    outcome = { ...outcome, about: JSON.stringify(params.choice) + revision.peek() };
    try {
      const figures = await callNow(`balance.${this.question}` as const, params, {
        signal: this.stopper.signal,
        onProgress: ({ done, total, doing, so_far }) =>
          batch(() => {
            this.progress.value = { done, total, doing };
            this.live.value = outcome = { ...outcome, figures: so_far ?? outcome.figures };
          }),
      });
      outcome = { ...outcome, figures };
    } catch (error) {
      // Games that were played before the server went are sound. Those of rules with a mistake are not.
      const problems = problemsOf(error);
      outcome = { ...outcome, problems, figures: problems[0]?.code === "lost" ? outcome.figures : undefined };
    }
    batch(() => {
      this.kept.value = outcome;
      this.live.value = this.progress.value = undefined;
    });
  }

  /** For a change that follows from the figures, and so doesn't make them stale. */
  async acting(change: () => Promise<void> | void): Promise<void> {
    const before = this.isStale ? null : this.kept.peek();
    try {
      await change();
    } finally {
      await refreshFiles();
      if (before && before === this.kept.peek()) this.kept.value = { ...before, about: present.peek() };
    }
  }
}

export const runs = {
  worth: new Run("worth"),
  simulate: new Run("simulate"),
  compare: new Run("compare"),
  sweep: new Run("sweep"),
};

/** What a person has picked, for each game. Make it once, at the top of a module. */
export function perGame<T>(name: string, initial: T): { value: T } {
  const kept = stored<Record<string, T>>(`balance.${name}`, {});
  return {
    get value() {
      return kept.value[choice.value.game] ?? initial;
    },
    set value(picked) {
      kept.value = { ...kept.peek(), [choice.peek().game]: picked };
    },
  };
}
