import { expect, test } from "vitest";
import type { CardView, Choice, Option, View, ZoneView } from "../../protocol/generated/match";
import { controlFor, factLines, onBoard, stacksOf } from "./table";

const card = (name: string) => ({ name, seen: true }) as CardView;
const option = (given: Partial<Option>) => ({ parts: [], note: "", sort: "other", ...given }) as Option;
const choice = (...options: Option[]) => ({ options, parts: [], taking: null }) as unknown as Choice;

test("a pile's equal cards stack, and a row's keep their slots", () => {
  const cards = [card("Ash"), card("Elm"), card("Ash")];
  const stacks = (slots: number | null) =>
    stacksOf({ slots, cards } as ZoneView).map((each) => [each.slot, each.count]);
  expect(stacks(null).flat()).toEqual([0, 2, 1, 1]);
  expect(stacks(3).flat()).toEqual([0, 1, 1, 1, 2, 1]);
});

test("options are shown once each, in a board's words", () => {
  const view = { seats: { B: { title: "Blue" } } } as unknown as View;
  const seat = option({ label: "B", sort: "seat", note: "Blue: 3 coins" });
  const parts = [option({ label: "early_bird", sort: "name" }), option({ value: false, sort: "truth" })];
  const shown = onBoard(choice(seat, { ...seat, repeats: true }, option({ parts })), view).options;
  expect(shown.flatMap((each) => [each.label, each.note])).toEqual(["Blue", "3 coins", "Early bird, No", ""]);
});

test("only numbers make an amount", () => {
  expect(controlFor(choice(option({ value: 0 }), option({ value: 2.5 })))).toBe("amount");
  expect(controlFor(choice(option({ value: 0 }), option({ value: null })))).toBe("one");
});

test("fields that hold nothing, or are the rules' own, are no facts", () => {
  expect(factLines({ score: 0, out: false, gone: null, held: [], _own: 1 })).toEqual(["Score 0", "Out no"]);
});
