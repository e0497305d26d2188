import { batch, computed, effect, signal, untracked } from "@preact/signals";
import { followers } from "../../changes/changes";
import { callNow, connection, drafts, savers } from "../../protocol/client";
import { problemsOf, Refused } from "../../protocol/transport";
import type { Problem } from "../../protocol/types";
import { files, folder, refreshFiles } from "../../state/files";
import { recall, recallNames, remember } from "../../state/stored";

const SAVE_AFTER_MS = 600;
const DRAFT = "draft:";

/** A file's content. Both are null where there is no file, and the text alone where it isn't yet known. */
interface Content {
  text: string | null;
  version: string | null;
}

/** A rules file being edited. Its text stays in the browser's storage until it is safely on disk. */
export class RulesFile {
  readonly text = signal<string>();
  readonly readOnly = signal(false);
  /** What the edits started from. */
  readonly base = signal<Content>({ text: null, version: null });
  /** What another program left in its place, until the person chooses. */
  readonly theirs = signal<Content>();
  /** Why it can't be read, or can't be saved. */
  readonly trouble = signal<Problem[]>();
  readonly unsaved = computed(() => this.text.value !== undefined && this.text.value !== this.base.value.text);
  /** Stops following the file. */
  close?: () => void;
  private queue = Promise.resolve();
  private timer?: number;

  constructor(readonly file: string) {
    const draft = recall<{ text: string; version: string | null }>(DRAFT + file);
    this.text.value = draft?.text;
    this.base.value = { text: null, version: draft?.version ?? null };
  }

  edit(text: string): void {
    this.text.value = text;
    this.keepDraft();
    clearTimeout(this.timer);
    this.timer = setTimeout(() => void this.save(), SAVE_AFTER_MS);
  }

  save(): Promise<void> {
    return this.inTurn(() => this.write());
  }

  /** Takes in what is on disk, then saves what isn't. */
  sync(): Promise<void> {
    return this.inTurn(() => this.read().then(() => this.write()));
  }

  settle(keep: "mine" | "theirs"): void {
    const theirs = this.theirs.peek()!;
    batch(() => {
      this.base.value = theirs;
      this.theirs.value = undefined;
      if (keep === "theirs") this.text.value = theirs.text ?? undefined;
    });
    this.keepDraft();
    void this.sync();
  }

  private keepDraft(): void {
    const draft = { text: this.text.peek(), version: this.base.peek().version };
    remember(DRAFT + this.file, this.unsaved.peek() ? draft : undefined);
  }

  private inTurn(work: () => Promise<void>): Promise<void> {
    return (this.queue = this.queue.then(work).catch((error: unknown) => {
      if (!(error instanceof Refused && error.code === "lost")) this.trouble.value = problemsOf(error);
    }));
  }

  private async read(): Promise<void> {
    const found = await callNow("files.read", { file: this.file }).catch((error: unknown) => {
      const removed = error instanceof Refused && error.code === "missing-file" && this.text.peek() !== undefined;
      if (removed) return { text: null, version: null, bundled: false };
      throw error;
    });
    const wasUnsaved = this.unsaved.peek();
    batch(() => {
      this.readOnly.value = found.bundled;
      this.trouble.value = this.theirs.value = undefined;
      if (found.version === this.base.peek().version || found.text === this.text.peek()) this.base.value = found;
      else if (wasUnsaved || found.text === null) this.theirs.value = found;
      else [this.base.value, this.text.value] = [found, found.text];
    });
    if (wasUnsaved) this.keepDraft();
  }

  private async write(): Promise<void> {
    const text = this.text.peek();
    if (text === undefined || !this.unsaved.peek() || this.theirs.peek()) return;
    try {
      const version = await callNow("rules.save", { file: this.file, text, version: this.base.peek().version });
      this.base.value = { text, version };
      this.trouble.value = undefined;
      this.keepDraft();
      void refreshFiles();
    } catch (error) {
      if (!(error instanceof Refused && ["changed-outside", "would-overwrite"].includes(error.code ?? ""))) throw error;
      await this.read();
    }
  }
}

const opened = signal<RulesFile[]>([]);

/** Those with text that can't be saved until the person does something. */
export const stuck = computed(() =>
  opened.value.filter((each) => each.unsaved.value && (each.theirs.value ?? each.trouble.value)),
);

export function openFile(file: string): RulesFile {
  const known = opened.peek().find((each) => each.file === file);
  if (known) return known;
  const added = new RulesFile(file);
  opened.value = [...opened.peek(), added];
  const stamp = computed(() => files.value.find((each) => each.file === file)?.stamp);
  added.close = effect(() => {
    void stamp.value;
    if (connection.value === "open") void added.sync();
  });
  return added;
}

savers.add(async () => void (await Promise.all(opened.peek().map((each) => each.save()))));
drafts.add(() => {
  const edited = opened.peek().filter((each) => each.unsaved.peek());
  return { texts: Object.fromEntries(edited.map((each) => [each.file, each.text.peek()!])) };
});

followers.add((gone) => {
  const isGone = (each: RulesFile) => gone.includes(each.file);
  for (const each of opened.peek().filter(isGone)) each.close?.();
  opened.value = opened.peek().filter((each) => !isGone(each));
  return Promise.all(opened.peek().map((each) => each.sync()));
});

// Text left by an earlier visit is saved whichever screen is open.
effect(() => {
  if (folder.value.path) untracked(() => recallNames(DRAFT).forEach(openFile));
});
