/** A folder on the disk, which Chrome and Edge let a page work in once the person has picked it. */
import { refusal } from "../protocol/transport";
import type { Change } from "./messages";

const MOST_FILES = 2000;
const MOST_BYTES = 200e6;
/** A larger page is a shared file or a print, and no template. */
const LARGEST_PAGE = 2e6;
const OF_OTHER_PROGRAMS = /^(\.|~\$|(node_modules|site-packages|__pycache__|__MACOSX)$)/;

const stampOf = (file: File) => `${file.size} ${file.lastModified}`;
const isMissing = (error: unknown) => (error as Error).name === "NotFoundError";

export class RealFolder {
  /** Each file as it was when last read or written. */
  private readonly stamps = new Map<string, string>();
  private readonly unwritten = new Map<string, Change>();
  private readonly asides: Change[] = [];

  constructor(
    private readonly root: FileSystemDirectoryHandle,
    private readonly suffixes: readonly string[],
  ) {}

  get name(): string {
    return this.root.name;
  }

  get waiting(): string[] {
    return [...this.unwritten.keys()];
  }

  /** The next `sync` writes it. An `outdated` change was made to a version that another program has replaced. */
  put(change: Change, outdated: boolean): void {
    if (outdated) this.putAside(change);
    else this.unwritten.set(change.name, change);
  }

  /**
   * Reads what other programs have changed, and writes what waits. Where both changed a file, theirs stays and ours
   * goes beside it. Gives what the page doesn't have yet. A file that can't be written goes on waiting.
   */
  async sync(): Promise<{ changes: Change[]; asides: string[] }> {
    const changes = await this.look();
    for (const { name } of changes) if (this.unwritten.has(name)) this.putAside(this.unwritten.get(name)!);
    // Removals go first, for a disk on which `Cards.csv` and `cards.csv` are one file.
    for (const change of [...this.unwritten.values()].sort((a, b) => +!!a.content - +!!b.content)) {
      await this.write(change).catch(() => null);
    }
    const asides = this.asides.splice(0);
    return { changes: [...changes, ...asides], asides: asides.map((each) => each.name) };
  }

  private putAside(change: Change): void {
    if (this.unwritten.get(change.name) === change) this.unwritten.delete(change.name);
    if (!change.content) return;
    const named = (count: number) => change.name.replace(/(?=\.[^./]*$)/, ` (from the browser ${count})`);
    let count = 1;
    while (this.stamps.has(named(count)) || this.unwritten.has(named(count))) count++;
    const aside = { ...change, name: named(count) };
    this.unwritten.set(aside.name, aside);
    this.asides.push(aside);
  }

  private async look(): Promise<Change[]> {
    const found = new Map<string, File>();
    await this.walk(this.root, "", found, { entries: 0, bytes: 0 });
    const changes: Change[] = [];
    for (const name of new Set([...this.stamps.keys(), ...found.keys()])) {
      const file = found.get(name);
      if (this.stamps.get(name) === (file && stampOf(file))) continue;
      const content = file ? new Uint8Array(await file.arrayBuffer()) : null;
      changes.push({ name, content, modified: file?.lastModified ?? Date.now() });
    }
    // Only now, so that a look that fails half-way forgets nothing.
    this.stamps.clear();
    for (const [name, file] of found) this.stamps.set(name, stampOf(file));
    return changes;
  }

  private async walk(
    folder: FileSystemDirectoryHandle,
    path: string,
    found: Map<string, File>,
    met: { entries: number; bytes: number },
  ): Promise<void> {
    for await (const [name, entry] of folder.entries()) {
      if (OF_OTHER_PROGRAMS.test(name)) continue;
      if (++met.entries > MOST_FILES || met.bytes > MOST_BYTES) {
        const message = `\`${this.name}\` is past the limit of ${MOST_FILES} files and ${MOST_BYTES / 1e6} MB`;
        throw refusal("limit", message, "choose a folder inside it");
      }
      if (entry.kind === "directory") await this.walk(entry, `${path}${name}/`, found, met);
      else if (this.suffixes.some((each) => name.toLowerCase().endsWith(each))) {
        const file = await entry.getFile();
        if (/\.html?$/i.test(name) && file.size > LARGEST_PAGE) continue;
        found.set(path + name, file);
        met.bytes += file.size;
      }
    }
  }

  private async write(change: Change): Promise<void> {
    const parts = change.name.split("/");
    const name = parts.pop()!;
    let folder = this.root;
    for (const part of parts) folder = await folder.getDirectoryHandle(part, { create: true });
    const there = await folder.getFileHandle(name).then(
      async (handle) => stampOf(await handle.getFile()),
      (error: Error) => (isMissing(error) ? undefined : Promise.reject(error)),
    );
    if (there !== this.stamps.get(change.name)) return this.putAside(change);
    if (change.content) {
      const handle = await folder.getFileHandle(name, { create: true });
      if (!there) this.stamps.set(change.name, stampOf(await handle.getFile()));
      // The browser writes a copy, and swaps it in on closing.
      await new Blob([change.content]).stream().pipeTo(await handle.createWritable());
      this.stamps.set(change.name, stampOf(await handle.getFile()));
    } else if (there) {
      await folder.removeEntry(name);
      this.stamps.delete(change.name);
    }
    if (this.unwritten.get(change.name) === change) this.unwritten.delete(change.name);
  }
}
