import { expect, test } from "vitest";
import { RealFolder } from "./realFolder";

/** One flat folder. A file that is `locked` can't be written. */
function disk(texts: Record<string, string>, locked = new Set<string>()) {
  const handle = (name: string) => ({
    kind: "file",
    getFile: () => Promise.resolve(new File([texts[name]!], name, { lastModified: texts[name]!.length })),
    createWritable: () =>
      locked.has(name)
        ? Promise.reject(new Error("locked"))
        : new WritableStream<Uint8Array>({ write: (bytes) => void (texts[name] = new TextDecoder().decode(bytes)) }),
  });
  const root = {
    name: "Designs",
    entries: () => Object.keys(texts).map((name) => [name, handle(name)]),
    removeEntry: (name: string) => delete texts[name],
    getFileHandle(name: string, { create = false } = {}) {
      if (create) texts[name] ??= "";
      return name in texts ? Promise.resolve(handle(name)) : Promise.reject(new DOMException("", "NotFoundError"));
    },
  };
  return new RealFolder(root as unknown as FileSystemDirectoryHandle, [".csv"]);
}

const change = (name: string, text?: string) => ({
  name,
  content: text ? new TextEncoder().encode(text) : null,
  modified: 0,
});

test("where both change a file, neither is lost", async () => {
  const texts = { "a.csv": "1", "b.csv": "1", "c.csv": "1", "unread.txt": "1" };
  const folder = disk(texts);
  await folder.sync();
  texts["a.csv"] = texts["b.csv"] = "theirs";
  for (const each of [change("a.csv", "mine"), change("b.csv"), change("c.csv"), change("unread.txt", "mine")])
    folder.put(each, false);
  const { asides } = await folder.sync();
  await folder.sync();
  expect(asides).toEqual(["a (from the browser 1).csv", "unread (from the browser 1).txt"]);
  expect(texts).toEqual({
    "a.csv": "theirs",
    "a (from the browser 1).csv": "mine",
    "b.csv": "theirs",
    "unread.txt": "1",
    "unread (from the browser 1).txt": "mine",
  });
});

test("a file that another program holds is written once it is let go", async () => {
  const [texts, locked] = [{ "a.csv": "1" }, new Set(["a.csv"])];
  const folder = disk(texts, locked);
  await folder.sync();
  folder.put(change("a.csv", "mine"), false);
  await folder.sync();
  expect([folder.waiting, texts]).toEqual([["a.csv"], { "a.csv": "1" }]);
  locked.clear();
  expect((await folder.sync()).changes).toEqual([]);
  expect([folder.waiting, texts]).toEqual([[], { "a.csv": "mine" }]);
});
