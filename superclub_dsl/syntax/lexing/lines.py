"""The post-lexer: the newline rule gathers tokens into logical lines, and braces into blocks."""

from superclub_dsl.base import limits
from superclub_dsl.syntax import words
from superclub_dsl.syntax.lexing.brackets import CLOSER, OPENER, balance
from superclub_dsl.syntax.lexing.lexer import BlockToken, Token
from superclub_dsl.syntax.report import GiveUp, SyntaxReport

Line = list[Token]

_JOINING = words.OPERATORS | words.ASSIGNMENTS | words.CONTINUERS | {"in", "->"}
_NEVER_FIRST = _JOINING | {"{", ".", ",", ":", "elif"}
NEVER_LAST = _JOINING | {"not", "if"}
_AFTER_A_NAME = words.ASSIGNMENTS | words.CHOICES | {".", ":", ","}
_TAKES_FOR = words.HEADERS | {"trait", "example", "effect", "gap", "phrase"}


def gather(tokens: list[Token], report: SyntaxReport) -> list[Line]:
    tokens = balance(tokens, report)
    lines: list[Line] = []
    line: Line = []
    enclosing: list[tuple[list[Line], Line, int]] = []
    brackets = depth = 0  # round and square ones open in this block; all that are open
    for at, token in enumerate(tokens):
        kind = token.kind
        if token.indent >= 0 and line and not brackets and not _carries_on(line, tokens, at):
            line = []
        if kind in OPENER:
            depth -= 1
            if kind == "}":
                lines, line, brackets = enclosing.pop()
                line[-1].end = token.end
                continue
            brackets -= 1
        elif kind == ";":
            line = line if brackets else []
            continue
        if not line:
            lines.append(line)
        if kind in CLOSER:
            depth += 1
            if depth > limits.NESTING:
                report.too_deep(token.span)
                raise GiveUp
            if kind == "{":
                block = BlockToken(token)
                line.append(block)
                enclosing.append((lines, line, brackets))
                lines, line, brackets = block.lines, [], 0
                continue
            brackets += 1
        line.append(token)
    return lines


def _carries_on(line: Line, tokens: list[Token], at: int) -> bool:
    """Whether the token at `at`, the first on its row, belongs to the line before it."""
    token, last = tokens[at], line[-1]
    if last.text in NEVER_LAST:
        return True
    after = tokens[at + 1] if at + 1 < len(tokens) and tokens[at + 1].indent < 0 else None
    used_as_name = token.kind == "NAME" and after is not None and after.text in _AFTER_A_NAME
    if token.text in _NEVER_FIRST:
        return not used_as_name and not (token.text == "when" and last.kind == "BLOCK")
    if token.kind == "TEXT":
        return last.kind != "BLOCK"
    if last.kind == "," and line[0].text in ("kind", "zone") and (after is None or after.kind == ","):
        return True
    if line[0].text == "cards" and token.text in words.LIST_PARTS:
        return after is not None and after.kind in ("TEXT", "NAME")
    # Anything else must be indented under the line, and can't be read as a line of its own.
    if token.indent <= line[0].indent or line[0].indent < 0:
        return False
    if last.kind == ",":
        return True
    if token.text == "for":
        return line[0].text in _TAKES_FOR and last.kind != "BLOCK"
    called = after is not None and after.kind in "([" and after.start == token.end
    return token.text in words.LINKS and not used_as_name and not called
