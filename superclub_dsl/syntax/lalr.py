"""Runs the LALR tables over each logical line, and carries on after a line that fails."""

from __future__ import annotations

from collections.abc import Callable
from functools import cache, partial
from typing import Any

from superclub_dsl.base import limits
from superclub_dsl.syntax import nodes as n
from superclub_dsl.syntax import words
from superclub_dsl.syntax.building.declarations import DeclarationBuilder
from superclub_dsl.syntax.grammar import END, load_parser
from superclub_dsl.syntax.lexing.keywords import is_dice, is_keyword, outside_brackets
from superclub_dsl.syntax.lexing.lexer import BlockToken, Token
from superclub_dsl.syntax.lexing.lines import NEVER_LAST, Line, gather
from superclub_dsl.syntax.report import GiveUp, Spoilt, SyntaxReport
from superclub_dsl.syntax.walking import children

_Reduction = tuple[str, int, Callable[..., Any] | None, tuple[int | None, ...]]
_MOST_JOINS = 8  # each one reads the line again
_LONG_LINE = 5_000
_END = Token(END, "", 0, 0)


class Stuck(Exception):
    """No rule takes the token at `at`, which is the line's length if the line ends too soon."""

    def __init__(self, at: int) -> None:
        self.at = at


@cache
def _reductions() -> list[_Reduction]:
    rules = load_parser().rules
    return [(result, size, getattr(LineParser, method, None), parts) for result, size, method, parts in rules]


class LineParser(DeclarationBuilder):
    def __init__(self, report: SyntaxReport, refused: frozenset[str] = frozenset()) -> None:
        super().__init__(report, refused)
        self.tables = load_parser()
        self.reserved_names: dict[str, Token] = {}
        self._phases: set[str] = set()
        self._depth = 0
        # Tokens in the lines being read, and the most that there have been: no tree is deeper than that.
        self._load = self._peak = 0

    def read_source(self, start: str) -> tuple[list[Line], list[Any]]:
        """The source's lines, and what they build."""
        lines = gather(self.lexer.tokens(0, len(self.lexer.text)), self.report)
        self._phases = {line[1].text for line in lines if line[0].text == "phase" and line[1:]}
        return lines, self.read_lines(lines, start)

    def read_expression(self, start: int, stop: int) -> n.Expression:
        tokens = self.lexer.tokens(start, stop)
        for token in tokens:
            token.indent = -1
        lines = gather(tokens, self.report)
        if not tokens:
            inside_text = start > 0
            help = (
                "put a name or a formula in it, or write `\\{` for the brace itself" if inside_text else None
            )
            self.report.add((start - inside_text, stop + inside_text), "this is empty", help)
        built = self.read_lines(lines, "formula")
        return built[0] if len(built) == 1 else n.Invalid((start, stop))

    def read_lines(self, lines: list[Line], start: str) -> list[Any]:
        if self._depth > limits.NESTING and lines:
            self.report.too_deep(lines[0][0].span)
            raise GiveUp
        self._depth += 1
        built: list[Any] = []
        pending = lines[::-1]
        while pending:
            line = pending.pop()
            load = self._load
            try:
                result = self._parse_carrying_on(line, start, pending)
                if self._depth == 1 and self._peak > limits.NESTING:
                    self._peak = 0
                    self._limit_depth([result])
                built.append(result)
            except (Stuck, Spoilt) as failure:
                built += self._recover(line, start, failure, pending)
            self._load = load
        lines[:] = filter(None, lines)
        self._depth -= 1
        return built

    def _parse_carrying_on(self, line: Line, start: str, pending: list[Line]) -> Any:
        """An unfinished line takes in the next one, if that is indented under it."""
        for _ in range(_MOST_JOINS):
            try:
                return self._parse(line, start)
            except Stuck as stuck:
                if stuck.at < len(line) or not pending or not pending[-1][0].indent > line[0].indent >= 0:
                    raise
                line += pending[-1]
                pending.pop().clear()
        return self._parse(line, start)

    def _parse(self, line: Line, start: str) -> Any:
        self._load += len(line)
        self._peak = max(self._peak, self._load)
        if start == "declaration" and not _may_declare(line):
            raise Spoilt if line[0].text in self.misnamed_types else Stuck(0)
        actions, gotos, _, starts = self.tables
        reductions = _reductions()
        state, accepting = starts[start]
        states, values, offsets = [state], list[Any](), list[int]()
        reserved: list[int] = []
        end = line[0].start
        for at, token in enumerate([*line, _END]):
            if at == _LONG_LINE:  # an endless chain shows by now, so don't read the rest of it
                self._limit_depth(values)
            symbol = token.kind
            if symbol == "NAME":
                if token.text in words.KEYWORDS:
                    symbol = self._symbol(line, at, states, reserved)
                elif "THROW" in actions[state] and is_dice(token.text):
                    symbol = "THROW"
                token.symbol = symbol
            while True:
                action = actions[state].get(symbol)
                if action is None:
                    raise Stuck(reserved[0] if reserved and at - reserved[0] < 3 else at)
                if action >= 0:
                    break
                result, size, build, parts = reductions[~action]
                if size == 1 and build is None:
                    state = states[-1] = gotos[states[-2]][result]
                else:
                    base = len(values) - size
                    offset = offsets[base] if size else end
                    arguments = [None if part is None else values[base + part] for part in parts]
                    values[base:] = [build(self, (offset, end), *arguments) if build else arguments[0]]
                    offsets[base:] = [offset]
                    state = gotos[states[base]][result]
                    states[base + 1 :] = [state]
                if state == accepting and token is _END:
                    self._refuse(line, reserved, start)
                    return values[0]
            state, end = action, token.end
            states.append(state)
            values.append(token)
            offsets.append(token.start)
        raise AssertionError("the end of a line is never shifted")

    def _symbol(self, line: Line, at: int, states: list[int], reserved: list[int]) -> str:
        """Whether a word of the language serves as a keyword here, or as a NAME."""
        word, allowed = line[at].text, self.tables.actions[states[-1]]
        if "NAME" not in allowed:
            return word
        if word not in words.RESERVED:
            calls_phase = word in self._phases and at + 1 < len(line) and line[at + 1].kind == "("
            calls_phase = calls_phase and at == 0 and word in words.ONE_ARGUMENT
            if word not in allowed or calls_phase:
                return "NAME"
            return word if is_keyword(line, at, partial(self.tables.takes, states)) else "NAME"
        if "NUMBER" in allowed and "(" in allowed:  # an expression starts here
            return "NAME" if word in self.refused and _stands_alone(line, at, word in allowed) else word
        if word in allowed:
            return word
        if at == 0 or line[at - 1].kind != ".":
            reserved.append(at)
        return "NAME"

    def _refuse(self, line: Line, places: list[int], start: str) -> None:
        for at in places:
            token = line[at]
            if start == "value_line" and line[at + 1].kind == ":":
                continue  # a field, refused where it is declared
            self.refuse(token)

    def refuse(self, word: Token) -> None:
        if self.reserved_names.setdefault(word.text, word) is word:
            message = f"`{word.text}` is a reserved word, so it can't be a name"
            self.report.add(word.span, message, f"pick another, such as `{word.text}_`", "reserved-word")

    def _limit_depth(self, built: list[object]) -> None:
        pending = [(tree, 0) for tree in built if isinstance(tree, n.Node)]
        while pending:
            node, depth = pending.pop()
            inside = children(node)
            if inside and _nests(node):
                depth += len(node.loops) if isinstance(node, n.ListComprehension) else 1
            if depth > limits.NESTING:
                self.report.too_deep(node.span)
                raise Spoilt
            pending += [(child, depth) for child in inside]

    def _recover(self, line: Line, start: str, failure: Stuck | Spoilt, pending: list[Line]) -> list[Any]:
        """Report a line that failed, and give what stands in for it."""
        from superclub_dsl.syntax.recovery import messages as mistakes
        from superclub_dsl.syntax.recovery import salvage

        if isinstance(failure, Stuck):
            if cut := _wrongly_joined(line, failure.at):
                pending += [line[cut:], line[:cut]]
                return []
            if all(token.kind != "BAD" for token in line):
                self.report.add(*mistakes.explain(self.tables, start, line, failure.at))
        under: list[Line] = []
        while pending and salvage.goes_with(line, pending[-1]):
            under.append(pending.pop())
        for block, inner_start in salvage.unread_blocks(line, start):
            self._block(block, inner_start)
        return salvage.stand_in(line, under, start)

    def _block(self, block: BlockToken, start: str) -> list[Any]:
        if block.built is None:
            block.built = self.read_lines(block.lines, start)
        return block.built

    def statements(self, span: object, block: BlockToken) -> list[n.Statement]:
        return self._block(block, "statement")

    def clauses(self, span: object, block: BlockToken) -> list[n.Clause]:
        return self._block(block, "clause")

    def declarations(self, span: object, block: BlockToken) -> list[n.Declaration]:
        return self.without_headers(self._block(block, "declaration"))

    def fields(self, span: object, block: BlockToken, start: str = "field_line") -> list[Any]:
        rows = self._block(block, start)
        if None in rows:
            raise Spoilt
        return [field for row in rows for field in row]

    def values(self, span: object, block: BlockToken) -> list[Any]:
        return self.fields(span, block, "value_line")

    def without_headers(self, declarations: list[n.Declaration]) -> list[n.Declaration]:
        for header in declarations:
            if isinstance(header, n.FileHeader):
                help = "give it a file of its own, and load that with `use`"
                self.report.add(header.span, "a file has only one header, on its first line", help)
        return [declaration for declaration in declarations if not isinstance(declaration, n.FileHeader)]


def _may_declare(line: Line) -> bool:
    """False for a line whose first word is neither a keyword nor, by the look of it, a kind."""
    first = line[0]
    if first.text in words.DECLARATIONS or (line[-1].kind == "BLOCK" and line[1:] and line[1].kind == "."):
        return True
    if first.kind != "NAME" or first.text[0].islower():
        return False
    if first.text.lower() not in words.DECLARATIONS:
        return True
    block = line[-1]
    return (
        first.text not in ("Card", "Trait", "Zone")
        and isinstance(block, BlockToken)
        and len(line) <= 4
        and all(len(row) > 1 and row[1].kind == ":" for row in block.lines[:1])
    )


def _stands_alone(line: Line, at: int, could_be_keyword: bool) -> bool:
    after = line[at + 1] if at + 1 < len(line) else None
    if not could_be_keyword or after is None:
        return True
    return after.text in words.CONTINUERS or after.kind not in ("NAME", "NUMBER", "TEXT", "(", "[", "-")


def _nests(node: n.Node) -> bool:
    if isinstance(node, n.TypeName):
        return node.item is not None
    return isinstance(node, n.Expression | n.IfStatement | n.While | n.For | n.ForGames)


def _wrongly_joined(line: Line, stuck: int) -> int | None:
    """Where an unfinished line, such as `value x =`, has swallowed the next one."""
    if stuck == len(line):
        return None
    for at in range(stuck, 0, -1):
        if line[at].indent >= 0:
            unindented = line[at].indent <= line[0].indent and line[at - 1].text in NEVER_LAST
            return at if unindented and at in outside_brackets(line) else None
    return None
