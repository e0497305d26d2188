"""`cards … from … into …`: each row becomes a typed card."""

from pathlib import Path
from typing import Any

import attrs

from superclub_dsl.checker.cells import CellReader, refuse
from superclub_dsl.checker.context import Context, at
from superclub_dsl.checker.field_values import settable_on
from superclub_dsl.checker.type_names import card_type
from superclub_dsl.checker.units import Unit
from superclub_dsl.kernel import limits, numbers
from superclub_dsl.problems import Diagnostic, RulesError, did_you_mean, has_errors, listed
from superclub_dsl.program.model import Entity, Field, ListedCard, Symbol, Zone
from superclub_dsl.program.types import CARD, UNKNOWN, Type, described, fits
from superclub_dsl.sources.card_lists import read_card_list
from superclub_dsl.sources.data import Cell, Datum, Record, fold, quoted, read_number
from superclub_dsl.syntax import nodes

_MOST_MISTAKES = 100
_SORTING_COLUMNS = ["copies", "type", "into"]
_DASHES = ("-", "–", "—")  # how people mark a cell as empty on purpose


def load_card_lists(context: Context) -> None:
    lists = [
        (unit, node, *target)
        for unit in context.units
        for node in unit.declarations
        if isinstance(node, nodes.CardList) and (target := _target(context, unit, node))
    ]
    for unit, node, entity, zone in lists:
        replaced = any(
            other.instead and into is zone and of is entity and _replaces(replacer, unit)
            for replacer, other, of, into in lists
        )
        if not replaced:
            _load(context, unit, node, entity, zone)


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


def _load(context: Context, unit: Unit, node: nodes.CardList, entity: Entity, zone: Zone) -> None:
    key = context.library.relative(node.path.text, unit.source.file)
    cards = CardReader(CellReader(context, unit), entity.type)
    listed_cards = context.program.cards
    try:
        records = read_card_list(Path(key), context.library.card_list(key), cards.columns())
    except RulesError as error:
        for found in error.diagnostics:
            if found.location is None or found.location.line is None:
                message = f"`{node.path.text}` can't be read: {found.message}"
                found = attrs.evolve(found, message=message, location=unit.source.locate(node.path.span))
            context.diagnostics.append(found)
        return
    own = cards.own_records(records, zone)
    if not own and not cards.problems:
        message = f"`{node.path.text}` holds no {entity.type} cards"
        where = unit.source.locate(node.path.span)
        cards.problems.append(Diagnostic("empty-list", message, where, severity="warning"))
    for record in own:
        if len(cards.problems) > _MOST_MISTAKES and has_errors(cards.problems):
            message = f"reading stopped here, at the limit of {_MOST_MISTAKES} mistakes in a card list"
            cards.problems.append(Diagnostic("limit", message, record.location))
            break
        fields, copies = cards.read(record)
        if len(listed_cards) + copies > limits.CARDS:
            message = f"this is past the limit of {limits.CARDS:,} cards in a game"
            cards.problems.append(Diagnostic("limit", message, record.location))
            break
        listed_cards += [ListedCard(entity, zone, fields, record.location)] * copies
    context.diagnostics += cards.problems


class CardReader:
    """Reads cards of one type. Mistakes gather in `problems`."""

    def __init__(self, cells: CellReader, card: Type, strict: bool = False) -> None:
        self.cells = cells
        self.card = card
        self.strict = strict  # an unknown key is an error, not a warning
        self.problems: list[Diagnostic] = []
        self._required = [field for field in cells.context.program.fields_of(card) if field.default is None]
        self._fields: dict[str | None, Field | None] = {}
        self._known: dict[tuple[str | None, str | None], tuple[int, Any]] = {}  # by header and cell
        self._warned: set[str | None] = set()
        self._explained: set[str] = set()  # required fields whose column is there but misspelt

    def columns(self) -> list[str]:
        return [fold(name) for name in self.cells.names("field", settable_on(self.card))] + _SORTING_COLUMNS

    def _field(self, header: Cell) -> Field | None:
        if header.text not in self._fields:
            self._fields[header.text] = None
            try:
                self._fields[header.text] = self.cells.field(header, self.card)
            except RulesError as error:
                self._warned.add(header.text)
                self._explained.add(fold(header.text or ""))
                self.problems += error.diagnostics
        return self._fields[header.text]

    def own_records(self, records: list[Record], zone: Zone) -> list[Record]:
        """The records of this list. One sheet may hold several, told apart by columns `type` and `into`."""
        headers = _headers(records)
        typing = {
            text for text, each in headers.items() if fold(text or "") == "type" and not self._field(each)
        }
        if typing:
            records = self._of_this_type(records, typing, headers[min(typing, key=str)])
            headers = _headers(records)
        placing = {
            text for text, each in headers.items() if fold(text or "") == "into" and not self._field(each)
        }
        if placing:
            records = [record for record in records if self._goes_into(zone, record, placing)]
            headers = _headers(records)
        if len(records) > 1:
            self._check_columns(records, headers)
        return records

    def _goes_into(self, zone: Zone, record: Record, placing: set[str | None]) -> bool:
        for header, cell in record.entries:
            if header.text in placing and isinstance(cell, Cell):
                try:
                    return (
                        self.cells.require(cell, "term", lambda each: isinstance(each, Zone), "zone") is zone
                    )
                except RulesError as error:
                    self.problems += error.diagnostics if len(self.problems) < _MOST_MISTAKES else []
                    return False
        return True

    def _of_this_type(self, records: list[Record], typing: set[str | None], header: Cell) -> list[Record]:
        cells = [
            next(
                (cell for key, cell in record.entries if key.text in typing and isinstance(cell, Cell)), None
            )
            for record in records
        ]
        named: dict[str | None, Symbol | None] = {}
        for cell in filter(None, cells):
            if cell.text not in named:
                try:
                    named[cell.text] = self.cells.symbol(cell, "type", _is_card_type)
                except RulesError as error:
                    named[cell.text] = None
                    self.problems += error.diagnostics
        if not any(named.values()) and not self.problems:
            self._unknown_column(header)  # it holds the designer's own notes
            return records
        known = self.cells.names("type", _is_card_type)
        strays = [cell for cell in cells if cell and not named[cell.text]] if not self.problems else []
        for cell in strays[:_MOST_MISTAKES]:
            self.problems += self.cells.unknown(cell, "card type", known).diagnostics
        return [
            record
            for record, cell in zip(records, cells, strict=True)
            if not cell or named[cell.text] is self.card.of
        ]

    def _check_columns(self, records: list[Record], headers: dict[str | None, Cell]) -> None:
        """A field that every card lacks is one mistake, not one for each card."""
        given = {field for header in headers.values() if (field := self._field(header))}
        for text, header in headers.items():
            if self._fields[text] is None and fold(text or "") not in _SORTING_COLUMNS:
                self._unknown_column(header)
        absent = [
            each.name for each in self._required if each not in given and each.name not in self._explained
        ]
        if absent:
            self._explained.update(absent)
            message = f"no card in this list has {listed((f'`{name}`' for name in absent), 'or')}"
            help = f"{described(self.card)} needs it, so add a column for it and fill it in"
            self.problems.append(Diagnostic("missing-field", message, records[0].location, help))

    def read(self, record: Record) -> tuple[dict[int, Any], int]:
        """The fields by column, and the number of copies."""
        fields: dict[int, Any] = {}
        copies, known = 1, self._known
        for header, datum in record.entries:
            seen = known.get((header.text, datum.text)) if type(datum) is Cell else None
            if seen and seen[0] not in fields:
                fields[seen[0]] = seen[1]
                continue
            field = self._field(header)
            try:
                if field is not None:
                    self._read_field(fields, field, header, datum)
                elif (name := fold(header.text or "")) == "copies":
                    copies = _copies(datum)
                elif name != "type" and (name != "into" or self.strict):
                    self._unknown_column(header)
            except RulesError as error:
                self.problems += error.diagnostics
        missing = [
            each.name
            for each in self._required
            if each.column not in fields and each.name not in self._explained
        ]
        if missing:
            message = f"this card has no {listed((f'`{name}`' for name in missing), 'or')}"
            self.problems.append(
                Diagnostic("missing-field", message, record.location, f"{described(self.card)} needs it")
            )
        return fields, copies

    def _read_field(self, fields: dict[int, Any], field: Field, header: Cell, datum: Datum) -> None:
        if field.column in fields:
            raise refuse(header, "duplicate", f"`{field.name}` is given twice")
        if not isinstance(datum, Cell):
            fields[field.column] = None
            fields[field.column] = self.cells.field_value(datum, field, self.card)
        elif datum.text is not None and not (
            datum.text in _DASHES and field.type.tag not in ("text", "bool")
        ):
            fields[field.column] = None  # so that a bad cell is not also called missing
            fields[field.column] = self.cells.field_value(datum, field, self.card)
            if type(datum) is Cell:
                self._known[header.text, datum.text] = field.column, fields[field.column]

    def _unknown_column(self, header: Cell) -> None:
        if header.text in self._warned:
            return
        self._warned.add(header.text)
        help = did_you_mean(fold(header.text or ""), self.columns())
        meant = [field.name for field in self._required if help and f"`{field.name}`" in help]
        self._explained.update(meant)
        message = f"{described(self.card)} has no field called {quoted(header.text or '')}"
        if meant or self.strict:
            self.problems.append(Diagnostic("unknown-field", message, header.location, help))
        else:
            self.problems.append(
                Diagnostic(
                    "unknown-column",
                    f"{message}, so this column is ignored",
                    header.location,
                    help,
                    "warning",
                )
            )


def _headers(records: list[Record]) -> dict[str | None, Cell]:
    """Each heading, where it is first used."""
    headers: dict[str | None, Cell] = {}
    for record in records:
        for header, _ in record.entries:
            if header.text not in headers:
                headers[header.text] = header
    return headers


def _is_card_type(symbol: Symbol) -> bool:
    return symbol.role == "card"


def _copies(datum: Datum) -> int:
    if isinstance(datum, Cell) and datum.text is None:
        return 1
    copies = read_number(datum) if isinstance(datum, Cell) else -1
    if copies < 0 or copies % numbers.ONE:
        raise refuse(datum, "bad-number", "`copies` is a whole number, 0 or more")
    return copies // numbers.ONE
