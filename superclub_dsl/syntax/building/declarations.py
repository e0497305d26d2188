"""Builds declarations. Methods are named after rules of grammar.lark."""

from typing import Any, Literal

from superclub_dsl.base import ONE, Span, limits
from superclub_dsl.syntax import nodes as n
from superclub_dsl.syntax.building.statements import Body, StatementBuilder
from superclub_dsl.syntax.lexing.lexer import Token, shorten
from superclub_dsl.syntax.nodes import Clause, Declaration, Expression, FieldDeclaration, Name, TypeName
from superclub_dsl.syntax.report import Spoilt

Doc = str | None
Target = Name | n.Attribute
Mark = tuple[Token, list[Target]]


class DeclarationBuilder(StatementBuilder):
    def _count(self, digits: Token, what: str, limit: int) -> int:
        number = self.number(digits.span, digits)
        if isinstance(number, n.Constant) and number.value is not None:
            if number.value % ONE or number.value == 0:
                self.report.add(digits.span, f"the number of {what} must be a whole number, 1 or more")
            elif number.value > limit * ONE:
                self.report.add(digits.span, f"this is past the limit of {limit:,} {what}", code="limit")
            else:
                return number.value // ONE
        raise Spoilt

    def _type_name(self, name: Name) -> Name:
        first = name.text[0]
        if first.islower() or first == "_":
            self.misnamed_types.add(name.text)
            better = "".join(part[:1].upper() + part[1:] for part in name.text.split("_")) or "Thing"
            self.report.add(name.span, "a type's name starts with a capital", f"write `{shorten(better)}`")
            raise Spoilt
        return name

    def game(self, span: Span, name: Name, doc: Doc, low: Token, high: Token | None, _: Token) -> Declaration:
        fewest, most = (self._count(digits, "seats", limits.SEATS) for digits in (low, high or low))
        if fewest > most:
            self.report.add(low.span, "the smaller number comes first", f"write `{most}..{fewest} seats`")
            raise Spoilt
        return n.FileHeader(span, name, doc or "", "game", [], (fewest, most))

    def expansion(self, span: Span, name: Name, doc: Doc, games: list[Name]) -> Declaration:
        return n.FileHeader(span, name, doc or "", "expansion", games, None)

    def module(self, span: Span, name: Name, doc: Doc, games: list[Name] | None) -> Declaration:
        return n.FileHeader(span, name, doc or "", "module", games or [], None)

    def use(self, span: Span, target: Name) -> Declaration:
        return n.Use(span, target, False)

    def use_path(self, span: Span, target: Name) -> Declaration:
        return n.Use(span, self._path(target), True)

    def kind_of_names(self, span: Span, name: Name, doc: Doc, members: list[Name]) -> Declaration:
        return n.Kind(span, self._type_name(name), doc or "", members, [])

    def kind_with_fields(
        self, span: Span, name: Name, doc: Doc, fields: list[FieldDeclaration]
    ) -> Declaration:
        return n.Kind(span, self._type_name(name), doc or "", [], fields)

    def member(
        self,
        span: Span,
        file: Token | None,
        kind: Token,
        name: Name,
        doc: Doc,
        fields: list[tuple[Name, Expression]],
    ) -> Declaration:
        home = Name(file.span, file.text) if file else None
        type = TypeName((span[0], kind.end), Name(kind.span, kind.text), None, home)
        return n.MemberDeclaration(span, name, doc or "", type, fields)

    def card_type(self, span: Span, name: Name, doc: Doc, fields: list[FieldDeclaration]) -> Declaration:
        return n.CardType(span, self._type_name(name), doc or "", fields)

    def type_alias(self, span: Span, name: Name, doc: Doc, type: TypeName) -> Declaration:
        return n.TypeAlias(span, self._type_name(name), doc or "", type)

    def field(self, span: Span, name: Name, type: TypeName, doc: Doc, *rest: Any) -> FieldDeclaration:
        default, reset, private = rest
        return FieldDeclaration(
            span, name, doc or "", type, default, reset, private and Name(private.span, private.text)
        )

    def early_private(self, span: Span, name: Name, type: TypeName, doc: Doc, *rest: Any) -> FieldDeclaration:
        default, private, reset = rest
        return self.field(span, name, type, doc, default, reset, private)

    def extend(self, span: Span, type: TypeName, fields: list[FieldDeclaration]) -> Declaration:
        return n.Extend(span, type, fields)

    def card_list(
        self,
        span: Span,
        type: TypeName,
        path: Name,
        sheet: Name | None,
        zone: Target,
        instead: Token | None,
        reading: list[n.ColumnReading] | None,
    ) -> Declaration:
        return n.CardListDeclaration(
            span, type, self._path(path), sheet, zone, instead is not None, reading or []
        )

    def column_read(
        self, span: Span, heading: Name, field: Target, codes: list[tuple[Expression, Expression]] | None
    ) -> n.ColumnReading:
        return n.ColumnReading(span, heading, field, codes or [], None)

    def column_given(self, span: Span, field: Target, constant: Expression) -> n.ColumnReading:
        return n.ColumnReading(span, None, field, [], constant)

    def late_instead(self, span: Span, *parts: Any) -> Declaration:
        type, path, sheet, zone, reading, instead = parts
        return self.card_list(span, type, path, sheet, zone, instead, reading)

    def unit(self, span: Span, spellings: list[Name], fields: list[tuple[Name, Name]]) -> Declaration:
        return n.FieldUnit(span, spellings, fields)

    def icon(self, span: Span, picture: Name, words: list[Name]) -> Declaration:
        return n.Icon(span, self._path(picture), words)

    def back(self, span: Span, look: Name, targets: list[Name | n.Attribute]) -> Declaration:
        return n.Back(span, self._path(look), targets)

    def _path(self, path: Name) -> Name:
        """In a path, a backslash separates folders even before an `n`."""
        typed = self.lexer.text[path.span[0] + 1 : path.span[1] - 1]
        return Name(path.span, typed.replace("\\\\", "\\").replace('\\"', '"'))

    def zone_option(self, span: Span, *tokens: Token) -> tuple[Token, ...]:
        return tokens

    def zones(
        self, span: Span, names: list[Name], type: TypeName, doc: Doc, options: list[tuple[Token, ...]] | None
    ) -> Declaration:
        given: dict[str, Token] = {}
        visibility: Literal["public", "private", "hidden"] = "public"
        for option in options or []:
            first, place = option[0], (option[0].start, option[-1].end)
            topic = "slots" if first.kind == "NUMBER" else first.text
            if topic in given:
                self.report.add(place, "this zone has that setting already", "keep one of the two")
            elif topic in ("hidden", "private"):
                if visibility != "public":
                    help = "nobody sees a `hidden` zone, and only its owner sees a `private` one"
                    self.report.add(place, "a zone is either hidden or private", help)
                visibility = "hidden" if topic == "hidden" else "private"
            given[topic] = first
        slots = self._count(given["slots"], "slots", limits.SLOTS) if "slots" in given else None
        return n.Zones(span, names, doc or "", type, "per" in given, slots, "in" in given, visibility)

    def state(self, span: Span, name: Name, type: TypeName, doc: Doc, *start_and_reset: Any) -> Declaration:
        return n.StateDeclaration(span, name, doc or "", type, *start_and_reset)

    def value(
        self,
        span: Span,
        name: Name,
        parameters: list[FieldDeclaration],
        result: TypeName | None,
        doc: Doc,
        formula: Expression,
        assumed: Token | None,
    ) -> Declaration:
        return n.ValueDeclaration(span, name, doc or "", parameters, result, formula, assumed is not None)

    def measure(self, span: Span, name: Name, doc: Doc, formula: Expression) -> Declaration:
        return n.Measure(span, name, doc or "", formula)

    def phase(
        self,
        span: Span,
        name: Name,
        parameters: list[FieldDeclaration],
        result: TypeName | None,
        doc: Doc,
        assumed: Token | None,
        body: Body,
    ) -> Declaration:
        return n.Phase(span, name, doc or "", parameters, result, assumed is not None, body)

    def mark(self, span: Span, word: Token, targets: list[Target] | None = None) -> Mark:
        return word, targets or []

    def _marks(self, marks: list[Mark] | None, on_trait: bool = False) -> tuple[bool, list[Target], bool]:
        """Whether it is assumed, what it overrides, and whether it always applies."""
        given = {word.text: word for word, _ in marks or []}
        if "always" in given and not on_trait:
            help = "leave it out: a rule or variant applies wherever the cards lie"
            self.report.add(given["always"].span, "only a trait can be `always`", help)
        overrides = [target for _, targets in marks or [] for target in targets]
        return "assumed" in given, overrides, "always" in given

    def rule(
        self, span: Span, name: Name, doc: Doc, marks: list[Mark] | None, clauses: list[Clause]
    ) -> Declaration:
        assumed, overrides, _ = self._marks(marks)
        return n.RuleDeclaration(span, name, doc or "", assumed, overrides, clauses)

    def trait(
        self,
        span: Span,
        name: Name,
        ratings: list[FieldDeclaration],
        wordings: list[Name] | None,
        type: TypeName,
        marks: list[Mark] | None,
        clauses: list[Clause] | None,
    ) -> Declaration:
        assumed, overrides, always = self._marks(marks, on_trait=True)
        doc = wordings[0].text if wordings else ""
        return n.TraitDeclaration(
            span, name, doc, assumed, overrides, clauses or [], ratings, type, always, wordings or []
        )

    def effect(self, span: Span, name: Name, *parts: Any) -> Declaration:
        parameters, wordings, type, assumed, body = parts
        doc = wordings[0].text
        return n.EffectDeclaration(span, name, doc, wordings, parameters, type, assumed is not None, body)

    def gap(self, span: Span, name: Name, *parts: Any) -> Declaration:
        parameters, result, doc, type, asks = parts
        name = self._type_name(name)
        return n.GapDeclaration(span, name, doc or "", parameters, result, type, asks is not None)

    def phrase(self, span: Span, name: Name, *parts: Any) -> Declaration:
        parameters, wordings, gap, type, meaning = parts
        return n.PhraseDeclaration(span, name, wordings[0].text, wordings, parameters, gap, type, meaning)

    def variant(
        self,
        span: Span,
        name: Name,
        doc: Doc,
        default: Expression,
        marks: list[Mark] | None,
        clauses: list[Clause] | None,
    ) -> Declaration:
        assumed, overrides, _ = self._marks(marks)
        allowed = None
        if isinstance(default, n.Operation) and default.operator == "in":
            default, allowed = default.operands
        return n.Variant(span, name, doc or "", assumed, overrides, clauses or [], default, allowed)

    def for_games(self, span: Span, games: list[Name], declarations: list[Declaration]) -> Declaration:
        return n.ForGames(span, games, declarations)

    def seat_setting(self, span: Span, count: Token, _: Token) -> Token:
        return count

    def setting(self, span: Span, variant: Target, value: Expression | None) -> tuple[Target, Expression]:
        return variant, value or n.Constant(span, True)

    def example(
        self, span: Span, title: Name, games: list[Name] | None, settings: list[Any] | None, body: Body
    ) -> Declaration:
        counts = [setting for setting in settings or [] if isinstance(setting, Token)]
        variants = [setting for setting in settings or [] if not isinstance(setting, Token)]
        if len(counts) > 1:
            self.report.add(counts[1].span, "the number of seats is given twice", "keep one of the two")
        seats = self._count(counts[0], "seats", limits.SEATS) if counts else None
        return n.ExampleDeclaration(span, title, games or [], seats, variants, body)
