import { describe, expect, test } from "vitest";
import { readCells, writeCells } from "./clipboard";
import { pasted, withCells, withResults, withRows } from "./edits";

const grid = {
  headings: ["name", "power", "fee"],
  rows: [
    ["Ash", "1", "2"],
    ["Birch", "2", "4"],
  ],
};

function paste(text: string, row = 0, column = 0) {
  const columnOf = (heading: string) => {
    const at = grid.headings.indexOf(heading.toLowerCase());
    return at >= 0 ? at : heading === "traits" ? "new" : undefined;
  };
  const { headings, rows } = pasted(grid, { row, column }, readCells(text), columnOf).grid;
  return [headings, ...rows].map((each) => each.join());
}

describe("a pasted block", () => {
  const before = ["name,power,fee", "Ash,1,2", "Birch,2,4"];

  test.each([
    ["in another order", "Fee\tName\n9\tCedar", "Cedar,,9"],
    ["under a title", "My set\t\n\t\nName\tPower\n\t\nCedar\t3", "Cedar,3,"],
    ["of one column", "Name\nCedar", "Cedar,,"],
  ])("with headings %s becomes new cards, wherever the cursor is", (_, text, added) => {
    for (const row of [-1, 0, 1, 2]) expect(paste(text, row, 1)).toEqual([...before, added]);
  });

  test("gains a column for each heading that the list lacks", () => {
    expect(paste("Name\tArt\tBy\nCedar\tc.png\tKim")).toEqual([
      "name,power,fee,Art,By",
      "Ash,1,2,,",
      "Birch,2,4,,",
      "Cedar,,,c.png,Kim",
    ]);
  });

  test("of headings alone replaces no card", () => expect(paste("Name\tFee")).toEqual(before));

  test("without headings goes where the cursor is", () => {
    expect(paste("7\t8\n9\t10", 1, 1)).toEqual([...before.slice(0, 2), "Birch,7,8", ",9,10"]);
    expect(paste("Power\t5", 0)[1]).toBe("Power,5,2");
  });

  test("of cards keeps its first one, even on the headings", () => {
    expect(paste("Cedar\t3\nDale\t4", -1)).toEqual([...before, "Cedar,3,", "Dale,4,"]);
  });
});

test("a formula's result follows its row, and never replaces what was typed meanwhile", () => {
  const results = [0, 1].map((row) => ({ cell: { row, column: 2 }, text: "new" }));
  const since = withRows(withCells(grid, { row: 0, column: 2 }, [["mine"]]), 0, 0, [["First", "", "2"]]);
  expect(withResults(since, grid, results).rows.map((row) => row[2])).toEqual(["2", "mine", "new"]);
  expect(withResults(grid, grid, [])).toBe(grid);
});

test("cells come back from the clipboard as they were, and none is a formula there", () => {
  const rows = [['"Ace" Bolt', "two\nlines", "=1+1", "-2", ""]];
  expect(readCells(writeCells(rows))).toEqual(rows);
  expect(writeCells(rows)).toContain("\t'=1+1\t-2\t");
});
