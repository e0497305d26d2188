"""Tables and house files: the rules that each loads, and which of its cells mention a name."""

from collections.abc import Iterable, Iterator
from contextlib import suppress

from superclub_dsl.base import RulesError, Source
from superclub_dsl.cards import Mention, as_key, in_value
from superclub_dsl.checker import CellReader, Context, check, lower_script, read_settings
from superclub_dsl.files import Cell, Datum, Items, Record, Table, card_entry, fold, parse_yaml, read_table
from superclub_dsl.ide.project import Project
from superclub_dsl.kernel import NAME
from superclub_dsl.program import CARD, SEAT, Role, Symbol, Type, Zone
from superclub_dsl.rulesets import RuleChoice, additions, locate_rules

Entry = tuple[Cell, Symbol | str | None, Datum]
"""A key, what it means, and its value."""


def in_table(
    project: Project, file: str, games: Iterable[str], names: Iterable[str]
) -> Iterator[tuple[Mention, Symbol, Context]]:
    """A house file names no game, so it counts for each of the `games` that accepts it."""
    try:
        datum = parse_yaml(Source(file, project.page(file).text))
    except RulesError:
        return
    if not isinstance(datum, Record):
        return
    keys = {fold(key.text or "") for key, _ in datum.entries}
    is_house, where = "variants" in keys and "game" not in keys, datum.location
    supplied = [[(Cell("game", where), Cell(str(project.workspace.full(game)), where))] for game in games]
    for game in supplied if is_house else [[]]:
        with suppress(RulesError):  # it is some other file, or is reported where it is used
            table = read_table(datum._replace(entries=[*game, *datum.entries]))
            library = project.library()
            root = locate_rules(library, table.game, "game")
            context = check(library, root, additions(library, RuleChoice(), table).expansions)
            if is_house:
                read_settings(context, table.variants)
            yield from ((*found, context) for found in _mentions(context, table, set(names)))


def _mentions(context: Context, table: Table, names: set[str]) -> Iterator[tuple[Mention, Symbol]]:
    cells = CellReader(context)
    ids: list[tuple[Cell, Type]] = []
    entries = list(_entries(cells, table, ids))
    declared = {each for space in context.names.values() for name in names for _, each in space.get(name, ())}
    for symbol in declared:
        for key, meaning, datum in entries:
            if meaning is symbol:
                yield as_key(key), symbol
            yield from ((found, symbol) for found in in_value(cells, meaning, datum, symbol))
    lower_script(context, table.run, table.show, ids)
    for (source, span), symbol in context.references:
        if source.origin and symbol.name in names:
            yield Mention(Cell(source.text, source.origin), span[0]), symbol


def _entries(cells: CellReader, table: Table, ids: list[tuple[Cell, Type]]) -> Iterator[Entry]:
    """The cards that have an `id` gather in `ids`."""
    seats = [entry for _, record in table.seats for entry in record.entries]
    for role, pairs in (
        (Role.VARIANT, table.variants),
        (Role.STATE, table.state),
        (Role.ZONE, table.shared + seats),
    ):
        for key, datum in pairs:
            meaning = _term(cells, key, role) or cells.field(key, SEAT)
            if not isinstance(meaning, Zone):
                yield key, meaning, datum
                continue
            yield key, meaning, Items([], datum.location)  # a listed card's own name is only text
            for card in datum.items if isinstance(datum, Items) else [datum]:
                if isinstance(card, Record):
                    yield from _card_entries(cells, card, meaning.type.of, ids)


def _term(cells: CellReader, key: Cell, role: Role) -> Symbol | None:
    return cells.symbol(key, "term", lambda each: each.role == role)


def _card_entries(
    cells: CellReader, card: Record, held: Type, ids: list[tuple[Cell, Type]]
) -> Iterator[Entry]:
    called, name, fields = card_entry(card)
    given = {fold(key.text or ""): datum for key, datum in fields.entries if isinstance(datum, Cell)}
    if held == CARD and "type" in given:
        held = cells.card_type(given["type"]).type
    elif held == CARD and called:
        namesakes = (each for each in cells.context.program.cards if each.fields.get(NAME) == called.text)
        held = next((each.card_type.type for each in namesakes), held)
    if isinstance(name, Cell):
        ids.append((name, held))
    for key, datum in fields.entries:
        yield key, cells.field(key, held) or fold(key.text or ""), datum
