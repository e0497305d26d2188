import { expect, test } from "vitest";
import type { Finding, KindVerdict } from "../../protocol/generated/lab";
import { changesBetween, MOST_ANSWERS, pruned } from "./kept";
import { goneFrom, markOf } from "./marks";

const finding = (id: string) => ({ id, kind: id.split(":")[0] }) as Finding;
const [tug, seat, wreck] = [finding("strong_card:Tug"), finding("seat:A"), finding("dead_card:Wreck")];

function found(findings: Finding[], verdicts: Record<string, string>, isStopped = false, open: string[] = []) {
  const checked = Object.entries(verdicts).map(([kind, verdict]) => ({ kind, verdict, unjudged: open }) as KindVerdict);
  return { findings, checked, games: 9, games_asked: 9 + +isStopped };
}

test("a finding is mended only if it was looked for and is not there", () => {
  const earlier = found([tug, seat, wreck], {});
  const verdicts = { strong_card: "sound", seat: "unjudged", dead_card: "found" };
  const others = [finding("dead_card:Oar")];
  expect(goneFrom(earlier, found(others, verdicts))).toEqual({ mended: [tug, wreck], unsure: [seat] });
  expect(goneFrom(earlier, found(others, verdicts, true))).toEqual({ mended: [tug], unsure: [seat, wreck] });
  expect(goneFrom(found([wreck], {}), found(others, verdicts, false, [wreck.id])).mended).toEqual([]);
  expect(goneFrom(found([seat], {}), found([], verdicts, false, ["seat:B"])).mended).toEqual([]);
  expect(goneFrom(found([tug], {}), found([finding("dominant:Tug")], verdicts)).mended).toEqual([]);
});

test("a finding is new only if the earlier run was clear of it", () => {
  const earlier = found([tug], { strong_card: "found", seat: "sound", dead_card: "unjudged" });
  expect([tug, seat, wreck].map((each) => markOf(each, earlier))).toEqual(["still there", "new", undefined]);
});

test("old answers make room, but a game's only answer goes last", () => {
  const many = [...Array.from({ length: 30 }, (_, at) => ({ game: "a", at })), { game: "b", at: 30 }];
  expect(pruned(many)).toEqual([...many.slice(0, MOST_ANSWERS - 1), many[30]]);
  const large = many.slice(0, 4).map((each) => ({ ...each, figures: "x".repeat(200_000) }));
  expect(pruned(large).map(({ at }) => at)).toEqual([0, 1]);
});

test("what changed is named, whatever a card is called", () => {
  const earlier = { id: "1", parts: { Tug: "a", Oar: "b", Mule: "c" }, variants: {} };
  const later = { id: "2", parts: { Tug: "z", Oar: "b", constructor: "d" }, variants: { hand_size: "4" } };
  expect(changesBetween(earlier, later)).toEqual([
    "Hand size (as usual → 4)",
    "Tug",
    "Mule (gone)",
    "constructor (added)",
  ]);
});
