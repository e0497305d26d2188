import { batch, computed, signal, type Signal } from "@preact/signals";

const MOST_STEPS = 200;

/** Undo and redo, for a value that is replaced and never changed. */
export class History<T> {
  readonly now: Signal<T>;
  private readonly past = signal<T[]>([]);
  private readonly future = signal<T[]>([]);
  readonly canUndo = computed(() => this.past.value.length > 0);
  readonly canRedo = computed(() => this.future.value.length > 0);
  private run: unknown;

  constructor(initial: T) {
    this.now = signal(initial);
  }

  /** Changes in a row with the same `run`, such as the letters of a word, are one step. */
  change(next: T, run?: unknown): void {
    if (next === this.now.peek()) return;
    const past = run !== undefined && run === this.run ? this.past.peek() : [...this.past.peek(), this.now.peek()];
    this.set(past.slice(-MOST_STEPS), next, []);
    this.run = run;
  }

  /** Takes back that run, if it is the last step, and leaves nothing to redo. */
  cancel(run: unknown): void {
    if (run === this.run) this.set(this.past.peek().slice(0, -1), this.past.peek().at(-1)!, []);
  }

  reset(value: T): void {
    this.set([], value, []);
  }

  undo = (): void => {
    const past = this.past.peek();
    if (past.length) this.set(past.slice(0, -1), past.at(-1)!, [this.now.peek(), ...this.future.peek()]);
  };

  redo = (): void => {
    const future = this.future.peek();
    if (future.length) this.set([...this.past.peek(), this.now.peek()], future[0]!, future.slice(1));
  };

  /** A text box keeps its own undo. */
  onKeyDown = (event: KeyboardEvent): void => {
    const key = (event.ctrlKey || event.metaKey) && event.key.toLowerCase();
    if ((key !== "z" && key !== "y") || (event.target as Element).matches("input, textarea, dialog *")) return;
    event.preventDefault();
    (key === "y" || event.shiftKey ? this.redo : this.undo)();
  };

  private set(past: T[], now: T, future: T[]): void {
    this.run = undefined;
    batch(() => ([this.past.value, this.now.value, this.future.value] = [past, now, future]));
  }
}
