"""Between offsets in a text and the editor's lines and columns."""

import re
from bisect import bisect_right

from lsprotocol import types

from superclub_dsl.base.diagnostics import RulesError, Span
from superclub_dsl.files.text import decode

_CODECS = {"utf-8": ("utf-8", 1), "utf-16": ("utf-16-le", 2), "utf-32": ("utf-32-le", 4)}
_MARK = "\ufeff"


def as_read(typed: str) -> str:
    """An editor's text as it would be read from disk, with every character in its line and column."""
    text = typed.replace("\r\n", "\n").replace("\r", "\n")
    if text.startswith(_MARK):
        return text
    try:
        return decode(text.encode("utf-8", "replace"), "")
    except RulesError:
        return text


class Page:
    """Only a newline ends a line. pygls's own documents also break at U+2028 and the like."""

    def __init__(self, text: str, encoding: str) -> None:
        self.text = text
        self._codec, self._width = _CODECS[encoding]
        self._starts = [0, *(found.end() for found in re.finditer("\n", text))]

    def line(self, number: int) -> Span:
        """A line, counted from 0, without its newline. Past the last there is only the end of the text."""
        if number >= len(self._starts):
            return len(self.text), len(self.text)
        end = self.text.find("\n", self._starts[number])
        return self._starts[number], len(self.text) if end < 0 else end

    def offset(self, position: types.Position) -> int:
        start, end = self.line(position.line)
        before = self.text[start:end].encode(self._codec, "replace")[: position.character * self._width]
        return start + len(before.decode(self._codec, "ignore"))

    def position(self, offset: int) -> types.Position:
        line = bisect_right(self._starts, offset) - 1
        before = self.text[self._starts[line] : offset].encode(self._codec, "replace")
        return types.Position(line, len(before) // self._width)

    def range(self, span: Span) -> types.Range:
        return types.Range(self.position(span[0]), self.position(span[1]))
