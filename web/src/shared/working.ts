/** Where the page's files go: to the browser's storage, or to a real folder while one is open. */
import { signal } from "@preact/signals";
import { saveEverything } from "../protocol/client";
import { refreshFiles } from "../state/files";
import { stored } from "../state/stored";
import { toast } from "../ui";
import type { Change, Written } from "./messages";
import { about } from "./parts";
import { RealFolder } from "./realFolder";
import { current, keepFiles, note, recallFiles } from "./storage";

declare global {
  interface Window {
    showDirectoryPicker?(options: { id: string; mode: string }): Promise<FileSystemDirectoryHandle>;
  }
}

const LOOK_EVERY_MS = 1500;

export const canOpenFolders = !!window.showDirectoryPicker;
export const realFolder = signal<RealFolder>();
/** Only its name outlasts the page, since other pages on the disk could use the handle. */
export const lastFolder = stored("real-folder", "");
/** What is wrong with the open folder. */
export const folderTrouble = signal<string>();

let spread: (changes: Change[]) => void;
let turn = Promise.resolve();

/** `onChange` hears of what other tabs and programs do. */
export function startWorking(onChange: (changes: Change[]) => void): Promise<void> {
  spread = onChange;
  addEventListener("beforeunload", (event) => realFolder.peek()?.waiting.length && event.preventDefault());
  return recallFiles((changes) => realFolder.peek() ?? hear(changes));
}

function hear(changes: Change[]): void {
  if (!changes.length) return;
  note(changes);
  spread(changes);
}

/** It never rejects. */
export function keep(changes: Written[], by: (changes: Change[]) => void): Promise<void> {
  const folder = realFolder.peek();
  const isOutdated = (each: Written) => !!folder && each.after !== current.peek().get(each.name)?.modified;
  for (const each of changes) folder?.put(each, isOutdated(each));
  const standing = changes.filter((each) => !isOutdated(each));
  by(standing);
  note(standing);
  return folder ? sync(folder) : keepFiles(changes);
}

function sync(folder: RealFolder): Promise<void> {
  return (turn = turn.then(async () => {
    try {
      const { changes, asides } = await folder.sync();
      hear(changes);
      for (const name of asides) toast(`another program changed a file too, so yours is in \`${name}\``, "warning");
      const [stuck] = folder.waiting.filter((each) => !asides.includes(each));
      folderTrouble.value = stuck && `${stuck} can't be written. If another program has it open, close it there.`;
    } catch (error) {
      folderTrouble.value = `${folder.name} can't be read: ${(error as Error).message}.`;
    }
  }));
}

/** With `bring`, the browser's files that the folder lacks are copied there. The browser keeps its own either way. */
export async function openFolder(bring: boolean): Promise<void> {
  const picked = await window.showDirectoryPicker!({ id: "designs", mode: "readwrite" }).catch((error: Error) =>
    error.name === "AbortError" ? null : Promise.reject(error),
  );
  if (!picked) return;
  await saveEverything();
  const folder = new RealFolder(picked, about.suffixes);
  const { changes } = await folder.sync();
  const there = new Set(changes.map((each) => each.name));
  const others = [...current.peek().values()].filter((each) => each.content && !there.has(each.name));
  [realFolder.value, lastFolder.value] = [folder, folder.name];
  if (bring) for (const each of others) folder.put(each, false);
  hear([...changes, ...(bring ? [] : others.map((each) => ({ ...each, content: null })))]);
  await sync(folder);
  await refreshFiles();
  setInterval(() => document.hidden || void sync(folder), LOOK_EVERY_MS);
}

export async function closeFolder(): Promise<void> {
  await saveEverything();
  await turn;
  lastFolder.value = "";
  location.reload();
}
