/** Each edit gives a new grid, and shares the rows that it leaves alone. */
import { fold } from "../../ui/inputs";
import type { Grid, Place } from "./protocol";

export interface Area {
  top: number;
  left: number;
  bottom: number;
  right: number;
}

export const areaOf = (a: Place, b: Place): Area => ({
  top: Math.min(a.row, b.row),
  left: Math.min(a.column, b.column),
  bottom: Math.max(a.row, b.row),
  right: Math.max(a.column, b.column),
});

const origins = new WeakMap<string[], string[]>();

/** The same for a row and all its edited forms, so that its problems follow it. */
export const originOf = (row: string[]): string[] => origins.get(row) ?? row;

function edited(row: string[], cells: string[]): string[] {
  origins.set(cells, originOf(row));
  return cells;
}

export const blankRow = (grid: Grid): string[] => grid.headings.map(() => "");

/** Rows are added as needed. A cell that is `undefined` is left alone. */
export function withCells(grid: Grid, at: Place, block: (string | undefined)[][]): Grid {
  const rows = [...grid.rows];
  let changed = false;
  block.forEach((cells, down) => {
    const row = rows[at.row + down] ?? blankRow(grid);
    const next = row.map((text, column) => cells[column - at.column] ?? text);
    if (next.every((text, column) => text === row[column])) return;
    while (rows.length < at.row + down) rows.push(blankRow(grid));
    rows[at.row + down] = edited(row, next);
    changed = true;
  });
  return changed ? { ...grid, rows } : grid;
}

export const cellsIn = (grid: Grid, area: Area): string[][] =>
  grid.rows.slice(Math.max(area.top, 0), area.bottom + 1).map((row) => row.slice(area.left, area.right + 1));

export const filled = (grid: Grid, area: Area, text: (across: number) => string): Grid =>
  withCells(
    grid,
    { row: Math.max(area.top, 0), column: area.left },
    cellsIn(grid, area).map((row) => row.map((_, at) => text(at))),
  );

export const withRows = (grid: Grid, at: number, removed: number, added: string[][] = []): Grid => ({
  ...grid,
  rows: [...grid.rows.slice(0, at), ...added, ...grid.rows.slice(at + removed)],
});

export const withColumn = (grid: Grid, heading: string): Grid => ({
  headings: [...grid.headings, heading],
  rows: grid.rows.map((row) => edited(row, [...row, ""])),
});

export const withoutColumn = (grid: Grid, at: number): Grid => ({
  headings: grid.headings.toSpliced(at, 1),
  rows: grid.rows.map((row) => edited(row, row.toSpliced(at, 1))),
});

/** A block that starts with headings goes under those headings. No cell is dropped: columns are added. */
export function pasted(
  grid: Grid,
  at: Place,
  block: string[][],
  columnOf: (heading: string) => number | "new" | undefined,
) {
  const first = block[0]!;
  const known = first.filter((each) => fold(each) && columnOf(each) !== undefined).length;
  const hasHeadings = block.length > 1 && (at.row < 0 || known >= Math.max(2, first.length / 3));
  const width = block.reduce((most, row) => Math.max(most, row.length), 0);
  const columns: number[] = [];
  for (let across = 0; across < width; across++) {
    const heading = (hasHeadings && first[across]) || "";
    const column = hasHeadings ? heading && columnOf(heading) : at.column + across;
    if (typeof column === "number" && column < grid.headings.length && !columns.includes(column)) columns.push(column);
    else if (heading || block.some((row) => row[across])) {
      columns.push(grid.headings.length);
      grid = withColumn(grid, heading || `Column ${grid.headings.length + 1}`);
    } else columns.push(-1);
  }
  const rows = block
    .slice(hasHeadings ? 1 : 0)
    .map((cells) => grid.headings.map((_, column) => cells[columns.indexOf(column)]));
  // Whole cards, pasted on the headings, are added to those that are there.
  const top = at.row < 0 ? grid.rows.length : at.row;
  const used = columns.filter((each) => each >= 0);
  const area = {
    top,
    bottom: top + rows.length - 1,
    left: Math.min(at.column, ...used),
    right: Math.max(at.column, ...used),
  };
  return { grid: withCells(grid, { row: top, column: 0 }, rows), area, hasHeadings };
}
