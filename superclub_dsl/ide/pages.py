"""A text as the checker reads it, and the span that a location means in it."""

import re
from functools import lru_cache

from superclub_dsl.base import Location, RulesError, Span
from superclub_dsl.files import SHEET_SUFFIXES, cell_spans, decode

_MARK = "\ufeff"
_cell_spans = lru_cache(maxsize=4)(cell_spans)


def as_read(typed: str) -> str:
    """An editor's text as it would be read from disk, with every character in its place."""
    text = typed.replace("\r\n", "\n").replace("\r", "\n")
    if text.startswith(_MARK):
        return text
    try:
        read = decode(text.encode("utf-8", "replace"), "")
    except RulesError:
        return text
    lines = zip(read.split("\n"), text.split("\n"), strict=False)
    return "\n".join(line.ljust(len(written)) for line, written in lines)


class Page:
    """Only a newline ends a line, not U+2028 and the like."""

    def __init__(self, text: str) -> None:
        self.text = text
        self.starts = [0, *(found.end() for found in re.finditer("\n", text))]

    def line(self, number: int) -> Span:
        """A line, counted from 0, without its newline. Past the last there is only the end of the text."""
        if number >= len(self.starts):
            return len(self.text), len(self.text)
        end = self.text.find("\n", self.starts[number])
        return self.starts[number], len(self.text) if end < 0 else end

    def span_of(self, where: Location, columns: frozenset[str] | None = None) -> Span:
        """A card list needs the `columns` that it was read with, as they decide a sheet's separator."""
        if where.line is None:
            return 0, 0
        if columns is not None and where.file.lower().endswith(SHEET_SUFFIXES):
            rows = _cell_spans(self.text, columns)
            row = rows[min(where.line, len(rows)) - 1]
            in_row = where.column is not None and where.column <= len(row)
            return row[(where.column or 1) - 1] if in_row else (row[0][0], row[-1][1])
        start, end = self.line(where.line - 1)
        if where.column is None:
            return start, end
        # A card list is read without its byte-order mark.
        start += where.column - 1 + (columns is not None and self.text.startswith(_MARK, start))
        return min(start, end), min(start + where.length, end)
