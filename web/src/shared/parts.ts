import type { FileEntry } from "../protocol/generated/rulesets";
import type { Choice } from "../state/choice";

declare global {
  /** From share/boot.js. */
  function sharedPart(name: string): Promise<ArrayBuffer>;
  const sharedFirst: { about: ArrayBuffer; files: ArrayBuffer };
}

export interface Described {
  kind: string;
  name: string;
  description: string;
  assumed: boolean;
  value: string | null;
}

/** A feature as it is in one game. */
export interface InGame {
  choice: Choice;
  title: string;
  seats: [number, number];
  playable: boolean;
  rules: Described[];
  card_count: number;
  all_shown: boolean;
  cards: string[];
  faces: string;
}

export type Feature = Pick<FileEntry, "name" | "kind" | "title" | "description"> & { games: InGame[] };

/** What `share` worked out when the file was made. */
export interface About {
  id: string;
  name: string;
  title: string;
  /** When the newest of the files was saved. */
  made: number;
  features: Feature[];
  files: FileEntry[];
  long: string[];
}

export const about = JSON.parse(new TextDecoder().decode(sharedFirst.about)) as About;

/** Where the files are, as Python sees it. Whatever the page itself remembers is kept under this too. */
export const FOLDER = `/shared/${about.id}/${about.name}`;

const read = new Promise((resolve) => {
  if (document.readyState === "loading") addEventListener("DOMContentLoaded", resolve);
  else resolve(null);
});

/** The app starts while the browser is still reading these. */
export const laterPart = (name: string): Promise<ArrayBuffer> => read.then(() => sharedPart(name));
