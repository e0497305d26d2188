"""The place where a line stopped making sense, and what could have stood there."""

from superclub_dsl.base import Span
from superclub_dsl.syntax.grammar import END, Tables
from superclub_dsl.syntax.lexing.lexer import Token, shorten
from superclub_dsl.syntax.lexing.lines import Line

Explanation = tuple[Span, str, str | None]
"""The place, the message and the help."""


class ErrorContext:
    def __init__(self, tables: Tables, start: str, line: Line, at: int) -> None:
        self.start = start
        self.line = line
        self.at = at
        self.token = self.near(0)
        self.before = self.near(-1)
        self.after = self.near(1)
        self.lead = line[0].symbol if at else line[0].text
        states = [tables.starts[start][0]]
        for token in line[:at]:
            tables.feed(states, token.symbol)
        # LALR merges look-aheads, so only a trial tells which of them really fit.
        self.expected = {s for s in tables.actions[states[-1]] if tables.takes(states, [s])}
        self.wants_operand = {"NUMBER", "("} <= self.expected
        self.after_operand = "*" in self.expected

    def near(self, offset: int) -> Token:
        if 0 <= self.at + offset < len(self.line):
            return self.line[self.at + offset]
        return Token(END, "", self.line[-1].end, self.line[-1].end + 1)

    @property
    def span(self) -> Span:
        start, end = self.token.span
        return (start, start + 1) if self.token.kind == "BLOCK" else (start, end)

    @property
    def found(self) -> str:
        return "some text" if self.token.kind == "TEXT" else f"`{shorten(self.token.text)}`"

    def has(self, word: str) -> bool:
        """Whether the line has this keyword before the spot."""
        return any(token.symbol == word for token in self.line[: self.at])
