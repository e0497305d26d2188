"""Places in card lists: where a cell stands in the text, and which cells mention a name."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache

from superclub_dsl.app.ide.pages import Page
from superclub_dsl.base.diagnostics import Location, RulesError, Span
from superclub_dsl.checker.cards.card_lists import read_list
from superclub_dsl.checker.cards.card_rows import CardReader
from superclub_dsl.checker.cards.cells import CellReader
from superclub_dsl.checker.cards.columns import Meaning
from superclub_dsl.checker.context import Context
from superclub_dsl.checker.names.units import Unit
from superclub_dsl.files.data import Cell, Datum, Items, Record, fold
from superclub_dsl.files.text import SHEET_SUFFIXES
from superclub_dsl.program.model import Field, Role, Symbol
from superclub_dsl.program.types import TRAIT, innermost
from superclub_dsl.syntax import nodes


def card_lists(context: Context) -> Iterator[tuple[Unit, nodes.CardList, str]]:
    """Each `cards` line in force, with the file that it names."""
    for unit in context.units:
        for node in unit.declarations:
            if isinstance(node, nodes.CardList):
                yield unit, node, context.library.relative(node.path.text, unit.source.file)


def span_of(page: Page, where: Location) -> Span:
    """The text that a location means. In a sheet it counts rows and cells, not lines and characters."""
    if where.line is None:
        return 0, 0
    if where.file.lower().endswith(SHEET_SUFFIXES):
        rows = _cells(page.text)
        row = rows[min(where.line, len(rows)) - 1]
        in_row = where.column is not None and where.column <= len(row)
        return row[(where.column or 1) - 1] if in_row else (row[0][0], row[-1][1])
    start, end = page.line(where.line - 1)
    if where.column is None:
        return start, end
    return min(start + where.column - 1, end), min(start + where.column - 1 + where.length, end)


@lru_cache(maxsize=4)
def _cells(text: str) -> list[list[Span]]:
    declared = re.match(r'(?i)"?sep=([^\w\n" ])"?[,;\t ]*\n', text)
    lines = text[:100_000].split("\n")
    likeliest = max("\t;|,", key=lambda mark: sum(mark in line for line in lines))
    mark = re.escape(declared[1] if declared else likeliest)
    cell = re.compile(rf'( *+"(?:[^"]++|"")*+" *+|[^{mark}\n]*+)({mark}|\n|\Z)')
    rows: list[list[Span]] = [[]]
    for found in cell.finditer(text, declared.end() if declared else 0):
        rows[-1].append(found.span(1))
        if found[2] == "\n":
            rows.append([])
    return rows


def spelling(name: str) -> re.Pattern[str]:
    """The ways in which a card list may write a name: `dark_stars`, `Dark stars`, `DARK-STARS`."""
    words = r"[-_ \u00a0/&]+".join(map(re.escape, name.split("_")))
    return re.compile(rf"(?<!\w){words}(?!\w)", re.IGNORECASE)


def mentions(context: Context, symbol: Symbol) -> Iterator[tuple[Location, int]]:
    """Each cell that means the symbol, and how far into the cell's text that starts."""
    pattern = spelling(symbol.name)
    meanings = {(site[0].file, site[1]): each for site, each in context.references}
    for unit, node, _ in card_lists(context):
        card = meanings.get((unit.source.file, node.card_type.name.span))
        if card is None or card.role != Role.CARD:
            continue
        cells = CellReader(context, unit)
        cards = CardReader(cells, card.type)
        # Following `reading` notes its names and mistakes, which the check has done already.
        with _leaving_no_trace(context):
            cards.columns.follow(unit, node)
        try:
            records = read_list(context, unit, node, cards).records
            for header, datum in (entry for record in records for entry in record.entries):
                field = cards.columns.meaning(header)
                if field is symbol:
                    if fold(header.text or "") not in cards.columns.reading:
                        yield header.location, (header.text or "").rstrip(". ").rfind(".") + 1
                elif _may_hold(field, symbol):
                    for cell in _cells_in(datum):
                        for found in pattern.finditer(cell.text or ""):
                            if _means(cells, cell, found, symbol):
                                yield cell.location, found.start()
        except RulesError:
            continue  # it is reported where the list is checked


@contextmanager
def _leaving_no_trace(context: Context) -> Iterator[None]:
    kept = context.references, context.diagnostics, context.misses
    context.references, context.diagnostics, context.misses = [], [], []
    try:
        yield
    finally:
        context.references, context.diagnostics, context.misses = kept


def _may_hold(field: Meaning, symbol: Symbol) -> bool:
    if not isinstance(field, Field):
        return (symbol.role, field) in (("card", "type"), ("zone", "into"))
    held = innermost(field.type)
    if symbol.role == Role.MEMBER:
        return held in (symbol.type, TRAIT)  # a trait's rating may be a member
    return symbol.role in (Role.TRAIT, Role.ZONE) and held.tag == symbol.type.tag


def _means(cells: CellReader, cell: Cell, found: re.Match[str], symbol: Symbol) -> bool:
    """Whether the words are this name, and not part of a longer one or another file's."""
    text = cell.text or ""
    start = max(text.rfind(mark, 0, found.start()) for mark in ",;([") + 1
    piece = re.split(r"[,;()\[\]]", text[start:], maxsplit=1)[0]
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
