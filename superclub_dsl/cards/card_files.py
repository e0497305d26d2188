"""Which cells of a card list or a table mention a name."""

import re
from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

from superclub_dsl.base import RulesError
from superclub_dsl.checker import CellReader, ListLine
from superclub_dsl.files import Cell, Datum, Items, Record, fold
from superclub_dsl.program import TRAIT, Role, Symbol, innermost


class Mention(NamedTuple):
    cell: Cell
    start: int  # in the cell's text


def spelling(name: str) -> re.Pattern[str]:
    """The ways in which a card list may write a name: `dark_stars`, `Dark stars`, `DARK-STARS`."""
    words = r"[-_ \u00a0/&]+".join(map(re.escape, name.split("_")))
    return re.compile(rf"(?<!\w){words}(?!\w)", re.IGNORECASE)


def respelt(new: str, written: str, old: str) -> str:
    """A new name in the style of the old: `Dark stars` keeps its capital and its spaces."""
    if written == old:
        return new
    text = new if "_" in written else new.replace("_", " ").strip()
    return text.upper() if written.isupper() else text[0].upper() + text[1:] if written[0].isupper() else text


def in_list(line: ListLine, symbol: Symbol) -> Iterator[Mention]:
    cells, columns = line.cards.cells, line.cards.columns
    with suppress(RulesError):  # it is reported where the list is checked
        found = line.read()
        for heading in found.headings:
            if columns.meaning(heading) is symbol and fold(heading.text or "") not in columns.reading:
                yield as_key(heading)
        for record in found.records:
            for heading, datum in record.entries:
                yield from in_value(cells, columns.meaning(heading), datum, symbol)


def as_key(key: Cell) -> Mention:
    """The name may follow a file's, as in `extra.power`."""
    return Mention(key, (key.text or "").rstrip(". ").rfind(".") + 1)


def in_value(
    cells: CellReader, holder: Symbol | str | None, datum: Datum, symbol: Symbol
) -> Iterator[Mention]:
    """Within what is given for a field, a variant or a column such as `type`."""
    if _may_hold(holder, symbol):
        for cell in _cells_in(datum):
            yield from in_cell(cells, cell, symbol)


def in_cell(cells: CellReader, cell: Cell, symbol: Symbol) -> Iterator[Mention]:
    for found in spelling(symbol.name).finditer(cell.text or ""):
        if _means(cells, cell, found, symbol):
            yield Mention(cell, found.start())


def _may_hold(field: Symbol | str | None, symbol: Symbol) -> bool:
    if not isinstance(field, Symbol):
        return (symbol.role, field) in (("card", "type"), ("zone", "into"))
    held = innermost(field.type)
    if symbol.role == Role.MEMBER:
        return held in (symbol.type, TRAIT)  # a trait's rating may be a member
    return symbol.role in (Role.TRAIT, Role.ZONE) and held.tag == symbol.type.tag


def _means(cells: CellReader, cell: Cell, found: re.Match[str], symbol: Symbol) -> bool:
    """Whether the words are this name, and not part of a longer one or another file's."""
    text = cell.text or ""
    start = max(text.rfind(mark, 0, found.start()) for mark in ",;([\n") + 1
    piece = re.split(r"[,;()\[\]\n]", text[start:], maxsplit=1)[0]
    for words in (piece, found[0]):
        named = cells.symbol(
            Cell(words, cell.location),
            "type" if symbol.role == Role.CARD else "term",
            lambda each: each.role == symbol.role and (each.role != Role.MEMBER or each.type == symbol.type),
        )
        if named:
            return named is symbol
    return False


def _cells_in(datum: Datum) -> Iterator[Cell]:
    if isinstance(datum, Items):
        for item in datum.items:
            yield from _cells_in(item)
    elif not isinstance(datum, Record):
        yield datum
