import { expect, test } from "vitest";
import { carried } from "./carrying";
import { asBytes, asCharacters, Seal } from "./sealing";

const [ours, theirs] = ["a", "b"].map((letter) => new Seal(btoa(letter.repeat(32)))) as [Seal, Seal];

test("what is sealed opens only with its key, and only unaltered", () => {
  const edited = { name: "ü.rules", modified: 5, content: asBytes("secret\n\0\xff"), sent: asBytes("") };
  const sealed = ours.file(edited);
  expect(asCharacters(sealed)).not.toMatch(/secret|rules/);
  expect(ours.openFile(sealed)).toEqual(edited);
  expect(ours.openFile(ours.file({ ...edited, content: null })).content).toBeNull();
  expect(ours.openText(ours.text("🂡"))).toBe("🂡");
  expect(() => theirs.openFile(sealed)).toThrow();
  expect(() => ours.openFile(sealed.map((byte, at) => (at ? byte : ~byte)))).toThrow();
});

const SENT = "a\nb\nc\nd\n";

test.each([
  ["a new file is added", "x.rules", "mine", undefined, undefined, ["mine", false]],
  ["an edit replaces what the sender left alone", "x.rules", "A\n", SENT, SENT, ["A\n", true]],
  ["edits on different lines are merged", "x.csv", "A\nb\nc\nd\n", SENT, "a\nb\nc\nD\n", ["A\nb\nc\nD\n", true]],
  ["a merge isn't offered twice", "x.csv", "A\nb\nc\nd\n", SENT, "A\nb\nc\nD\n", undefined],
  ["an edit that was undone leaves the sender's", "x.csv", SENT, SENT, "new\n", undefined],
  ["a clash is asked about", "x.csv", "A\nb\nc\nd\n", SENT, "Z\nb\nc\nd\n", ["A\nb\nc\nd\n", false]],
  ["so are two saved games", "x.jsonl", "A\nb\nc\nd\n", SENT, "a\nb\nc\nD\n", ["A\nb\nc\nd\n", false]],
  ["and two encodings", "x.csv", "\xfc\nb\nc\nd\n", SENT, "a\nb\nc\n\xc3\xbc\n", ["\xfc\nb\nc\nd\n", false]],
  ["and an edit with no original", "x.csv", "mine", undefined, "theirs", ["mine", false]],
])("%s", (_, name, mine, sent, now, expected) => {
  const bytes = (text?: string) => (text === undefined ? undefined : asBytes(text));
  const found = carried({ name, modified: 0, content: asBytes(mine), sent: bytes(sent) }, bytes(now));
  expect(found && [asCharacters(found.content), found.replace]).toEqual(expected);
});
