import { expect, test } from "vitest";
import { foldersOf, followed, joinPath, reversed, type Shift, splitPath } from "./following";

test("choices follow a moved file and a renamed variant, and come back", () => {
  const kept = { "a.rules": { game: "a.rules", expansions: ["a.csv", "x"], variants: { a: "1", "a.a2": "2" } } };
  const moved: Shift = {
    moves: [
      ["a.rules", "b.rules"],
      ["a.csv", null],
    ],
    renamed: ["a", "b"],
  };
  const after = followed(kept, moved);
  expect(after).toEqual({
    "b.rules": { game: "b.rules", expansions: ["a.csv", "x"], variants: { a: "1", "b.a2": "2" } },
  });
  expect(followed(after, reversed(moved))).toEqual(kept);
  expect(followed({ a: 1, variants: { a: "1" } }, { moves: [], renamed: ["a", "b"] })).toEqual({
    a: 1,
    variants: { b: "1" },
  });
});

test("paths come apart and go together as people type them", () => {
  expect(splitPath("a/b.c/d.e.csv")).toEqual({ folder: "a/b.c", name: "d.e", suffix: ".csv" });
  expect(splitPath("v1.2", true)).toEqual({ folder: "", name: "v1.2", suffix: "" });
  expect([joinPath("/a\\b/ ", " c ", ".csv"), joinPath("", "c.CSV", ".csv")]).toEqual(["a/b/c.csv", "c.CSV"]);
  expect(foldersOf(["a/b/c.csv", "d.csv", "a/e.csv"])).toEqual(["a", "a/b"]);
});
