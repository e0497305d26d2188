"""The one style. It sets indentation, spacing and quotes, and keeps the author's line breaks."""

import re
from bisect import bisect_left

from superclub_dsl.base import Diagnostic, Location, RulesError, Source, Span
from superclub_dsl.syntax import words
from superclub_dsl.syntax.lexing.lexer import BlockToken, Token
from superclub_dsl.syntax.lexing.lines import Line
from superclub_dsl.syntax.walking import same_meaning
from superclub_dsl.syntax.whole_sources import ParsedSource, read_file

_STEP = 2
_PARTS = {"when", "where", "prefer"}
_OPERANDS = {"NAME", "NUMBER", "TEXT", "THROW", ")", "]", "true", "false", "on", "off", "none"}


def format_text(source: Source) -> str:
    """The source in the one style. Raises RulesError if it has syntax errors."""
    reading = read_file(source)
    if reading.diagnostics:
        raise RulesError(*reading.diagnostics)
    # Straightening quotes can change where a text with stray quotes or braces in it ends.
    for straighten in (True, False):
        text = _Printer(source.text, reading, straighten).print()
        if text == source.text:
            return text
        again = read_file(Source(source.file, text))
        if not again.diagnostics and same_meaning(reading.tree, again.tree):
            return text
    message = "this file can't be formatted without changing its meaning"
    raise RulesError(Diagnostic("format", message, Location(source.file), "check its quotes and indentation"))


class _Printer:
    def __init__(self, text: str, reading: ParsedSource, straighten: bool) -> None:
        self.text = text
        self.lines = reading.lines
        self.comments: list[Span] = sorted(set(reading.comments))
        self.straighten = straighten
        self.pieces: list[str] = []
        self.position = 0  # how much of the source is printed
        self.row_indent = 0

    def print(self) -> str:
        for line in self.lines:
            self._line(line, 0)
        self._comments(len(self.text), 0)
        return "".join(self.pieces) + "\n"

    def _line(self, line: Line, indent: int) -> None:
        opened: list[int] = []  # the indent of the row on which each open bracket stands
        anchors = [""]  # in each of them and outside, the word that starts the row being carried on
        for at, token in enumerate(line):
            inner = (opened[-1] if opened else indent) + _STEP if at else indent
            own = inner
            if token.kind in (")", "]"):
                own = opened.pop()
                anchors.pop()
            elif at and not opened and (token.kind == "BLOCK" or _continues_branch(line, at)):
                own = indent
                anchors = [""]
            elif at and token.indent >= 0:
                if _hangs_under(anchors[-1], line[at - 1].symbol, token.symbol):
                    own += _STEP
                else:
                    anchors[-1] = token.symbol
            self._write(
                self._spelling(token),
                token.start,
                _spaced(line, at),
                own,
                inner if token.kind in ")]" else own,
            )
            if token.kind in ("(", "["):
                opened.append(self.row_indent)
                anchors.append("")
            if isinstance(token, BlockToken):
                of_new_card = at >= 2 and line[at - 2].symbol == "new"
                self._block(token, self.row_indent if of_new_card else indent)
            self.position = token.end

    def _block(self, block: BlockToken, indent: int) -> None:
        self.position = block.start + 1
        for line in block.lines:
            self._line(line, indent + _STEP)
        self._write("}", block.end - 1, bool(block.lines), indent, indent + _STEP)

    def _write(self, piece: str, start: int, spaced: bool, indent: int, comment_indent: int) -> None:
        self._comments(start, comment_indent)
        if not self._new_row(start, indent) and spaced:
            self.pieces.append(" ")
        self.pieces.append(piece)

    def _comments(self, until: int, indent: int) -> None:
        first, last = (bisect_left(self.comments, (offset, 0)) for offset in (self.position, until))
        for start, end in self.comments[first:last]:
            if not self._new_row(start, indent):
                self.pieces.append("  ")
            self.pieces.append(self.text[start:end].rstrip())
            self.position = end

    def _new_row(self, start: int, indent: int) -> bool:
        if not self.pieces:
            return True
        breaks = self.text.count("\n", self.position, start)
        if breaks:
            self.pieces.append("\n" * min(breaks, 2) + " " * indent)
            self.row_indent = indent
        return breaks > 0

    def _spelling(self, token: Token) -> str:
        if token.kind != "TEXT" or not self.straighten:
            return token.text
        inside = token.text[1:-1]
        if token.text[0] != '"':
            inside = re.sub(r'\\.|\{[^{}]*\}|"', lambda part: '\\"' if part[0] == '"' else part[0], inside)
        return f'"{inside}"'


def _hangs_under(anchor: str, last: str, first: str) -> bool:
    """Whether a row carries on a part such as `when …` or `else …`, rather than starting the next part."""
    if first in ("then", "else"):
        return anchor in _PARTS
    return anchor in _PARTS | {"if", "then", "else"} and bool({first, last} & words.OPERATORS)


def _continues_branch(line: Line, at: int) -> bool:
    return line[at].symbol == "else" and line[at - 1].kind == "BLOCK"


def _spaced(line: Line, at: int) -> bool:
    """Whether a space goes before this token, when it doesn't start a row."""
    if at == 0:
        return True
    token, before = line[at].symbol, line[at - 1].symbol
    if before == "..":
        return line[at].text.startswith(".")
    if token in (",", ":", ".", "..", ")", "]") or before in ("(", "[", "."):
        return False
    if token in ("(", "[") and before in _OPERANDS:
        return line[0].symbol == "cards"  # the codes of a column
    is_sign = before == "-" and (at < 2 or line[at - 2].symbol not in _OPERANDS)
    return not is_sign or token == "-"
