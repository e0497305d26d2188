"""CSV and its kin. A cell that is not edited keeps the very characters that it had."""

import re
from collections.abc import Iterator

from superclub_dsl import files
from superclub_dsl.base import Location, limits
from superclub_dsl.cards.formats.grid import CardGrid, StoredText, Written, shown, squared
from superclub_dsl.files import NUMBER, cell_spans, guard, layout

_QUOTED = re.compile(r' *"((?:[^"]|"")*+)" *')


class SeparatedList(StoredText):
    def __init__(self, file: str, data: bytes, columns: frozenset[str], sheet: str | None) -> None:
        super().__init__(file, data, columns, sheet)
        spans = cell_spans(self.text, columns)
        written = [[self.text[start:end] for start, end in row] for row in spans]
        width = max(map(len, written))
        if width > files.COLUMNS or width * min(len(spans), limits.CARDS) > files.CELLS * 2:
            raise files.too_many_cells(Location(file))
        texts = {cell: _text(cell) for row in written for cell in row}
        rows = [[texts[cell] for cell in row] for row in written]
        filled = [(number, row) for number, row in enumerate(rows) if any(row)]
        if len(filled) > limits.CARDS * 2:
            raise files.too_many_cards(Location(file))
        top = filled[files.find_header(filled, columns).position][0] if filled else 0
        self.grid, self.first_row = squared(rows[top], rows[top + 1 :]), top + 2
        self._above, self._written = self.text[: spans[top][0][0]], written[top:]
        start, self._separator = layout(self.text, columns)
        # One column shows no separator, so the name decides which a second column gets.
        self._has_separator = bool(start) or width > 1 or not file.lower().endswith(".csv")

    def writings(self, grid: CardGrid) -> Iterator[Written]:
        origins, before = self.origins(grid), [self.grid.headings, *self.grid.rows]
        separator = self._separator if self._has_separator else ","
        same_columns = origins.columns == list(range(len(before[0])))
        lines = []
        for row, old in zip([grid.headings, *grid.rows], [-1, *origins.rows], strict=True):
            written = [] if old is None or not self._has_separator else self._written[old + 1]
            was = before[(old or 0) + 1] if written else []
            if not (same_columns and row == was):
                written = [
                    written[at]
                    if at is not None and at < len(written) and was[at] == text
                    else _cell(text, separator)
                    for text, at in zip(row, origins.columns, strict=True)
                ]
            lines.append(separator.join(written) + "\n")
        # Excel takes a file for UTF-8 only if it starts with a byte-order mark.
        yield self.encoded(self._above + "".join(lines), mark=True)


def _text(written: str) -> str:
    quoted = _QUOTED.fullmatch(written)
    return shown(quoted[1].replace('""', '"') if quoted else written.lstrip(" "))


def _cell(text: str, separator: str) -> str:
    if not (NUMBER.fullmatch(text) or text.startswith(("# ", "'# "))):
        text = guard(text)
    # A spreadsheet set up for another separator would find a formula in an unquoted `a;=1+1`.
    if separator in text or re.search(r'["\n]|[,;\t]\s*[-=+@]', text):
        return '"' + text.replace('"', '""') + '"'
    return text
