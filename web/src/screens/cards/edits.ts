/** Each edit gives a new grid, and shares the rows that it leaves alone. */
import { fold } from "../../ui/inputs";
import type { CardGrid, FormulaResult, GridPlace } from "../../protocol/generated/cards";

const TITLE_ROWS = 3;

export interface Area {
  top: number;
  left: number;
  bottom: number;
  right: number;
}

export const areaOf = (a: GridPlace, b: GridPlace): Area => ({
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

export const blankRow = (grid: CardGrid): string[] => grid.headings.map(() => "");

/** Rows are added as needed. A cell that is `undefined` is left alone. */
export function withCells(grid: CardGrid, at: GridPlace, block: (string | undefined)[][]): CardGrid {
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

export const cellsIn = (grid: CardGrid, area: Area): string[][] =>
  grid.rows.slice(Math.max(area.top, 0), area.bottom + 1).map((row) => row.slice(area.left, area.right + 1));

export const filled = (grid: CardGrid, area: Area, text: (across: number) => string): CardGrid =>
  withCells(
    grid,
    { row: Math.max(area.top, 0), column: area.left },
    cellsIn(grid, area).map((row) => row.map((_, at) => text(at))),
  );

export const withRows = (grid: CardGrid, at: number, removed: number, added: string[][] = []): CardGrid => ({
  ...grid,
  rows: [...grid.rows.slice(0, at), ...added, ...grid.rows.slice(at + removed)],
});

export const withColumn = (grid: CardGrid, heading: string): CardGrid => ({
  headings: [...grid.headings, heading],
  rows: grid.rows.map((row) => edited(row, [...row, ""])),
});

export const withoutColumn = (grid: CardGrid, at: number): CardGrid => ({
  headings: grid.headings.toSpliced(at, 1),
  rows: grid.rows.map((row) => edited(row, row.toSpliced(at, 1))),
});

/** A workbook's new results for the grid that was `sent`, in cells that have not been typed in since. */
export function withResults(grid: CardGrid, sent: CardGrid, results: FormulaResult[]): CardGrid {
  if (!results.length) return grid;
  const rows = [...grid.rows];
  const places = new Map(rows.map((row, at) => [originOf(row), at]));
  for (const { cell, text } of results) {
    const [was, heading] = [sent.rows[cell.row] ?? [], sent.headings[cell.column]!];
    const column = grid.headings[cell.column] === heading ? cell.column : grid.headings.indexOf(heading);
    const at = places.get(originOf(was)) ?? -1;
    const row = rows[at];
    if (row && column >= 0 && row[column] === was[cell.column]) rows[at] = edited(row, row.with(column, text));
  }
  return { ...grid, rows };
}

type ColumnOf = (heading: string) => number | "new" | undefined;

/** Which row of a block holds headings, perhaps under a title; -1 if none does. */
function headingRow(block: string[][], columnOf: ColumnOf, expected: boolean): number {
  for (const [at, row] of block.slice(0, TITLE_ROWS + 1).entries()) {
    const texts = row.filter((each) => fold(each));
    const known = texts.filter((each) => columnOf(each) !== undefined);
    const isPlain = known.length > 1 || known.some((each) => fold(each) === "name");
    const isOnlyColumn = known.length > 0 && row.length === 1 && at === 0;
    const hasNumbers = texts.some((each) => /^[-+]?[\d.,]+$/.test(each));
    if (known.length * 2 > texts.length && known.length > 1) return at;
    if (!hasNumbers && (isPlain || isOnlyColumn || (expected && texts.length > 1))) return at;
    if (texts.length > 1 || row.length === 1) break;
  }
  return -1;
}

/** A block with headings is added as new cards, wherever the cursor is. No cell is dropped: columns are added. */
export function pasted(grid: CardGrid, at: GridPlace, copied: string[][], columnOf: ColumnOf) {
  const start = headingRow(copied, columnOf, at.row < 0);
  const hasHeadings = start >= 0;
  const block = hasHeadings ? copied.slice(start).filter((row) => row.some(Boolean)) : copied;
  const first = block[0]!;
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
  const top = hasHeadings || at.row < 0 ? grid.rows.findLastIndex((row) => row.some(Boolean)) + 1 : at.row;
  const used = columns.filter((each) => each >= 0);
  const area = {
    top,
    bottom: top + rows.length - 1,
    left: Math.min(hasHeadings ? Infinity : at.column, ...used),
    right: Math.max(hasHeadings ? 0 : at.column, ...used),
  };
  return { grid: withCells(grid, { row: top, column: 0 }, rows), area, hasHeadings };
}
