"""YAML and JSON lists, which hold one record for each card."""

import json
import re
from collections.abc import Callable, Iterator

from superclub_dsl.base import Diagnostic, Location, RulesError, Source
from superclub_dsl.cards.formats.grid import CardGrid, StoredText, Written
from superclub_dsl.files import (
    NUMBER,
    Cell,
    Datum,
    Items,
    Record,
    cards_in,
    comment_in,
    describe,
    fold,
    one_line,
    parse_json,
    parse_yaml,
    text_of,
)


class _RecordList(StoredText):
    _parse: Callable[[Source], Datum]

    def __init__(self, file: str, data: bytes, columns: frozenset[str], sheet: str | None) -> None:
        super().__init__(file, data, columns, sheet)
        self.whole = self._parse(Source(file, self.text))
        _, self.listed = cards_in(self.whole, columns, sheet)
        self.cards = [card for card in self.listed if isinstance(card, Record) and _is_filled(card)]
        for card in self.listed:
            if not isinstance(card, Record) and text_of(card):
                message = f"a card is a set of `field: value` pairs, but this is {describe(card)}"
                raise RulesError(Diagnostic("bad-shape", message, card.location))
        headings: dict[tuple[str, int], str] = {}
        self.entries = [self._by_column(card, headings) for card in self.cards]
        rows = [
            [text_of(card[at][1]) if at in card else "" for at in range(len(headings))]
            for card in self.entries
        ]
        self.grid = CardGrid(list(headings.values()) or ["name"], rows)
        self._places: dict[tuple[int | None, int | None], tuple[int, int | None]] = {}

    @staticmethod
    def _by_column(card: Record, headings: dict[tuple[str, int], str]) -> dict[int, tuple[Cell, Datum]]:
        """`Name` and `name` are one column, unless one card has both."""
        found: dict[int, tuple[Cell, Datum]] = {}
        names: list[str] = []
        for key, value in card.entries:
            name = fold(key.text or "")
            headings.setdefault(column := (name, names.count(name)), key.text or "")
            names.append(name)
            found[list(headings).index(column)] = key, value
        return found

    def cell_at(self, where: Location) -> tuple[int, int | None] | None:
        if not self._places:
            for row, (card, entries) in enumerate(zip(self.cards, self.entries, strict=True)):
                for column, (key, value) in entries.items():
                    self._places.setdefault(key.location[1:3], (-1, column))
                    for part in [value, *(value.items if isinstance(value, Items) else [])]:
                        self._places.setdefault(part.location[1:3], (row, column))
                self._places[card.location[1:3]] = row, None
        return self._places.get(where[1:3])

    def edits(self, grid: CardGrid) -> Iterator[tuple[int | None, list[tuple[str, Datum | str]]]]:
        """Each card's origin, and its entries: as they were, or as the text that was typed."""
        origins = self.origins(grid)
        for row, old in zip(grid.rows, origins.rows, strict=True):
            was = {} if old is None else self.entries[old]
            order, entries = {column: at for at, column in enumerate(was)}, []
            for at, (heading, text) in enumerate(zip(grid.headings, row, strict=True)):
                column = origins.columns[at]
                key, value = was.get(-1 if column is None else column, (None, None))
                if key and column is not None and heading == self.grid.headings[column]:
                    heading = key.text or ""
                if (kept := value is not None and text_of(value) == text) or text:
                    place = order.get(-1 if column is None else column, len(order))
                    entries.append((place, heading, value if kept and value else text))
            if any(row):
                yield old, [entry[1:] for entry in sorted(entries, key=lambda entry: entry[0])]

    def whole_with(self, grid: CardGrid) -> object:
        """The whole file as plain data, with this grid's cards in place of its own."""
        cards = [{key: self._plain(value) for key, value in entries} for _, entries in self.edits(grid)]
        entries = self.whole.entries if isinstance(self.whole, Record) else []
        own = [key for key, value in entries if isinstance(value, Items) and value.items is self.listed]
        return {key.text: cards if key in own else self._plain(it) for key, it in entries} if own else cards

    def _plain(self, datum: Datum | str) -> object:
        if isinstance(datum, Items):
            return [self._plain(item) for item in datum.items]
        if isinstance(datum, Record):
            return {key.text: self._plain(value) for key, value in datum.entries}
        return _typed(datum) if isinstance(datum, str) else self._scalar(datum)

    @staticmethod
    def _scalar(cell: Cell) -> object:
        return _typed(cell.text)


class JsonList(_RecordList):
    _parse = staticmethod(parse_json)

    def writings(self, grid: CardGrid) -> Iterator[Written]:
        indent = re.search(r"\n([ \t]+)\S", self.text)
        whole = self.whole_with(grid)
        yield self.encoded(json.dumps(whole, indent=indent[1] if indent else 2, ensure_ascii=False) + "\n")

    @staticmethod
    def _scalar(cell: Cell) -> object:
        if cell.text is None or _quote_before(cell):
            return cell.text
        value = json.loads(cell.text[:100])
        return value if json.dumps(value) == cell.text else cell.text  # such as 1.50, which a name may be


class YamlList(_RecordList):
    """Only the lines of the cards that changed are written anew."""

    _parse = staticmethod(parse_yaml)

    def writings(self, grid: CardGrid) -> Iterator[Written]:
        lines = self.text.removesuffix("\n").split("\n")
        if spans := self._spans(lines):
            yield self.encoded("\n".join(self._patched(lines, spans, grid)) + "\n")
        import yaml

        text = yaml.safe_dump(self.whole_with(grid), allow_unicode=True, sort_keys=False, width=10**6)
        has_more = any(map(comment_in, lines)) or re.search(r"(?<!\S)[&*]\w", self.text)
        loss = "This list has to be laid out afresh, so its comments and anchors will be lost."
        yield self.encoded(text, [loss] if has_more else [])

    def _spans(self, lines: list[str]) -> list[range]:
        """The lines of each card, if every card starts on a line of its own with a dash."""
        spans: list[range] = []
        for card in self.cards:
            start = (card.location.line or 1) - 1
            start -= start > 0 and lines[start - 1].strip() == "-"
            dash = re.match(r" *-(?: |$)", lines[start])
            if not dash or (spans and start < spans[-1].stop):
                return []
            end = start + 1
            for at in range(end, len(lines)):
                if lines[at].strip() and not lines[at].lstrip().startswith("#"):
                    if lines[at][: dash[0].index("-") + 1].strip():
                        break
                    end = at + 1
            spans.append(range(start, end))
        return spans

    def _patched(self, lines: list[str], spans: list[range], grid: CardGrid) -> Iterator[str]:
        owned, done, model = {line for span in spans for line in span}, spans[0].start, spans[0]
        yield from lines[:done]
        for old, entries in self.edits(grid):
            if old is None:
                yield from _card_lines(entries, lines[model.start])
                continue
            model = spans[old]
            yield from (lines[at] for at in range(done, model.start) if at not in owned)
            done, own = model.stop, lines[model.start : model.stop]
            if in_place := _in_place(self.cards[old], entries, own, model.start):
                yield from in_place
            else:
                indent = own[0][: own[0].index("-")]
                yield from (indent + comment for comment in map(comment_in, own) if comment)
                yield from _card_lines(entries, own[0])
        yield from (lines[at] for at in range(done, len(lines)) if at not in owned)


def _in_place(
    card: Record, entries: list[tuple[str, Datum | str]], lines: list[str], start: int
) -> list[str]:
    """The card's lines with each new value where the old one stood; none if that is not enough."""
    if [key.text for key, _ in card.entries] != [key for key, _ in entries]:
        return []
    lines = lines[:]
    for (_, old), (_, new) in reversed(list(zip(card.entries, entries, strict=True))):
        if isinstance(new, str):
            row, left = (old.location.line or 0) - 1 - start, (old.location.column or 1) - 1
            if not (isinstance(old, Cell) and old.text and 0 <= row < len(lines)):
                return []
            if not lines[row].startswith(old.text, left) or lines[row][:left].strip() == "":
                return []
            quotes = _quote_before(old)
            right = left + len(old.text)
            lines[row] = lines[row][: left - quotes] + one_line(new) + lines[row][right + quotes :]
    return lines


def _card_lines(entries: list[tuple[str, Datum | str]], like: str) -> list[str]:
    indent, _, rest = like.partition("-")
    pairs = [f"{one_line(key)}: {one_line(value)}" for key, value in entries]
    if rest.lstrip().startswith("{"):
        return [f"{indent}- {{{', '.join(pairs)}}}"]
    return [f"{indent}{' ' if at else '-'} {pair}" for at, pair in enumerate(pairs)]


def _typed(text: str | None) -> object:
    return json.loads(text) if text and NUMBER.fullmatch(text) else text


def _quote_before(cell: Cell) -> bool:
    return (cell.location.excerpt or "")[: (cell.location.column or 1) - 1].endswith(('"', "'"))


def _is_filled(card: Record) -> bool:
    return any(text_of(value) for _, value in card.entries)
