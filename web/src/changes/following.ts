/** How what the browser keeps follows files and names that have changed. */
import type { MadeChange } from "../protocol/generated/changes";

export type Shift = Pick<MadeChange, "moves" | "renamed">;

export const reversed = ({ moves, renamed }: Shift): Shift => ({
  moves: moves.flatMap(([from, to]) => (to ? [[to, from] as [string, string]] : [])),
  renamed: renamed && [renamed[1], renamed[0]],
});

/** The same data, with each moved file under its new name, and so each renamed part of a variant's name. */
export function followed<T>(data: T, shift: Shift, holder = ""): T {
  const isVariants = holder === "variants";
  const file = (name: string) => shift.moves.find(([from]) => from === name)?.[1] ?? name;
  const variant = (name: string) =>
    name
      .split(".")
      .map((part) => (part === shift.renamed?.[0] ? shift.renamed[1] : part))
      .join(".");
  // A file's name stands only before a dot.
  const key = (name: string) =>
    !isVariants ? file(name) : shift.moves.length && !name.includes(".") ? name : variant(name);
  if (typeof data === "string") return file(data) as T;
  if (Array.isArray(data)) return data.map((each: unknown) => followed(each, shift)) as T;
  if (!data || typeof data !== "object") return data;
  const entries = Object.entries(data as Record<string, unknown>).map(([name, part]) => [
    key(name),
    followed(part, shift, holder === "variants-aside" ? "variants" : name),
  ]);
  return Object.fromEntries(entries) as T;
}

export function splitPath(path: string, isFolder = false): { folder: string; name: string; suffix: string } {
  const [, folder = "", rest = ""] = /^(?:(.*)\/)?(.*)$/s.exec(path)!;
  const suffix = isFolder ? "" : (/\.[^.]*$/.exec(rest)?.[0] ?? "");
  return { folder, name: rest.slice(0, rest.length - suffix.length), suffix };
}

/** A suffix that is typed as well is not doubled. */
export const joinPath = (folder: string, name: string, suffix: string): string =>
  [...folder.split(/[\\/]/), name.trim().toLowerCase().endsWith(suffix.toLowerCase()) ? name : name.trim() + suffix]
    .map((part) => part.trim())
    .filter(Boolean)
    .join("/");

export const foldersOf = (files: string[]): string[] =>
  [...new Set(files.flatMap((file) => [...file.matchAll(/\//g)].map((slash) => file.slice(0, slash.index))))].sort();
