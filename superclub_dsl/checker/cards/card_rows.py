"""Each record of a card list or a table becomes a card's typed fields."""

from typing import Any

from superclub_dsl.base import Diagnostic, RulesError, did_you_mean, listed, numbers
from superclub_dsl.checker.cards.cells import CellReader, refuse
from superclub_dsl.checker.cards.columns import Columns
from superclub_dsl.files import Cell, Datum, Record, fold, quoted, read_number
from superclub_dsl.program import Field, Role, Symbol, Tag, Type, Zone, described

MOST_MISTAKES = 100
DASHES = ("-", "–", "—")  # how people mark a cell as empty on purpose


class CardReader:
    """Reads cards of one type. Mistakes gather in `problems`."""

    def __init__(self, cells: CellReader, card: Type, strict: bool = False) -> None:
        self.cells = cells
        self.card = card
        self.strict = strict  # an unknown key is an error here; in a list, `unread_columns` judges it
        self.problems: list[Diagnostic] = []
        self._required = [field for field in cells.context.program.fields_of(card) if field.default is None]
        self.columns = Columns(cells, card, self.problems)
        self._known: dict[tuple[str | None, str | None], tuple[int, Any]] = {}  # by header and cell
        self.explained: set[str] = set()  # required fields whose column is there but misspelt

    def own_records(self, records: list[Record], zone: Zone) -> list[Record]:
        """The records of this list. One sheet may hold several, told apart by columns `type` and `into`."""
        if typing := self._headings(records, "type"):
            records = self._of_this_type(records, typing)
        if placing := self._headings(records, "into"):
            records = [record for record in records if self._goes_into(zone, record, placing)]
        return records

    def _headings(self, records: list[Record], meaning: str) -> dict[str | None, Cell]:
        if meaning not in self.columns.given:
            return {}
        headings = {key.text: key for record in records for key, _ in record.entries}
        return {text: each for text, each in headings.items() if self.columns.meaning(each) == meaning}

    def _goes_into(self, zone: Zone, record: Record, placing: dict[str | None, Cell]) -> bool:
        for header, cell in record.entries:
            if header.text in placing and isinstance(cell, Cell):
                try:
                    return (
                        self.cells.require(cell, "term", lambda each: isinstance(each, Zone), "zone") is zone
                    )
                except RulesError as error:
                    self.problems += error.diagnostics if len(self.problems) < MOST_MISTAKES else []
                    return False
        return True

    def _of_this_type(self, records: list[Record], typing: dict[str | None, Cell]) -> list[Record]:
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
            for heading in typing.values():
                self.columns.disown(heading)
            return records
        known = self.cells.names("type", _is_card_type)
        strays = [cell for cell in cells if cell and not named[cell.text]] if not self.problems else []
        for cell in strays[:MOST_MISTAKES]:
            self.problems += self.cells.unknown(cell, "card type", known).diagnostics
        return [
            record
            for record, cell in zip(records, cells, strict=True)
            if not cell or named[cell.text] is self.card.of
        ]

    def check_columns(self, records: list[Record]) -> None:
        """A field that every card lacks is one mistake, not one for each card."""
        headings = {key.text: key for record in records for key, _ in record.entries}
        given = set(map(self.columns.meaning, headings.values()))
        absent = [each.name for each in self._required if each not in given and not self._is_explained(each)]
        if absent:
            self.explained.update(absent)
            message = f"no card in this list has {listed((f'`{name}`' for name in absent), 'or')}"
            help = f"{described(self.card)} needs it, so add a column for it and fill it in"
            if None in given:
                help += f', or name its column with `reading "…" as {absent[0]}`'
            self.problems.append(Diagnostic("missing-field", message, records[0].location, help))

    def _is_explained(self, field: Field) -> bool:
        return field.name in self.explained or field.name in self.columns.ambiguous

    def read(self, record: Record) -> tuple[dict[int, Any], int]:
        """The fields by column, and the number of copies."""
        fields: dict[int, Any] = {}
        copies, known = 1, self._known
        for header, datum in record.entries:
            seen = known.get((header.text, datum.text)) if type(datum) is Cell else None
            if seen and seen[0] not in fields:
                fields[seen[0]] = seen[1]
                continue
            meaning = self.columns.meaning(header)
            try:
                if isinstance(meaning, Field):
                    self._read_field(fields, meaning, header, datum)
                elif meaning == "copies":
                    copies = _copies(datum)
                elif self.strict and meaning in (None, "into"):
                    self._unknown_key(header)
            except RulesError as error:
                self.problems += error.diagnostics
        missing = [
            each.name for each in self._required if each.column not in fields and not self._is_explained(each)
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
            datum.text in DASHES and field.type.tag not in (Tag.TEXT, Tag.BOOL)
        ):
            fields[field.column] = None  # so that a bad cell is not also called missing
            fields[field.column] = self.cells.field_value(datum, field, self.card)
            if type(datum) is Cell:
                self._known[header.text, datum.text] = field.column, fields[field.column]

    def _unknown_key(self, key: Cell) -> None:
        close = did_you_mean(fold(key.text or ""), self.columns.names())
        self.explained.update(each.name for each in self._required if f"`{each.name}`" in (close or ""))
        message = f"{described(self.card)} has no field called {quoted(key.text or '')}"
        raise refuse(key, "unknown-field", message, close)


def _is_card_type(symbol: Symbol) -> bool:
    return symbol.role == Role.CARD


def _copies(datum: Datum) -> int:
    if isinstance(datum, Cell) and datum.text in (None, *DASHES):
        return 1
    copies = read_number(datum) if isinstance(datum, Cell) else -1
    if copies < 0 or copies % numbers.ONE:
        raise refuse(datum, "bad-number", "`copies` is a whole number, 0 or more")
    return copies // numbers.ONE
