"""Where quoted text, and each `{…}` inside it, ends."""

import re

from superclub_dsl.base import limits
from superclub_dsl.syntax.report import GiveUp, SyntaxReport

CURLY = "“”„‟«»"
QUOTES = '"' + CURLY

_SPECIAL = re.compile(rf"\\.|[{QUOTES}{{}}\n]")
_RETRIES = 6


class Quotes:
    def __init__(self, report: SyntaxReport) -> None:
        self.report = report
        self.text = report.source.text
        self.ends: dict[int, int] = {}  # just past the partner of each opening quote or brace
        self._line_end = -1
        self._failures = 0

    def end_of(self, start: int, stop: int) -> int | None:
        """The end of the text that opens at `start`; none if its line never closes it."""
        if start in self.ends:
            return self.ends[start]
        if start > self._line_end:
            self._failures = 0
        # A failed reading has gone through the whole line, so a line gets only a few of them.
        if self._failures < _RETRIES:
            for with_braces in (True, False):
                if end := self._scan(start, stop, with_braces, mixed=False):
                    return end
            self._failures += 1
        return self._scan(start, stop, with_braces=False, mixed=True)

    def _scan(self, start: int, stop: int, with_braces: bool, mixed: bool) -> int | None:
        text, opened, ends = self.text, [start], {}
        for match in _SPECIAL.finditer(text, start + 1, stop):
            mark, opener = match[0], text[opened[-1]]
            if mark == "\n":
                stop = match.start()
                break
            if opener == "{":
                opens, closes = mark == "{" or mark in QUOTES, mark == "}"
            else:
                opens = with_braces and mark == "{"
                closes = mark in QUOTES and (mixed or (mark == '"') == (opener == '"'))
            if opens:
                opened.append(match.start())
                if len(opened) > 2 * limits.NESTING + 1:  # each level is a quote and a brace
                    self.report.too_deep(match.span())
                    raise GiveUp
            elif closes:
                ends[opened.pop()] = match.end()
                if not opened:
                    self.ends.update(ends)
                    return match.end()
        self._line_end = stop
        self._failures += 1
        return None
