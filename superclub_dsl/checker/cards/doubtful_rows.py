"""Rows of a sheet that load as cards, though they look like something else."""

import re
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from itertools import groupby

from superclub_dsl.base.diagnostics import Diagnostic, RulesError
from superclub_dsl.checker.cards.columns import Columns
from superclub_dsl.files.data import Cell, Record, fold, quoted, read_number
from superclub_dsl.files.sheets.grids import TOTALS
from superclub_dsl.kernel.layout import NAME, TRAITS
from superclub_dsl.program.code import Field

Filled = dict[int, Cell]
"""A row's cells, by the column of their field."""

_COPIES = -1
_CURE = "delete it or start it with `# `; if it is a card, fill in another cell, if only with `-`"


def doubtful_rows(records: list[Record], columns: Columns) -> Iterator[Diagnostic]:
    rows = [_filled(record, columns) for record in records]
    sums = set(_sums(rows))
    # No subheading states a card type, though rows that were prepared in bulk may.
    typed = {
        at
        for at, each in enumerate(records)
        if any(columns.meaning(key) == "type" for key, _ in each.entries)
    }
    sparse = {at for at in _sparse(rows) if not (at in typed and NAME in rows[at])} - sums
    for index in sorted(sums):
        message = "this row adds up the rows above it, yet it is loaded as a card"
        advice = "delete it or start it with `# `; a last row that starts with `Total` is skipped too"
        yield Diagnostic("doubtful-row", message, records[index].location, advice, "warning")
    for is_sparse, run in groupby(range(len(rows)), sparse.__contains__):
        first, *others = run
        if not is_sparse or (first in typed and not others):
            continue
        if others:
            last = records[others[-1]].location.line
            message = f"this row and those down to row {last} are almost empty, yet each is loaded as a card"
        elif NAME in rows[first]:
            message = (
                f"{quoted(rows[first][NAME].text or '')} looks like a subheading, yet it is loaded as a card"
            )
        else:
            message = "this row is almost empty, yet it is loaded as a card"
        yield Diagnostic("doubtful-row", message, records[first].location, _CURE, "warning")


def _filled(record: Record, columns: Columns) -> Filled:
    return {
        meaning.column if isinstance(meaning, Field) else _COPIES: cell
        for heading, cell in record.entries
        if isinstance(meaning := columns.meaning(heading), Field) or meaning == "copies"
        if isinstance(cell, Cell)
    }


def _sparse(rows: list[Filled]) -> Iterator[int]:
    # Many a real card has no traits or copies, so those columns set no standard.
    sizes = sorted(len(row.keys() - {TRAITS, _COPIES}) for row in rows if len(row) > 1)
    usual = sizes[len(sizes) // 2] if sizes else 0
    named = [len(row) for row in rows if NAME in row]
    lone_cells_stand_out = usual > 2 or (usual == 2 and len(sizes) * 2 > len(rows))
    fullest = max(named, default=0)
    for index, row in enumerate(rows):
        if not row or (len(row) == 1 and lone_cells_stand_out):
            yield index
        elif named and NAME not in row:
            # A prepared row may have formulas and unticked boxes.
            typed = sum(cell.text not in ("0", "FALSE") for cell in row.values())
            if typed * 2 <= fullest and all(cell.text != "-" for cell in row.values()):
                yield index


def _sums(rows: list[Filled]) -> Iterator[int]:
    """Rows whose numbers add up all the cards above them, or those since the last such row."""
    numbers = {
        text: _number(cell) for text, cell in {c.text: c for row in rows for c in row.values()}.items()
    }
    whole: Counter[int] = Counter()
    part: Counter[int] = Counter()
    above: Filled = {}
    cards = 0
    for index, row in enumerate(rows):
        own = {column: number for column, cell in row.items() if (number := numbers[cell.text]) is not None}
        if cards > 1 and any(own.values()) and any(own.items() <= each.items() for each in (whole, part)):
            labels = [fold(cell.text or "") for column, cell in row.items() if column not in own]
            # 1, 2, 3 is no sum. It takes a lost name, a telling label, or too much for chance.
            lost_text = any(numbers[cell.text] is None for cell in above.values()) and not labels
            telling = any(word in label for label in labels for word in TOTALS)
            if lost_text or telling or (len(own) > 1 and cards > 3 and own.items() <= whole.items()):
                part.clear()
                yield index
                continue
        for column, number in own.items():
            whole[column] += number
            part[column] += number
        above, cards = row if len(row) > 1 else above, cards + 1


def _number(cell: Cell) -> int | None:
    if digits := re.fullmatch(r"([-−]?[0-9][0-9.,]*) ?[^\W\d]{0,9}", cell.text or ""):  # with any unit
        with suppress(RulesError):
            return read_number(Cell(digits[1], cell.location))
    return None
