import { expect, test } from "vitest";
import type { LaidCard, PhasePiece, Pieces, Situation, ZonePiece } from "../../protocol/generated/scenarios";
import { arrangementNews, percent } from "./figures";
import { callOf, canMove, fieldsOf, isLeftInBox, moved, named, parsedCall, withCard, withField } from "./situations";
import { addedBy, type Release2, upgraded, withOwnRules } from "./work";

const zone = (name: string, slots: number | null, types = ["Unit"]): ZonePiece => ({
  name,
  description: "",
  slots,
  types,
  main: true,
});
const [row, pile, spells] = [zone("row", 3), zone("pile", null), zone("spells", null, ["Spell"])];
const ann: LaidCard = { type: "Unit", fields: {}, called: "Ann" };
const bo: LaidCard = { type: "Unit", fields: { name: "Bö" } };
const laid = (zones: Record<string, (LaidCard | null)[]>): Situation => ({
  sides: [
    { zones: {}, fields: {} },
    { zones, fields: {} },
  ],
  run: [],
  show: [],
});
const duel = { name: "duel", parameters: [{ default: "A" }, { default: "" }] } as PhasePiece;
const inBox = { card: { ...ann, fields: { name: "Ann", power: "2" } }, copies: 1 };
const pieces = { cards: [inBox], phases: [duel] } as unknown as Pieces;

test("slots keep their gaps, a pile closes up, and a card goes only where its type may", () => {
  const table = laid({ row: [ann], pile: [bo, bo] });
  const spot = (where: ZonePiece, at: number) => ({ side: 1, zone: where, at });
  expect(moved(table, spot(pile, 0), spot(row, 2)).sides[1]!.zones).toEqual({ row: [ann, null, bo], pile: [bo] });
  expect(withCard(table, spot(row, 0), null).sides[1]!.zones).toEqual({ pile: [bo, bo] });
  expect([pile, spells].map((each) => canMove(table, spot(row, 0), spot(each, 0)))).toEqual([true, false]);
});

test("a card from the box follows it, but for the fields that are changed", () => {
  const stronger = withField(pieces, ann, "power", "5");
  expect([stronger.fields, fieldsOf(pieces, stronger)]).toEqual([{ power: "5" }, { name: "Ann", power: "5" }]);
  expect(withField(pieces, stronger, "power", "2")).toEqual(ann);
  expect(fieldsOf(pieces, withField(pieces, ann, "power", ""))).toEqual({ name: "Ann" });
  expect([stronger, bo].map((each) => isLeftInBox(laid({ row: [each] }), pieces.cards[0]!))).toEqual([false, true]);
});

test("an id is one word, and no other card's", () => {
  expect(named(laid({ row: [bo, { ...ann, id: "the_bo" }] }), bo)[1]).toBe("the_bo_2");
});

test("only a plain call is shown with pickers", () => {
  expect(parsedCall(callOf(duel), pieces)?.given).toEqual(["A", ""]);
  expect(["duel(A, 1, 2)", "duel(f(A))", "let x = duel(A)"].map((each) => parsedCall(each, pieces))).toEqual([
    undefined,
    undefined,
    undefined,
  ]);
});

test("the choice adds to a table's own rules, and beats them", () => {
  const chosen = { game: "g", expansions: ["a"], variants: { x: "1" } };
  const own = { expansions: ["b", "a"], variants: { x: "2", y: "3" } };
  expect(withOwnRules(chosen, own)).toEqual({ game: "g", expansions: ["b", "a"], variants: { x: "1", y: "3" } });
  expect(addedBy(chosen, own)).toEqual({ expansions: ["b"], variants: { y: "3" } });
});

test("what release 2 kept loses only its copies of listed cards' fields", () => {
  const old = [{ ...inBox.card, called: undefined, listed: true, id: "a" }, null, { ...bo, listed: false }];
  const layout = laid({ row: old });
  const kept = { file: "t.yaml", version: "v", content: JSON.stringify([layout, {}]) };
  const now = upgraded({ work: { layout, from: "t.yaml" }, kept } satisfies Release2);
  expect(now.work).toEqual({ situation: laid({ row: [{ ...ann, id: "a" }, null, bo] }), from: "t.yaml" });
  expect(now.kept?.held).toEqual(now.work);
  expect(upgraded(now)).toBe(now);
});

test("only the certain is 100%, and only the impossible 0%", () => {
  expect([0, 1e-9, 0.9999, 1].map((each) => percent(each, { samples: null }))).toEqual([
    "0%",
    "<0.1%",
    ">99.9%",
    "100%",
  ]);
  expect([0.503, 1].map((each) => percent(each, { samples: 200 }))).toEqual(["≈50%", ">98.5%"]);
  expect(arrangementNews("A", { side: null, before: 0.6, after: 0.49 })).toMatch(/stays.*60.0%.*49.0%/);
});
