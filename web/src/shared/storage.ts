/**
 * Keeps the folder in this browser. tests/promises/browser_1 holds a sample of the format, which must always open:
 * the database `superclub-dsl` at version 1 has a store `files`, which holds a `Change` under [shared file's id, name]
 * for each file that has been written or removed since the shared file was made.
 */
import { signal } from "@preact/signals";
import { type Change, unbundle } from "./messages";
import { about } from "./parts";

const DATABASE = "superclub-dsl";
const FORMAT = 1;
const STORE = "files";
const PATIENCE_MS = 45_000;

export type Trouble = "blocked" | "full" | "newer" | "damaged";

export const trouble = signal<Trouble>();

/** The files as they were sent. */
export const sent = new Map(unbundle(sharedFirst.files));

/** The files as they now stand. */
export const current = signal(
  new Map<string, Change>([...sent].map(([name, content]) => [name, { name, content, modified: about.made }])),
);

const unkept = new Map<string, Change>();
const otherTabs = new BroadcastChannel(`${DATABASE} ${about.id}`);
let database: IDBDatabase | undefined;

function note(changes: Change[]): void {
  current.value = new Map([...current.peek(), ...changes.map((each) => [each.name, each] as const)]);
}

function done<T>(request: IDBRequest<T>): Promise<T> {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error!);
    setTimeout(reject, PATIENCE_MS, new Error("the browser's storage doesn't answer"));
  });
}

function isChange(value: unknown): value is Change {
  const { name, content, modified } = (value ?? {}) as Partial<Change>;
  return (
    typeof name === "string" && typeof modified === "number" && (content === null || content instanceof Uint8Array)
  );
}

/** Takes up the work of earlier visits. `onChange` hears of the work of this file's other tabs. */
export async function recallFiles(onChange: (changes: Change[]) => void): Promise<void> {
  otherTabs.onmessage = ({ data }: MessageEvent<Change[]>) => {
    for (const { name } of data) unkept.delete(name);
    note(data);
    onChange(data);
  };
  addEventListener("beforeunload", (event) => unkept.size && event.preventDefault());
  try {
    const opening = indexedDB.open(DATABASE, FORMAT);
    opening.onupgradeneeded = () => opening.result.createObjectStore(STORE);
    const opened = await done(opening);
    opened.onversionchange = () => opened.close();
    const ours = IDBKeyRange.bound([about.id], [about.id, []]);
    const found = await done<unknown[]>(opened.transaction(STORE).objectStore(STORE).getAll(ours));
    note(found.filter(isChange));
    if (!found.every(isChange)) trouble.value = "damaged";
    database = opened; // only now, so that what couldn't be read is never written over
  } catch (error) {
    trouble.value = (error as Error).name === "VersionError" ? "newer" : "blocked";
  }
}

/** It never rejects. What can't be kept stays in the page, and is tried again with the next change. */
export async function keepFiles(changes: Change[]): Promise<void> {
  note(changes);
  otherTabs.postMessage(changes);
  for (const change of changes) unkept.set(change.name, change);
  if (!database) return;
  const writing = [...unkept.values()];
  try {
    const transaction = database.transaction(STORE, "readwrite");
    for (const change of writing) transaction.objectStore(STORE).put(change, [about.id, change.name]);
    await new Promise((resolve, reject) => {
      transaction.oncomplete = resolve;
      transaction.onabort = () => reject(transaction.error!);
    });
    for (const change of writing) if (unkept.get(change.name) === change) unkept.delete(change.name);
    if (trouble.peek() !== "damaged") trouble.value = undefined;
  } catch (error) {
    trouble.value = (error as Error | null)?.name === "QuotaExceededError" ? "full" : "blocked";
  }
}
