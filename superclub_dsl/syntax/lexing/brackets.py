"""Pairing brackets. Where they don't pair, the indentation tells which one is at fault."""

from superclub_dsl.base import limits
from superclub_dsl.syntax import words
from superclub_dsl.syntax.lexing.lexer import Token
from superclub_dsl.syntax.report import GiveUp, SyntaxReport

CLOSER = {"(": ")", "[": "]", "{": "}"}
OPENER = {closer: opener for opener, closer in CLOSER.items()}
_LOOK_BACK = 2_000


def balance(tokens: list[Token], report: SyntaxReport) -> list[Token]:
    """The tokens, mended so that every bracket has its partner."""
    if _paired(tokens):
        return tokens
    cuts = [at for at, token in enumerate(tokens) if at and token.indent == 0 and _declares(tokens, at)]
    mended: list[Token] = []
    for start, stop in zip([0, *cuts], [*cuts, len(tokens)], strict=True):
        part = tokens[start:stop]
        mended += part if _paired(part) else _Mender(part, report).mend()
    return mended


def _paired(tokens: list[Token]) -> bool:
    awaited: list[str] = []
    holds_declarations = False
    for at, token in enumerate(tokens):
        kind = token.kind
        if token.indent >= 0 and not awaited and kind != "{":
            holds_declarations = token.text == "for"
        elif token.indent == 0 and not holds_declarations and _declares(tokens, at):
            return False  # even if a stray bracket further down evens the count
        if kind in CLOSER:
            awaited.append(CLOSER[kind])
        elif kind in OPENER and (not awaited or awaited.pop() != kind):
            return False
    return not awaited


def _declares(tokens: list[Token], at: int) -> bool:
    first, second, third = [*tokens[at : at + 3], tokens[at], tokens[at]][:3]
    if first.kind != "NAME" or second.kind not in ("NAME", "TEXT") or second.indent >= 0:
        return False
    if second.text in words.AFTER_AN_OPERAND:
        return False
    if first.text == "for":
        return third.text != "in"
    return first.text in words.DECLARATIONS or (first.text[0].isupper() and third.kind in ("{", "TEXT"))


class _Mender:
    def __init__(self, tokens: list[Token], report: SyntaxReport) -> None:
        self.tokens = tokens
        self.report = report
        self.mended: list[Token] = []
        self.opened: list[tuple[Token, int]] = []  # each with the indent of the line that it belongs to
        self.indent = 0
        kinds = [token.kind for token in tokens]
        self.spare = {closer: kinds.count(closer) - kinds.count(opener) for closer, opener in OPENER.items()}
        self.row_start = 0
        self.indented = any(token.indent > 0 for token in tokens)
        self.excused: set[Token] = set()  # an unclosed text may have swallowed their partners

    def mend(self) -> list[Token]:
        after_bad_text = False
        for at, token in enumerate(self.tokens):
            if token.indent >= 0:
                self._start_line(at)
                self.row_start, after_bad_text = token.start, False
            if token.kind in OPENER:
                self._close(token, after_bad_text)
                continue
            if token.kind in CLOSER:
                self.opened.append((token, self.indent))
                if len(self.opened) > limits.NESTING:
                    self.report.too_deep(token.span)
                    raise GiveUp
            elif token.kind == "BAD" and token.text == '"':
                after_bad_text = True
                self.excused.update(
                    opener
                    for opener, _ in self.opened
                    if opener.start >= self.row_start or opener.kind != "{"
                )
            self.mended.append(token)
        while self.opened:
            self._abandon()
        return self.mended

    def _start_line(self, at: int) -> None:
        token = self.tokens[at]
        carries_on = token.text in words.CONTINUERS or token.kind in words.OPERATORS or token.kind == "{"
        while self.opened:
            opener, indent = self.opened[-1]
            if token.kind in OPENER:
                left = token.kind == "}" and token.indent < indent and self.spare["}"] < 0
            elif opener.kind == "{":
                ends_block = self.spare["}"] < 0 and (self.indented or opener in self.excused)
                left = ends_block and token.indent <= indent and (not carries_on or token.text == "else")
            else:
                left = token.indent <= indent and not carries_on and self.mended[-1].kind != ","
            if not left:
                break
            self._abandon()
        in_brackets = self.opened and self.opened[-1][0].kind != "{"
        if not in_brackets and not (carries_on and token.indent > self.indent):
            self.indent = token.indent

    def _close(self, closer: Token, excused: bool) -> None:
        wanted = OPENER[closer.kind]
        while self.opened and self.opened[-1][0].kind != wanted:
            inner = CLOSER[self.opened[-1][0].kind]
            if self.spare[closer.kind] > 0:
                if self.spare[inner] < 0:
                    return self._mismatch(closer)
                break
            if all(opener.kind != wanted for opener, _ in self.opened):
                break
            self._abandon()
        if not self.opened or self.opened[-1][0].kind != wanted or self._is_surplus_brace(closer):
            return self._stray(closer, excused)
        self.indent = self.opened.pop()[1]
        return self.mended.append(closer)

    def _is_surplus_brace(self, closer: Token) -> bool:
        """With a `}` too many, it is the one that neither lines up with its `{` nor shares its row."""
        opener, indent = self.opened[-1]
        if closer.kind != "}" or self.spare["}"] <= 0:
            return False
        return closer.indent > indent if closer.indent >= 0 else opener.start < self.row_start

    def _mismatch(self, closer: Token) -> None:
        opener, _ = self.opened.pop()
        right = CLOSER[opener.kind]
        self.spare[right] += 1
        self.spare[closer.kind] -= 1
        message = f"this `{opener.kind}` is closed by `{closer.kind}`"
        self.report.unpaired(opener.span, message, f"close it with `{right}`")
        self.mended.append(Token(right, right, closer.start, closer.end))
        if right != "}":
            self.mended.append(Token("BAD", "", closer.end, closer.end))

    def _abandon(self) -> None:
        opener, _ = self.opened.pop()
        right, end = CLOSER[opener.kind], self.mended[-1].end
        self.spare[right] += 1
        if opener not in self.excused:
            place = "where its lines end" if right == "}" else "where it ends"
            self.report.unpaired(
                opener.span, f"this `{opener.kind}` is never closed", f"add `{right}` {place}"
            )
        if right != "}":
            self.mended.append(Token("BAD", "", end, end))
        self.mended.append(Token(right, right, end, end))

    def _stray(self, closer: Token, excused: bool) -> None:
        self.spare[closer.kind] -= 1
        if closer.kind == "}" and self._open_block(closer):
            return
        if not excused:
            message = f"this `{closer.kind}` has nothing to close"
            self.report.unpaired(
                closer.span, message, f"remove it, or add the `{OPENER[closer.kind]}` before it"
            )
        if closer.kind != "}" or (closer.indent < 0 and self.mended and self.mended[-1].kind != "}"):
            self.mended.append(Token("BAD", "", closer.start, closer.end, closer.indent))

    def _open_block(self, closer: Token) -> bool:
        """Supply the `{` of a line that has indented lines under it, down to this `}`."""
        body, depth = None, 0
        for at in reversed(range(max(0, len(self.mended) - _LOOK_BACK), len(self.mended))):
            token = self.mended[at]
            depth += (token.kind in OPENER) - (token.kind in CLOSER)
            if closer.indent < 0 or depth < 0:
                return False
            if token.indent > closer.indent:
                if depth == 0 and token.text not in words.CONTINUERS:
                    body = at
            elif token.indent >= 0:
                break
        else:
            return False
        if body is None or token.indent != closer.indent or self.mended[body - 1].kind == "{":
            return False
        last = self.mended[body - 1]
        if last.kind != "BAD":
            self.report.add((last.end, last.end + 1), "a `{` is missing here", "end this line with `{`")
        self.mended.insert(body, Token("{", "{", last.end, last.end))
        self.mended.append(closer)
        return True
