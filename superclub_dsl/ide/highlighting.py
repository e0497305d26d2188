"""The kind of each token, as the parser took it. It needs no other file, and works amid mistakes."""

from contextlib import suppress

from superclub_dsl import syntax
from superclub_dsl.base import Source, Span
from superclub_dsl.syntax import GiveUp, Lexer, LineParser, SyntaxReport, Token, nodes, walk

_KINDS = {
    **dict.fromkeys(syntax.KEYWORDS, "keyword"),
    **dict.fromkeys(["true", "false", "on", "off", "none"], "constant"),
    **dict.fromkeys([*syntax.OPERATORS, *syntax.ASSIGNMENTS, "->"], "operator"),
    "NAME": "name",
    "NUMBER": "number",
    "THROW": "number",
    "TEXT": "text",
    "BAD": "invalid",
}


class _Recorder(Lexer):
    """Keeps the tokens of the formulas inside texts too, which the parser asks for later."""

    def __init__(self, report: SyntaxReport) -> None:
        super().__init__(report)
        self.seen: dict[int, Token] = {}
        self.formulas: dict[int, int] = {}  # from each `{` in a text to its `}`

    def tokens(self, position: int, stop: int) -> list[Token]:
        found = super().tokens(position, stop)
        self.seen |= {token.start: token for token in found}
        self.formulas[position - 1] = stop
        return found


def highlights(source: Source) -> list[tuple[Span, str]]:
    """In the order of the text, and never overlapping. A kind is one of `_KINDS`, or `type`, `declaration`,
    `comment` or `punctuation`."""
    reader, named = LineParser(SyntaxReport(source)), dict[Span, str]()
    reader.lexer = lexer = _Recorder(reader.report)
    with suppress(GiveUp):
        for node in (each for top in reader.read_source("declaration")[1] for each in walk(top)):
            match node:
                case nodes.TypeName(name=name) | nodes.New(card_type=name):
                    named[name.span] = "type"
                case nodes.Kind():
                    named |= {each.span: "declaration" for each in [node.name, *node.members]}
                case nodes.NamedDeclaration() | nodes.Let():
                    named[node.name.span] = "declaration"
                case nodes.Command(keyword="break"):
                    named[node.span] = "keyword"
                case nodes.Zones(names=names):
                    named |= {each.span: "declaration" for each in names}
    kinds = dict.fromkeys(lexer.comments, "comment")
    for token in lexer.seen.values():
        # The parser never reaches the rest of a line that has a mistake.
        kind = _KINDS.get(token.text if token.text in syntax.RESERVED else token.symbol, "punctuation")
        start = token.start
        for brace in range(*token.span) if kind == "text" else ():
            if brace >= start and brace in lexer.formulas:
                closer = lexer.formulas[brace]
                kinds[start, brace] = kind
                kinds[brace, brace + 1] = kinds[closer, closer + 1] = "punctuation"
                start = closer + 1
        kinds[start, token.end] = named.get(token.span, kind)
    return [(span, kinds[span]) for span in sorted(kinds) if span[0] < span[1]]
