import { batch, computed, effect, signal, untracked } from "@preact/signals";
import { callNow, connection, savers } from "../../protocol/client";
import { problemsOf } from "../../protocol/transport";
import type { Problem } from "../../protocol/types";
import { files, folder, refreshFiles } from "../../state/files";
import { History } from "../../state/history";
import { recall, remember } from "../../state/stored";
import { toast } from "../../ui";
import { Checker } from "./checker";
import type { Grid, ListName, Read } from "./protocol";

const PAUSE_MS = 350;
const DRAFTS = "card-drafts";

interface Draft {
  name: ListName;
  grid: Grid;
  version: string;
  firstRow: number;
}

/** Why the edits are not yet in the file. */
export type Obstacle = { theirs: Read } | { losses: string[] } | { problems: Problem[] };

export const keyOf = (name: ListName): string => JSON.stringify([name.file, name.sheet]);
const drafts = () => recall<Record<string, Draft>>(DRAFTS) ?? {};
const same = (a: Grid, b?: Grid) => JSON.stringify(a) === JSON.stringify(b);

/** An open card list. Edits go to its file after a pause, and stay in the browser until they are there. */
export class Sheet {
  readonly history = new History<Grid>({ headings: [], rows: [] });
  readonly grid = this.history.now;
  readonly checker = new Checker(this);
  readonly isOpen = signal(false);
  readonly firstRow = signal(2);
  readonly obstacle = signal<Obstacle>();
  /** While a cell is typed in, half a word is neither saved nor marked. */
  readonly typing = signal(false);
  private readonly saved = signal<Grid | undefined>(this.grid.peek());
  readonly unsaved = computed(() => this.grid.value !== this.saved.value);
  private version = "";
  private accepted: string[] = [];
  private queue = Promise.resolve();
  private hasDraft = false;

  constructor(public name: ListName) {
    const draft = drafts()[keyOf(name)];
    if (draft) {
      this.history.reset(draft.grid);
      this.version = draft.version;
      this.firstRow.value = draft.firstRow;
      this.isOpen.value = this.hasDraft = true;
    }
    effect(() => {
      if (!this.unsaved.value) return void (this.hasDraft && untracked(() => this.keepDraft()));
      const [grid, typing] = [this.grid.value, this.typing.value];
      const timer = setTimeout(() => {
        this.keepDraft(grid);
        if (!typing) void this.sync();
      }, PAUSE_MS);
      return () => clearTimeout(timer);
    });
    const stamp = computed(() => files.value.find((each) => each.file === name.file)?.stamp);
    effect(
      () =>
        void [stamp.value, this.checker.otherFiles.value, connection.value === "open" && untracked(() => this.sync())],
    );
    savers.add(() => (this.unsaved.peek() ? this.sync() : this.queue));
    addEventListener("pagehide", () => this.unsaved.peek() && this.keepDraft());
    document.addEventListener("visibilitychange", () => this.unsaved.peek() && this.keepDraft());
  }

  private keepDraft(grid = this.grid.peek()): void {
    this.hasDraft = this.unsaved.peek();
    const draft = this.hasDraft
      ? { name: this.name, grid, version: this.version, firstRow: this.firstRow.peek() }
      : undefined;
    remember(DRAFTS, { ...drafts(), [keyOf(this.name)]: draft });
  }

  /** Writes the edits, or else reads what another program wrote. */
  sync(): Promise<void> {
    return this.inTurn(() => (this.unsaved.peek() ? this.write() : this.read()));
  }

  /** For a list that the rules name before there is one. */
  create(): Promise<void> {
    return this.inTurn(async () => {
      await callNow("cards.create", { name: this.name });
      await this.read();
      void refreshFiles();
    });
  }

  private inTurn(work: () => Promise<void>): Promise<void> {
    return (this.queue = this.queue
      .then(work)
      .catch(
        (error) =>
          void (this.obstacle.value = connection.peek() === "open" ? { problems: problemsOf(error) } : undefined),
      ));
  }

  private async read(): Promise<void> {
    const theirs = await callNow("cards.read", { name: this.name, unless: this.version || null });
    if (this.unsaved.peek()) return;
    this.obstacle.value = undefined;
    if (!theirs) return;
    if (this.isOpen.peek() && !same(theirs.grid, this.grid.peek()))
      toast(`\`${this.name.file}\` has changed, and was read again`, "info");
    this.take(theirs);
  }

  private async write(): Promise<void> {
    const { name, version, accepted } = this;
    const grid = this.grid.peek();
    this.keepDraft();
    const answer = await callNow("cards.save", { name, grid, version, accepted });
    if (answer.changed) {
      const theirs = (await callNow("cards.read", { name, unless: null }))!;
      // Another sheet of the workbook may be all that has changed.
      if (same(theirs.grid, this.saved.peek())) return void ((this.version = theirs.version), await this.write());
      this.obstacle.value = { theirs };
    } else if (answer.saved) {
      this.version = answer.version;
      this.obstacle.value = undefined;
      this.saved.value = grid;
      this.keepDraft();
      void refreshFiles();
    } else this.obstacle.value = { losses: answer.losses };
  }

  /** What was in the grid is then one undo away. */
  take(theirs: Read): void {
    batch(() => {
      if (!this.isOpen.peek()) this.history.reset(theirs.grid);
      else if (!same(theirs.grid, this.grid.peek())) this.history.change(theirs.grid);
      this.checker.learn(theirs.grid, theirs);
      this.saved.value = this.grid.peek();
      this.version = theirs.version;
      this.firstRow.value = theirs.first_row;
      this.obstacle.value = undefined;
      this.isOpen.value = true;
    });
  }

  writeOver(theirs: Read): void {
    this.version = theirs.version;
    void this.sync();
  }

  accept(losses: string[]): void {
    this.accepted = [...this.accepted, ...losses];
    void this.sync();
  }

  dropEdits(): void {
    if (this.saved.peek()?.headings.length) this.history.change(this.saved.peek()!);
    else this.saved.value = this.grid.peek();
    this.version = "";
    void this.sync();
  }
}

const sheets = new Map<string, Sheet>();

export function sheetFor(name: ListName): Sheet {
  const sheet = sheets.get(keyOf(name)) ?? untracked(() => new Sheet(name));
  sheets.set(keyOf(name), sheet);
  sheet.name = name;
  return sheet;
}

/** Lists whose edits are not in their files, even if no rules name them any more. */
export const draftNames = (): ListName[] => Object.values(drafts()).map((each) => each.name);

// Edits left by a closed tab are saved whichever screen opens first.
effect(() => void (folder.value.path && draftNames().forEach(sheetFor)));
