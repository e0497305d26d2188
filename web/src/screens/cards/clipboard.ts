/** Cells as spreadsheets copy them. That is not quite TSV: `"Ace" Smith` comes with its quotes as they are. */
const CELL = /(?:"((?:[^"]|"")*)"(?=[\t\n])|([^\t\n]*))([\t\n])/g;
const FORMULA = /^(?:[=+@]|-(?![\d.,]*$))/;

export function readCells(text: string): string[][] {
  const rows: string[][] = [[]];
  for (const [, quoted, plain, end] of text.replace(/\r\n?/g, "\n").replace(/\n?$/, "\n").matchAll(CELL)) {
    const cell = quoted?.replaceAll('""', '"') ?? plain!;
    rows.at(-1)!.push(cell.startsWith("'") && FORMULA.test(cell.slice(1)) ? cell.slice(1) : cell);
    if (end === "\n") rows.push([]);
  }
  return rows.slice(0, -1);
}

/** An apostrophe keeps a spreadsheet from taking text for a formula. */
export function writeCells(rows: string[][]): string {
  const guarded = (cell: string) => (FORMULA.test(cell) ? `'${cell}` : cell);
  const quoted = (cell: string) => (/^"|[\t\n]/.test(cell) ? `"${cell.replaceAll('"', '""')}"` : cell);
  return rows.map((row) => `${row.map(guarded).map(quoted).join("\t")}\n`).join("");
}
