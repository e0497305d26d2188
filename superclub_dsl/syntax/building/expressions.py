"""Builds expressions as the parser recognises them. Methods are named after rules of grammar.lark."""

import re
from abc import ABC, abstractmethod
from collections.abc import Iterator
from typing import TypeVar

from superclub_dsl.base import Fault, Span, limits, numbers
from superclub_dsl.syntax import nodes as n
from superclub_dsl.syntax.lexing.lexer import DICE, Lexer, Token, shorten
from superclub_dsl.syntax.nodes import Expression, Name
from superclub_dsl.syntax.report import Spoilt, SyntaxReport

_T = TypeVar("_T")
_CONSTANTS = {"true": True, "on": True, "false": False, "off": False, "none": None}
_ESCAPES = {'"': '"', "\\": "\\", "n": "\n", "{": "{", "}": "}"}
_ORDERINGS = ("==", "!=", "<", "<=", ">", ">=")


class ExpressionBuilder(ABC):
    def __init__(self, report: SyntaxReport, refused: frozenset[str]) -> None:
        self.report = report
        self.lexer = Lexer(report)
        self.misnamed_types: set[str] = set()
        self.refused = refused  # reserved words that this source declares all the same

    @abstractmethod
    def read_expression(self, start: int, stop: int) -> Expression: ...

    def nothing(self, span: Span) -> list[object]:
        return []

    def first(self, span: Span, item: _T) -> list[_T]:
        return [item]

    def more(self, span: Span, items: list[_T], item: _T) -> list[_T]:
        if len(items) == limits.LIST_LENGTH:
            self.report.add(
                span, f"this list is past the limit of {limits.LIST_LENGTH:,} items", code="limit"
            )
            raise Spoilt
        items.append(item)
        return items

    def pair(self, span: Span, key: n.Node, value: Expression) -> tuple[n.Node, Expression]:
        return key, value

    def opening(self, span: Span, first: Token, *others: Token) -> Token:
        return first

    def name(self, span: Span, word: Token) -> Name:
        return Name(span, word.text)

    def reference(self, span: Span, word: Token) -> Expression:
        return n.Invalid(span) if word.text in self.refused else Name(span, word.text)

    def constant(self, span: Span, word: Token) -> Expression:
        return n.Invalid(span) if word.text in self.refused else n.Constant(span, _CONSTANTS[word.text])

    def number(self, span: Span, digits: Token) -> n.Constant | n.Invalid:
        try:
            return n.Constant(span, numbers.from_text(digits.text))
        except Fault as fault:
            message = fault.message.replace(digits.text, shorten(digits.text))
            self.report.add(span, message, fault.help, fault.code)
            return n.Invalid(span)

    def doc(self, span: Span, token: Token) -> str:
        return re.sub(r"\\(.)", lambda escape: _ESCAPES.get(escape[1], escape[0]), token.text[1:-1])

    def quoted(self, span: Span, token: Token) -> Name:
        return Name(span, self.doc(span, token))

    def text(self, span: Span, token: Token) -> n.Text:
        parts: list[str | Expression] = []
        plain: list[str] = []
        for piece in self._pieces(token):
            if isinstance(piece, str):
                plain.append(piece)
            else:
                parts += ["".join(plain), piece]
                plain = []
        return n.Text(span, [part for part in [*parts, "".join(plain)] if part != ""])

    def _pieces(self, token: Token) -> Iterator[str | Expression]:
        text, position, stop = self.lexer.text, token.start + 1, token.end - 1
        special = re.compile(r"\\.|\{")
        while match := special.search(text, position, stop):
            yield text[position : match.start()]
            start, position = match.span()
            if match[0] != "{":
                if match[0][1] not in _ESCAPES:
                    help = 'write `\\\\` for a backslash; the others are `\\"`, `\\n`, `\\{` and `\\}`'
                    self.report.add(match.span(), f"`{match[0]}` has no meaning in text", help)
                yield _ESCAPES.get(match[0][1], match[0])
            elif end := self.lexer.quotes.ends.get(start):
                yield self.read_expression(position, end - 1)
                position = end
            else:
                help = "add `}` after the expression, or write `\\{` for the brace itself"
                self.report.add(match.span(), "this `{` is never closed", help)
                break
        yield text[position:stop]

    def list_of(self, span: Span, items: list[Expression] | None) -> Expression:
        return n.ListLiteral(span, items or [])

    def binary(self, span: Span, left: Expression, operator: Token, right: Expression) -> Expression:
        return n.Operation(span, operator.text, [left, right])

    def prefixed(self, span: Span, operator: Token, operand: Expression) -> Expression:
        return n.Operation(span, operator.text, [operand])

    def compare(self, span: Span, left: Expression, operator: Token, right: Expression) -> Expression:
        unbracketed = left.span[0] == span[0]
        if unbracketed and isinstance(left, n.Operation) and {left.operator, operator.text} <= {*_ORDERINGS}:
            low, middle, high = (self.excerpt(part.span) for part in [*left.operands, right])
            help = f"write `{low} {left.operator} {middle} and {middle} {operator.text} {high}`"
            self.report.add(operator.span, "comparisons can't be chained", help)
            return n.Invalid(span)
        return n.Operation(span, operator.text, [left, right])

    def excerpt(self, span: Span) -> str:
        return shorten(" ".join(self.lexer.text[span[0] : min(span[1], span[0] + 200)].split()))

    def not_in(self, span: Span, left: Expression, right: Expression) -> Expression:
        return n.Operation(span, "not in", [left, right])

    def is_of_type(self, span: Span, subject: Expression, type: n.TypeName) -> Expression:
        return n.TypeTest(span, subject, type, False)

    def is_not_of_type(self, span: Span, subject: Expression, type: n.TypeName) -> Expression:
        return n.TypeTest(span, subject, type, True)

    def conditional(self, span: Span, test: Expression, then: Expression, other: Expression) -> Expression:
        return n.Conditional(span, test, then, other)

    def attribute(self, span: Span, subject: Expression, name: Name) -> Expression:
        return n.Attribute(span, subject, name)

    def index(self, span: Span, subject: Expression, index: Expression) -> Expression:
        return n.Index(span, subject, index)

    def call(self, span: Span, callee: Expression, arguments: list[Expression] | None) -> Expression:
        return n.CallExpression(span, callee, arguments or [])

    def call_on(self, span: Span, callee: Expression, argument: Expression) -> Expression:
        return n.CallExpression(span, callee, [argument])

    def each(self, span: Span, name: Name, items: Expression, condition: Expression | None) -> n.Each:
        return n.Each(span, name, items, condition)

    def comprehension(
        self, span: Span, item: Expression, loops: list[n.Each], order: Expression | None
    ) -> Expression:
        return n.ListComprehension(span, item, loops, order)

    def supposing(
        self, span: Span, subject: Expression, changes: list[tuple[Expression, Expression]]
    ) -> Expression:
        return n.Supposing(span, subject, changes)

    def playing(self, span: Span, expansion: Name) -> Expression:
        return n.Playing(span, expansion)

    def roll_dice(self, span: Span, dice: Token) -> Expression:
        match = re.fullmatch(DICE, dice.text)
        assert match
        # Twenty digits are past every limit already, and Python refuses to read thousands.
        count, sides = (int(digits.lstrip("0")[:20] or 0) for digits in (match[1] or "1", match[2]))
        if count > limits.DICE:
            message = f"this is past the limit of {limits.DICE:,} dice in one roll"
            self.report.add(dice.span, message, code="limit")
        elif sides > limits.LIST_LENGTH:
            message = f"this die is past the limit of {limits.LIST_LENGTH:,} sides"
            self.report.add(dice.span, message, code="limit")
        elif sides == 0:
            self.report.add(dice.span, "a die needs at least one side", "an ordinary die is `d6`")
        elif count == 0:
            self.report.add(dice.span, "a roll needs at least one die", f"write `d{sides}` for one")
        else:
            return n.RollThrow(span, count, sides)
        return n.Invalid(span)

    def roll_range(self, span: Span, low: Token, high: Expression) -> Expression:
        ends = [self.number(low.span, low), high]
        return n.RollFaces(span, n.Operation((low.start, span[1]), "..", ends))

    def roll_faces(self, span: Span, faces: Expression) -> Expression:
        if not isinstance(faces, n.Constant):
            return n.RollFaces(span, faces)
        help = "write `roll d6` for one die, `roll 2d6` for two, or `roll [1, 1, 2]` for your own faces"
        self.report.add(span, "`roll` takes dice or a list of faces", help)
        return n.Invalid(span)

    def new(
        self, span: Span, card_type: Name, fields: list[tuple[Name, Expression]] | None, place: Expression
    ) -> Expression:
        return n.New(span, card_type, fields or [], place)

    def new_copy(self, span: Span, original: Expression, place: Expression) -> Expression:
        return n.NewCopy(span, original, place)

    def wildcard(self, span: Span, name: Name | None, type: n.TypeName | None) -> Expression:
        return n.Wildcard(span, name, type)

    def plain_type(self, span: Span, name: Name, item: n.TypeName | None) -> n.TypeName:
        return n.TypeName(span, name, item, None)

    def type_from_file(self, span: Span, file: Name, name: Name) -> n.TypeName:
        return n.TypeName(span, name, None, file)
