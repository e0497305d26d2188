"""Text to tokens. Pasted characters are understood, and other languages' habits get a hint."""

from __future__ import annotations

import re
from sys import intern
from typing import Any

from superclub_dsl.base import Span, limits
from superclub_dsl.syntax.lexing.quotes import QUOTES, Quotes
from superclub_dsl.syntax.report import GiveUp, SyntaxReport

_INVISIBLE = "\u00ad\u200b\u200c\u200d\u200e\u200f\u2060\ufeff"
_WITHOUT_INVISIBLE = dict.fromkeys(map(ord, _INVISIBLE))
_TOKEN = re.compile(
    r"[ \t]*+(?:(?P<NAME>[A-Za-z_][A-Za-z0-9_]*+(?![^\x00-\x7f]))"
    r"|(?P<MARK>[(){}\[\],:]|->|\.\.(?!\.)|\.(?![.0-9])|[=!<>+*-]=(?!=)|/=|/(?![/*])"
    r"|(?!--[ \t]*+(?:[\n}#]|$))[=<>+*%-](?![=<>+*]))"
    r"|(?P<NEWLINE>\n)"
    r'|(?P<TEXT>"[^"\\{\n]*+")'
    r"|(?P<NUMBER>(?:[0-9]++(?:\.[0-9]++)?+|\.[0-9]++)(?!\w))"
    r"|(?P<COMMENT>#[^\n]*+)"
    r"|(?P<OTHER>.))"
)
_DEPTHS = {"(": 1, "[": 1, "{": 1, ")": -1, "]": -1, "}": -1}
_DASHES = "−–—‐‑‒"
_PASTED = {"≤": "<=", "≥": ">=", "≠": "!=", "×": "*", "÷": "/", "→": "->"}
_FOREIGN = {
    "&&": "and",
    "&": "and",
    "||": "or",
    "|": "or",
    "===": "==",
    "!==": "!=",
    "<>": "!=",
    "=/=": "!=",
    "=>": ">=",
    "=<": "<=",
    "!": "not",
    "...": "..",
    "…": "..",
}
_NO_SUCH = {
    "++": "to add one, write `+= 1`",
    "--": "to take one away, write `-= 1`",
    "**": "there are no powers; multiply instead, as in `x * x`",
    "^": "there are no powers; multiply instead, as in `x * x`",
    "=+": "write `+=` to add, or `=` alone",
    "%=": "write it out, as in `x = x % 2`",
    "! ": "write `!=` to compare, or `not` before a condition",
    "?": "to pick between two things, write `if … then … else …`",
    "\\": "to carry on a line, end it with an operator or put brackets round it",
}
DICE = r"([0-9]*)[dD]([0-9]+)"


class Token:
    """`kind` is NAME, NUMBER, THROW (`2d6`), TEXT, BLOCK, BAD (a reported mistake), or the mark itself."""

    __slots__ = ("end", "indent", "kind", "start", "symbol", "text")

    def __init__(self, kind: str, text: str, start: int, end: int, indent: int = -1) -> None:
        self.kind = kind
        self.symbol = kind  # what the parser took it for: a keyword's is its spelling
        self.text = text
        self.start = start
        self.end = end
        self.indent = indent  # -1 unless it is the first on its line

    @property
    def span(self) -> Span:
        return self.start, self.end


class BlockToken(Token):
    """A whole `{ … }`."""

    __slots__ = ("built", "lines")

    def __init__(self, opener: Token) -> None:
        super().__init__("BLOCK", "{", opener.start, opener.end, opener.indent)
        self.lines: list[list[Token]] = []
        self.built: list[Any] | None = None


class Lexer:
    def __init__(self, report: SyntaxReport) -> None:
        self.report = report
        self.text = report.source.text
        self.quotes = Quotes(report)
        self.comments: list[Span] = []

    def tokens(self, position: int, stop: int) -> list[Token]:
        text, match_at = self.text, _TOKEN.match
        tokens: list[Token] = []
        line_start: int | None = position
        depth = 0  # checked here too, so that a flood of brackets is refused before it is all read
        commas = squares = 0  # likewise an endless list, with the lists inside it
        while match := match_at(text, position, stop):
            kind = match.lastgroup or ""
            start, position = match.span(kind)
            spelling = match[kind]
            if kind == "MARK":
                kind = spelling
                depth += _DEPTHS.get(kind, 0)
                if depth > limits.NESTING:
                    self.report.too_deep((start, position))
                    raise GiveUp
                if kind in "[]":
                    squares += _DEPTHS[kind]
                elif kind == ",":
                    commas += 1
                    if commas > limits.LIST_LENGTH:
                        message = f"this list is past the limit of {limits.LIST_LENGTH:,} items"
                        self.report.add((start, position), message, code="limit")
                        raise GiveUp
            elif kind == "NEWLINE":
                commas = commas if squares > 0 else 0
                line_start = position
                continue
            elif kind == "COMMENT":
                self.comments.append((start, position))
                continue
            elif kind == "OTHER":
                kind, spelling, position = self._unusual(start, stop, line_start is None)
                if not kind:
                    continue
            token = Token(kind, intern(spelling), start, position)
            if line_start is not None:
                token.indent = len(text[line_start:start].expandtabs(4).lstrip(_INVISIBLE))
                line_start = None
            tokens.append(token)
        return tokens

    def _unusual(self, start: int, stop: int, inside_line: bool) -> tuple[str, str, int]:
        """The kind, spelling and end of what stands here. No kind means that it counts as space."""
        text, first = self.text, self.text[start]
        if first.isspace() or first in _INVISIBLE:
            return "", "", start + 1
        if first in QUOTES:
            end = self.quotes.end_of(start, stop)
            return ("TEXT", text[start:end], end) if end else self._unclosed_text(start, stop)
        if first.isalnum() or (first in "_." and not text.startswith("..", start)):
            return self._word(start, stop)
        if first in _DASHES:
            mark = "-" + text[start + 1] if text.startswith(("=", ">"), start + 1, stop) else "-"
            return mark, mark, start + len(mark)
        if first in _PASTED:
            return _PASTED[first], _PASTED[first], start + 1
        if text.startswith(("//", "/*"), start):
            return self._foreign_comment(start, stop, inside_line)
        return self._foreign_mark(start, stop)

    def _word(self, start: int, stop: int) -> tuple[str, str, int]:
        from unicodedata import category, normalize

        text, end = self.text, start + 1
        while end < stop and (
            text[end].isalnum() or text[end] in "_" + _INVISIBLE or category(text[end])[0] == "M"
        ):
            end += 1
        word = normalize("NFC", text[start:end].translate(_WITHOUT_INVISIBLE))
        if re.fullmatch(DICE, word) and word[0].isdigit():
            return "THROW", word, end
        if word[0].isalpha() or word[0] == "_":
            return "NAME", word, end
        shown = shorten(word)
        if re.fullmatch(r"[0-9]+(_[0-9]+)+|[0-9]+[eE][0-9]+", word):
            help = "write a number in plain digits, such as `1000`"
        elif parts := re.fullmatch(r"(\.?[0-9]+)(\D.*)", shown):
            help = f"a name can't start with a digit; is a space or `*` missing after `{parts[1]}`?"
        else:
            help = "write a number in plain digits, such as `0.5`"
        self.report.add((start, end), f"`{shown}` is neither a number nor a name", help)
        return "BAD", word, end

    def _line_end(self, start: int, stop: int) -> int:
        end = self.text.find("\n", start, stop)
        return stop if end < 0 else end

    def _unclosed_text(self, start: int, stop: int) -> tuple[str, str, int]:
        text, end = self.text, self._line_end(start, stop)
        rest = re.compile(r'(?:\n[^"\n{}=]*+){1,5}(?<![\s(\[])"(?=[\s)]|$)(?![^"\n]*")').match(
            text, end, stop
        )
        if rest:
            help = "keep it on one line; `\\n` starts a new line in what is shown"
            self.report.add((start, start + 1), "this text runs past the end of its line", help)
            return "BAD", '"', rest.end()
        if text[start - 1 : start].isalnum() or text[start - 1 : start] in (".", "!", "?"):
            self.report.unpaired((start, start + 1), "this text has no opening quote", 'start it with `"`')
            return "BAD", '"', start + 1
        self.report.unpaired(
            (start, start + 1), "this text is never closed", 'end it with `"` on the same line'
        )
        line = text[start:end].rstrip()
        return "BAD", '"', start + len(line) - 1 if line.endswith("{") else end

    def _foreign_comment(self, start: int, stop: int, inside_line: bool) -> tuple[str, str, int]:
        text, span = self.text, (start, start + 2)
        mark = text[start : start + 2]
        if inside_line and re.compile(r"// ?[0-9(]").match(text, start):
            self.report.add(span, "`//` doesn't divide", "to divide and round down, write `floor(a / b)`")
            return "/", "/", start + 2
        self.report.add(span, f"`{mark}` doesn't start a comment", "start each line of a comment with `#`")
        closer = text.find("*/", start + 2, stop) if mark == "/*" else -1
        return "", "", closer + 2 if closer >= 0 else self._line_end(start, stop)

    def _foreign_mark(self, start: int, stop: int) -> tuple[str, str, int]:
        text, add = self.text, self.report.add
        if quoted := re.compile(r"['‘’‚`][^'‘’`\n]*['‘’`]").match(text, start, stop):
            add(quoted.span(), "text goes between double quotes", f'write `"{shorten(quoted[0][1:-1])}"`')
            return "BAD", '"', quoted.end()
        for end in range(min(start + 3, stop), start, -1):
            mark = text[start:end]
            if mark in _FOREIGN:
                ours = _FOREIGN[mark]
                add((start, end), f"`{mark}` isn't part of the language", f"write `{ours}`")
                return "NAME" if ours.isalpha() else ours, ours, end
            if mark in _NO_SUCH:
                add((start, end), f"`{mark.strip()}` isn't part of the language", _NO_SUCH[mark])
                return "BAD", mark, end
        if mark == ";":
            add(
                (start, end),
                "`;` isn't part of the language",
                "leave it out, and give each step its own line",
            )
        if mark in ";=<>+*%-":
            return mark, mark, end
        from unicodedata import name

        shown = f"`{mark}`" if mark.isprintable() else f"the character U+{ord(mark):04X}"
        called = "" if mark.isascii() or not name(mark, "") else f" ({name(mark).lower()})"
        while text.startswith(mark, end, stop):
            end += 1
        add(
            (start, end),
            f"{shown}{called} has no meaning here",
            "remove it, or put it in quotes if it is text",
        )
        return "BAD", mark, end


def shorten(text: str) -> str:
    return text if len(text) <= 40 else text[:39] + "…"
