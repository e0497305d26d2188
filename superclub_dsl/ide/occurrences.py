"""Every place where a name is written, and which declaration it means there."""

from collections.abc import Iterable, Iterator
from itertools import islice
from typing import NamedTuple

from superclub_dsl.base import Span
from superclub_dsl.cards import Mention, in_list, spelling
from superclub_dsl.checker import Context, list_lines
from superclub_dsl.files import YAML_SUFFIXES
from superclub_dsl.ide.links import file_links, file_words
from superclub_dsl.ide.project import Project
from superclub_dsl.ide.table_files import in_table
from superclub_dsl.program import Gap, Role, Sayable, Symbol
from superclub_dsl.rulesets import declarations
from superclub_dsl.syntax import nodes, parse, walk
from superclub_dsl.workspace import SUFFIX, stem

FileSpan = tuple[str, Span]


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
        declared = [symbol for _, symbol in declarations(context)]
        declared += [it for each in declared if isinstance(each, Sayable | Gap) for it in each.parameters]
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
    others = (
        key for key in project.files(near, SUFFIX) if any(word in project.page(key).text for word in words)
    )
    return list(dict.fromkeys([near, *others]))


def uses_of(project: Project, contexts: list[Context], start: list[Occurrence]) -> list[Occurrence]:
    """Where one word means a declaration in each of two games, the uses of both are found."""
    name = start[0].symbol.name
    namesakes = [each for each in occurrences(contexts) if each.symbol.name == name]
    namesakes += _idle_overrides(contexts, namesakes)
    namesakes += in_tables(project, contexts, start[0], name)
    wanted = {each.identity for each in start}
    while True:
        places = {each[:2] for each in namesakes if each.identity in wanted}
        found = [each for each in namesakes if each[:2] in places]
        if all(each.identity in wanted for each in found):
            break
        wanted.update(each.identity for each in found)
    return found + [
        _placed(project, mention, symbol, context, line.columns)
        for symbol, context in dict.fromkeys((each.symbol, each.context) for each in found)
        if symbol.role in (Role.FIELD, Role.BUILT_IN, Role.TRAIT, Role.MEMBER, Role.ZONE, Role.CARD)
        for line in list_lines(context)
        for mention in in_list(line, symbol)
    ]


def in_tables(project: Project, contexts: list[Context], near: Occurrence, *names: str) -> list[Occurrence]:
    """Where the tables and house files around a use have one of the names, whatever it means there."""
    if near.symbol.role in (Role.LOCAL, Role.PARAMETER):
        return []
    games = {unit.source.file for context in contexts for unit in context.units if unit.role == "game"}
    return [
        _placed(project, *found)
        for file in project.files(near.file, *YAML_SUFFIXES)
        if any(spelling(name).search(project.page(file).text) for name in names)
        for found in in_table(project, file, sorted(games), names)
    ]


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
        if isinstance(node, nodes.RuleDeclaration)
        for target in node.overrides
        if isinstance(target, nodes.Attribute) and isinstance(target.subject, nodes.Name)
        if (rule := rules.get((target.subject.text, target.name.text)))
    ]


def _placed(
    project: Project,
    mention: Mention,
    symbol: Symbol,
    context: Context,
    columns: frozenset[str] | None = None,
) -> Occurrence:
    """Quotes and indents shift a cell's text, so matches are counted. In a workbook the span is empty."""
    (text, where), pattern = mention.cell, spelling(symbol.name)
    page = project.page(where.file)
    start, end = page.span_of(where, columns)
    # A table's script may go on past its first line.
    written = pattern.finditer(page.text, start, len(page.text) if columns is None else end)
    earlier = sum(each.start() < mention.start for each in pattern.finditer(text or ""))
    found = next(islice(written, earlier, None), None)
    return Occurrence(where.file, found.span() if found else (start, start), symbol, context)


def distinct(found: Iterable[Occurrence]) -> list[Occurrence]:
    """Each place once, in the order of the text."""
    places = {(each.file, each.span): each for each in found}
    return [places[place] for place in sorted(places)]


def definition(project: Project, key: str, offset: int) -> list[FileSpan]:
    sites = [each.symbol.site for each in occurrences_at(project, key, offset)]
    places = [(source.file, span) for source, span in sites if source.text]
    if not sites:
        library, units = project.library(), (unit for each in project.contexts(key) for unit in each.units)
        loaded = {unit.name: unit.source.file for unit in units}
        words = (word for node in walk(parse(project.source(key))[0]) for word in file_words(node))
        named = {each.span: loaded.get(each.text) or library.find(each.text, key) for each in words}
        named |= {link.span: link.target for link in file_links(project, key)}
        files = (file for (start, end), file in named.items() if start <= offset <= end)
        places = [(file, (0, 0)) for file in files if file and library.exists(file)]
    return list(dict.fromkeys(places))


def references(project: Project, key: str, offset: int, with_declaration: bool = True) -> list[FileSpan]:
    start = occurrences_at(project, key, offset)
    if not start:
        return []
    contexts = project.contexts(*files_naming(project, key, start[0].symbol.name))
    found = distinct(uses_of(project, contexts, start))
    return [(each.file, each.span) for each in found if with_declaration or not each.declares]
