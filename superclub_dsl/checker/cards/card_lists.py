"""`cards … from … into …`: each row becomes a typed card."""

from pathlib import Path

import attrs

from superclub_dsl.base import limits
from superclub_dsl.base.diagnostics import Diagnostic, RulesError, counted, did_you_mean, has_errors, listed
from superclub_dsl.checker.cards.card_rows import MOST_MISTAKES
from superclub_dsl.checker.cards.card_rows import CardReader as CardReader
from superclub_dsl.checker.cards.cells import CellReader
from superclub_dsl.checker.cards.doubtful_rows import doubtful_rows
from superclub_dsl.checker.cards.field_units import check_units
from superclub_dsl.checker.context import Context, at
from superclub_dsl.checker.names.type_names import card_type
from superclub_dsl.checker.units import Unit
from superclub_dsl.files.card_lists import read_card_list
from superclub_dsl.files.data import CardFile, Record, fold, quoted
from superclub_dsl.program.model import Entity, ListedCard, Zone
from superclub_dsl.program.types import CARD, UNKNOWN, fits
from superclub_dsl.syntax import nodes

_MOST_DOUBTS = 20


def load_card_lists(context: Context) -> None:
    check_units(context)
    readers = {unit: CellReader(context, unit) for unit in context.units}
    lists = [
        (unit, node, *target)
        for unit in context.units
        for node in unit.declarations
        if isinstance(node, nodes.CardList) and (target := _target(context, unit, node))
    ]
    for unit, node, entity, zone in lists:
        cards = CardReader(readers[unit], entity.type)
        replaced = any(
            other.instead and into is zone and of is entity and _replaces(replacer, unit)
            for replacer, other, of, into in lists
        )
        if cards.columns.follow(unit, node) and not replaced:
            _load(context, unit, node, cards, zone)
            context.diagnostics += (_on_sheet(found, unit, node) for found in cards.problems)
    for unit, cells in readers.items():
        context.diagnostics += context.library.warnings.get(unit.source.file, [])
        for symbol, (home, cell) in cells.borrowed.items():
            message = f"`{symbol.name}` is declared in {home.name}, which {unit.name} doesn't use"
            advice = (
                f"add `use {home.name}` to {Path(unit.source.file).name}, or this list loads only beside it"
            )
            context.diagnostics.append(Diagnostic("missing-use", message, cell.location, advice, "warning"))


def _replaces(replacer: Unit, owner: Unit) -> bool:
    """`instead` replaces the game's own lists, and those of the files that it uses."""
    return replacer.builds_on(owner)


def _target(context: Context, unit: Unit, node: nodes.CardList) -> tuple[Entity, Zone] | None:
    made = card_type(context, unit, node.card_type)
    zone = context.resolve(unit, node.zone, "term", "zone", lambda symbol: isinstance(symbol, Zone))
    if made == CARD:
        context.error(at(unit, node.card_type.span), "wrong-type", "say which type of card the list holds")
    elif zone is None or UNKNOWN in (made, zone.type):
        pass
    elif not isinstance(zone, Zone):
        context.error(at(unit, node.zone.span), "wrong-type", f"`{zone.name}` is a {zone.role}, not a zone")
    elif not fits(made, zone.type.of):
        context.error(
            at(unit, node.zone.span),
            "wrong-type",
            f"`{zone.name}` holds {zone.type.of} cards, not {made} cards",
        )
    else:
        return made.of, zone
    return None


def _load(context: Context, unit: Unit, node: nodes.CardList, cards: CardReader, zone: Zone) -> None:
    try:
        found = read_list(context, unit, node, cards)
    except RulesError as error:
        cards.problems += (_located(each, unit, node) for each in error.diagnostics)
        return
    if absent := _absent_headings(unit, node, found):
        cards.problems += absent
        return
    own = cards.own_records(found.records, zone)
    if not own and not cards.problems:
        message = f"`{node.path.text}` holds no {cards.card} cards"
        where = unit.source.locate(node.path.span)
        cards.problems.append(Diagnostic("empty-list", message, where, severity="warning"))
    _add_cards(context.program.cards, cards, own, zone)
    doubts = found.warnings + (list(doubtful_rows(own, cards.columns)) if found.is_sheet else [])
    if len(doubts) > _MOST_DOUBTS + 1:
        message = f"this list has {counted(len(doubts) - _MOST_DOUBTS, 'more warning')}, starting here"
        doubts[_MOST_DOUBTS:] = [attrs.evolve(doubts[_MOST_DOUBTS], message=message, help=None)]
    cards.problems += doubts


def read_list(context: Context, unit: Unit, node: nodes.CardList, cards: CardReader) -> CardFile:
    """The file that a `cards` line names. `cards` learns its columns. Raises RulesError."""
    library = context.library
    key = library.relative(node.path.text, unit.source.file)
    # A part may be checked alone, and its game then found in the folder above.
    games = (each for each in context.units if each.role == "game" and each.in_game and unit.in_game)
    data = library.card_list(key, unit.source.file, *(each.source.file for each in games))
    found = read_card_list(Path(key), data, cards.columns.headings(), node.sheet.text if node.sheet else None)
    cards.columns.survey(found.headings)
    return found


def _located(found: Diagnostic, unit: Unit, node: nodes.CardList) -> Diagnostic:
    """What is wrong with a whole file is shown where the file is named."""
    if found.location and found.location.line is not None:
        return found
    part = node.sheet if node.sheet and found.code == "unknown-sheet" else node.path
    message = f"`{node.path.text}` can't be read: {found.message}"
    return attrs.evolve(found, message=message, location=unit.source.locate(part.span))


def _on_sheet(found: Diagnostic, unit: Unit, node: nodes.CardList) -> Diagnostic:
    if node.sheet is None or (found.location and found.location.file == unit.source.file):
        return found
    return attrs.evolve(found, message=f"{found.message} (sheet {quoted(node.sheet.text)})")


def _absent_headings(unit: Unit, node: nodes.CardList, found: CardFile) -> list[Diagnostic]:
    texts = list(dict.fromkeys(each.text or "" for each in found.headings))
    present = set(map(fold, texts))
    return [
        Diagnostic(
            "unknown-heading",
            f"`{node.path.text}` has no column headed {quoted(heading.text)}",
            unit.source.locate(heading.span),
            did_you_mean(heading.text, texts) or f"it has {listed(map(quoted, texts[:30]))}",
        )
        for heading, _ in node.reading
        if present and fold(heading.text) not in present
    ]


def _add_cards(listed_cards: list[ListedCard], cards: CardReader, records: list[Record], zone: Zone) -> None:
    for record in records:
        if len(cards.problems) > MOST_MISTAKES and has_errors(cards.problems):
            message = f"reading stopped here, at the limit of {MOST_MISTAKES} mistakes in a card list"
            cards.problems.append(Diagnostic("limit", message, record.location))
            break
        fields, copies = cards.read(record)
        if len(listed_cards) + copies > limits.CARDS:
            message = f"this is past the limit of {limits.CARDS:,} cards in a game"
            cards.problems.append(Diagnostic("limit", message, record.location))
            break
        listed_cards += [ListedCard(cards.card.of, zone, fields, record.location)] * copies
