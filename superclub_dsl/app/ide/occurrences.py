"""Every place where a name is written, and which declaration it means there."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from superclub_dsl.app.ide.card_files import mentions, span_of, spelling
from superclub_dsl.app.ide.project import Project
from superclub_dsl.base.diagnostics import Span
from superclub_dsl.checker.context import Context
from superclub_dsl.files.library import stem
from superclub_dsl.program.model import Role, Symbol
from superclub_dsl.syntax import nodes


class Identity(NamedTuple):
    """A declaration, whichever game it was checked in. A built-in one has no file."""

    name: str
    file: str | None
    start: int


class Occurrence(NamedTuple):
    file: str
    span: Span
    symbol: Symbol
    context: Context

    @property
    def identity(self) -> Identity:
        return identity(self.symbol)

    @property
    def declares(self) -> bool:
        return self.identity[1:] == (self.file, self.span[0])


def identity(symbol: Symbol) -> Identity:
    source, span = symbol.site
    return Identity(symbol.name, source.file if source.text else None, span[0])


def occurrences(contexts: Iterable[Context]) -> Iterator[Occurrence]:
    """Declarations and uses in rule files; a place comes once for each game."""
    for context in contexts:
        declared = [
            symbol for names in context.names.values() for found in names.values() for _, symbol in found
        ]
        declared += [parameter for trait in context.program.traits for parameter in trait.parameters]
        for (source, span), symbol in [*((each.site, each) for each in declared), *context.references]:
            if source.text:
                yield Occurrence(source.file, span, symbol, context)


def occurrences_at(project: Project, key: str, offset: int) -> list[Occurrence]:
    """What the name at an offset means; each of a file's games may have its own answer."""
    return [
        each
        for each in occurrences(project.contexts(key))
        if each.file == key and each.span[0] <= offset <= each.span[1]
    ]


def files_naming(project: Project, near: str, *names: str) -> list[str]:
    """The rule files that could mention one of the names, themselves or in a card list."""
    words = (*names, "cards")
    return [
        key
        for key in project.rule_files(near)
        if key == near or any(word in project.page(key).text for word in words)
    ]


class Uses(NamedTuple):
    in_rules: list[Occurrence]
    in_lists: list[Occurrence]  # in a workbook the span is empty

    @property
    def all(self) -> list[Occurrence]:
        return self.in_rules + self.in_lists


def uses_of(project: Project, contexts: list[Context], start: list[Occurrence]) -> Uses:
    """Where one word means a declaration in each of two games, the uses of both are found."""
    name = start[0].symbol.name
    namesakes = [each for each in occurrences(contexts) if each.symbol.name == name]
    namesakes += _idle_overrides(contexts, namesakes)
    wanted = {each.identity for each in start}
    while True:
        places = {each[:2] for each in namesakes if each.identity in wanted}
        found = [each for each in namesakes if each[:2] in places]
        if all(each.identity in wanted for each in found):
            break
        wanted.update(each.identity for each in found)
    in_lists = [
        each
        for symbol, context in dict.fromkeys((each.symbol, each.context) for each in found)
        if symbol.role in (Role.FIELD, Role.BUILT_IN, Role.TRAIT, Role.MEMBER, Role.ZONE, Role.CARD)
        for each in _in_card_lists(project, context, symbol)
    ]
    return Uses(found, in_lists)


def _idle_overrides(contexts: list[Context], namesakes: list[Occurrence]) -> list[Occurrence]:
    """`overrides file.rule` is not looked up while that file isn't loaded."""
    rules = {
        (stem(each.file), each.symbol.name): each.symbol
        for each in namesakes
        if each.declares and each.symbol.role in (Role.RULE, Role.TRAIT, Role.VARIANT)
    }
    return [
        Occurrence(unit.source.file, target.name.span, rule, context)
        for context in contexts
        for unit in context.units
        for node in unit.declarations
        if isinstance(node, nodes.Rule)
        for target in node.overrides
        if isinstance(target, nodes.Attribute) and isinstance(target.subject, nodes.Name)
        if (rule := rules.get((target.subject.text, target.name.text)))
    ]


def _in_card_lists(project: Project, context: Context, symbol: Symbol) -> Iterator[Occurrence]:
    pattern = spelling(symbol.name)
    for where, skipped in dict.fromkeys(mentions(context, symbol)):
        page = project.page(where.file)
        start, end = span_of(page, where)
        found = pattern.search(page.text, start + skipped, end)
        yield Occurrence(where.file, found.span() if found else (start, start), symbol, context)


def distinct(found: Iterable[Occurrence]) -> list[Occurrence]:
    """Each place once, in the order of the text."""
    places = {(each.file, each.span): each for each in found}
    return [places[place] for place in sorted(places)]
