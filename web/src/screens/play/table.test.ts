import { expect, test } from "vitest";
import type { Choice, Option } from "../../protocol/generated/match";
import { controlFor, factLines, onBoard } from "./table";

const option = (given: Partial<Option>) => ({ parts: [], note: "", sort: "other", ...given }) as Option;
const choice = (...options: Option[]) => ({ options, parts: [], taking: null }) as unknown as Choice;

test("options are shown once each, in a board's words", () => {
  const seat = option({ label: "B", title: "Blue", sort: "seat", note: "Blue: 3 coins" });
  const parts = [option({ title: "early bird", sort: "name" }), option({ title: "no", sort: "truth" })];
  const shown = onBoard(choice(seat, { ...seat, repeats: true }, option({ parts, title: "" }))).options;
  expect([shown.length, shown[0]!.label, shown[0]!.note]).toEqual([2, "Blue", "3 coins"]);
  expect(shown[1]!.parts.map((each) => each.label)).toEqual(["Early bird", "No"]);
});

test("only numbers make an amount", () => {
  expect(controlFor(choice(option({ value: 0 }), option({ value: 2.5 })))).toBe("amount");
  expect(controlFor(choice(option({ value: 0 }), option({ value: null })))).toBe("one");
});

test("fields that hold nothing, or are the rules' own, are no facts", () => {
  expect(factLines({ score: 0, out: false, is_up: true, gone: null, held: [], _own: 1, at: "A.back_row" })).toEqual([
    "Score 0",
    "Is up",
    "At A's back row",
  ]);
});
