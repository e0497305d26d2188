"""Card lists cut down to what the rules read, which is all that a save or a shared file may hold."""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from pathlib import Path

from superclub_dsl.base import Diagnostic, Location, RulesError
from superclub_dsl.checker.cards.card_lists import ListLine, list_lines
from superclub_dsl.checker.context import Context
from superclub_dsl.files import CardFile, Cell, Datum, NewSheet, fold, list_bytes, list_format, text_of


def travelling_lists(
    contexts: Iterable[Context], lists: Mapping[str, bytes], replaced_too: bool = False
) -> dict[str, bytes]:
    """Each of `lists` that some line reads, with only those sheets, rows and columns. Every card keeps its
    row. With `replaced_too`, lines count that an `instead` has put out of play. Raises RulesError."""
    readers: dict[str, list[ListLine]] = {}
    for line in (each for context in contexts for each in list_lines(context)):
        if line.file in lists and (replaced_too or not line.is_replaced):
            readers.setdefault(line.file, []).append(line)
    return {
        file: lists[file] if all(each.unit.source.bundled for each in lines) else _cut(lists[file], lines)
        for file, lines in readers.items()
    }


class _SheetRead:
    """What the lines read of one sheet."""

    def __init__(self, found: CardFile) -> None:
        self.found, self.is_named = found, True
        self.headings: dict[str, Cell] = {}
        self.cells: dict[int, dict[str, Datum]] = {}  # by the record's place in the list, and folded heading

    def add(self, line: ListLine, found: CardFile) -> None:
        own = set(map(id, line.cards.own_records(found.records, line.zone)))
        self.is_named &= line.sheet is not None
        for heading in found.headings:
            if line.cards.columns.is_read(heading):
                self.headings.setdefault(fold(heading.text or ""), heading)
        for place, record in enumerate(found.records):
            if id(record) in own:
                # Lines may find different headers in a sheet, but they agree on its rows.
                self.cells.setdefault(record.location.line or 0 if found.is_sheet else place, {}).update(
                    (fold(key.text or ""), datum)
                    for key, datum in record.entries
                    if line.cards.columns.is_read(key)
                )

    def sheet(self, may_hide: bool) -> NewSheet:
        found, names = self.found, sorted(self.headings, key=lambda name: self.headings[name].location[1:3])
        rows: dict[int, list[Datum | str]] = {}
        number = 0
        for place, cells in sorted(self.cells.items()):
            number = max(number + 1, place if found.is_sheet else found.records[place].location.line or 0)
            rows[number] = [cells.get(name, "") for name in names]
        if rows and not found.is_sheet:  # with no header, the first card names what every card leaves empty
            used, first = set().union(*self.cells.values()), min(rows)
            rows[first] = [
                each if name in used else Cell(None, Location(""))
                for name, each in zip(names, rows[first], strict=True)
            ]
        headings = [self.headings[name].text or "" for name in names] or ["name"]
        top = found.headings[0].location.line if found.is_sheet else 0
        return NewSheet(headings, rows, top or 0, found.sheet, may_hide and self.is_named)


def _cut(data: bytes, lines: list[ListLine]) -> bytes:
    file = lines[0].file
    before = [(line, found) for line in lines for found in _read(line, data)]
    kept: dict[str | None, _SheetRead] = {}
    for line, found in before:
        kept.setdefault(found.sheet, _SheetRead(found)).add(line, found)
    # A line that names no sheet must still find only its own.
    sheets = [each.sheet(not all(other.is_named for other in kept.values())) for each in kept.values()]
    sheets.sort(key=lambda each: (each.hidden, min(each.rows, default=0)))
    if len(sheets) == 1 and all(line.sheet is None for line in lines):
        sheets = [sheets[0]._replace(title=None)]
    cut = list_bytes(file, list_format(Path(file), data), sheets) if sheets else b""
    for line, found in before:
        if [_cards(line, again) for again in _read(line, cut)] != [_cards(line, found)]:
            message = "what the rules read of this list can't be parted from the rest of it"
            advice = "copy just the cards, under one row of headings, to a new file"
            raise RulesError(Diagnostic("cant-export", message, Location(file), advice))
    return cut


def _read(line: ListLine, data: bytes) -> Iterator[CardFile]:
    with suppress(RulesError):  # a replaced list was never checked
        yield line.read(data)


def _cards(line: ListLine, found: CardFile) -> list[dict[str, str]]:
    cards = (
        {
            fold(key.text or ""): text_of(datum)
            for key, datum in each.entries
            if line.cards.columns.is_read(key)
        }
        for each in line.cards.own_records(found.records, line.zone)
    )
    return [each for each in cards if each or not found.is_sheet]
