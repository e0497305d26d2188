import { zipSync } from "fflate";
import { download } from "../state/files";
import type { Bytes, Change } from "./messages";

export const present = (files: Iterable<Change>): [string, Bytes][] =>
  [...files]
    .flatMap(({ name, content }): [string, Bytes][] => (content ? [[name, content]] : []))
    .sort(([one], [other]) => one.localeCompare(other));

export function downloadAll(name: string, files: [string, Bytes][]): void {
  const [first] = files;
  if (first && files.length === 1) download(...first);
  else download(`${name}.zip`, zipSync(Object.fromEntries(files)));
}
