"""Cards from an XLSX workbook."""

import warnings
from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import chain, islice
from typing import NamedTuple

from superclub_dsl.base import Diagnostic, Location, Remedy, RulesError, limits, not_collecting
from superclub_dsl.files.data import CardFile, fold, quoted
from superclub_dsl.files.sheets import grids as sheets
from superclub_dsl.files.sheets.grids import HeaderRow, Row
from superclub_dsl.files.sheets.xlsx import Workbook, Worksheet

_MOST_ROWS = limits.CARDS * 3 // 2  # with room for titles and comments
_NOTES = (
    *("notes", "changelog", "change_log", "changes", "history", "log", "todo", "to_do", "readme"),
    *("stats", "statistics", "summary", "totals", "results", "playtests", "playtest_notes"),
)


class _Glance(NamedTuple):
    """The top of a sheet, which is enough to tell whether it holds cards."""

    sheet: Worksheet
    top: list[Row]
    rest: Iterator[Row]
    header: HeaderRow

    @property
    def has_rows(self) -> bool:
        return self.header.position + 1 < len(self.top)


@contextmanager
def reading_workbook(file: str) -> Iterator[None]:
    try:
        with warnings.catch_warnings(), not_collecting():
            warnings.simplefilter("ignore")  # about styles and other features that don't bear on values
            yield
    except RulesError:
        raise
    except (
        Exception
    ) as error:  # openpyxl lets through whatever zipfile, the XML parser or its own code raises
        message = "this is not a readable XLSX workbook"
        advice = "open it in a spreadsheet program and save it again as .xlsx or .csv, without a password"
        raise RulesError(Diagnostic("bad-workbook", message, Location(file), advice)) from error


@not_collecting()
def read_workbook(file: str, data: bytes, columns: frozenset[str], title: str | None) -> CardFile:
    with reading_workbook(file):
        glances = [_glance(sheet, columns) for sheet in _candidates(Workbook(file, data), title)]
        chosen = _choose(file, glances, columns)
        rows = dict(islice(chain(chosen.top, chosen.rest), _MOST_ROWS))
        header = chosen.top[chosen.header.position][0]
        if beyond := next(chosen.rest, None):
            raise sheets.too_many_cards(Location(file, beyond[0], 1))
        _spread_merged(file, chosen.sheet.merged, rows, header)
    ordered = sorted(rows.items())
    position = sum(number < header for number, _ in ordered)
    found = sheets.read_records(file, ordered, position, columns, faults=chosen.sheet.faults)
    others = (each for each in glances if each is not chosen and _may_hold_cards(each))
    skipped = tuple((each.sheet.title, _skipped(file, each, chosen)) for each in others)
    return found._replace(sheet=chosen.sheet.title, skipped=skipped)


def sheet_of_cards(file: str, book: Workbook, columns: frozenset[str], title: str | None) -> Worksheet:
    return _choose(file, [_glance(sheet, columns) for sheet in _candidates(book, title)], columns).sheet


def _candidates(workbook: Workbook, title: str | None) -> list[Worksheet]:
    if title is None:
        return [sheet for sheet in workbook.sheets if sheet.visible]
    titles = [sheet.title for sheet in workbook.sheets]
    return [workbook.sheets[titles.index(sheets.pick_sheet(title, titles))]]


def _glance(sheet: Worksheet, columns: frozenset[str]) -> _Glance:
    rows = sheet.rows()
    top = list(islice(rows, sheets.TITLE_ROWS + 1))
    return _Glance(sheet, top, rows, sheets.find_header(top, columns))


def _choose(file: str, glances: list[_Glance], columns: frozenset[str]) -> _Glance:
    found = [each for each in glances if each.header.matches]
    if not found:
        raise sheets.no_header(file, next((each.top for each in glances if each.top), []), columns)
    found = [each for each in found if each.has_rows and each.header.matches > 1] or found
    most = max(each.header.matches for each in found)
    likely = [each.sheet.title for each in found if each.header.matches * 2 > most]
    if len(likely) > 1:
        raise sheets.several_sheets(file, likely, "the sheets ")
    return max(found, key=lambda each: each.header.matches)


def _may_hold_cards(glance: _Glance) -> bool:
    """It names a field above some rows, or is a table with numbers in it that isn't titled as notes."""
    if not glance.header.matches and fold(glance.sheet.title) in _NOTES:
        return False
    wide = [cells for _, cells in glance.top if sum(map(bool, cells)) > 1]
    has_numbers = any(
        text.isdigit() or isinstance(text, sheets.StoredNumber) for row in wide[1:] for text in row
    )
    return has_numbers or (glance.header.matches > 0 and glance.has_rows)


def _skipped(file: str, glance: _Glance, chosen: _Glance) -> Diagnostic:
    title, read = glance.sheet.title, chosen.sheet.title
    message = f"the sheet {quoted(title)} may hold cards, but only {quoted(read)} is read"
    advice = (
        f'write `sheet "{read}"` after the name of the file; to load both, add a line with `sheet "{title}"`'
    )
    where = Location(file, glance.top[glance.header.position][0], 1)
    cures = Remedy(f"Use only {quoted(read)}", sheets=(read,)), Remedy("Use both", sheets=(read, title))
    return Diagnostic("skipped-sheet", message, where, advice, cures=cures)


def _spread_merged(
    file: str, ranges: list[tuple[int, int, int, int]], rows: dict[int, list[str]], header: int
) -> None:
    """A cell merged downwards fills each of its rows. One merged across an empty row is a heading."""
    numbers = sorted(rows)
    room = sheets.CELLS
    for left, top, right, bottom in ranges:
        cells = rows.get(top, [])
        if not 0 < left <= len(cells) or bottom < header:
            continue
        if top > header and right > left and sum(map(bool, cells)) == 1:
            del rows[top]
            continue
        covered = numbers[bisect_right(numbers, top) : bisect_left(numbers, bottom + 1)]
        room -= len(covered) * (1 + left // 50)  # a row is filled out as far as the cell
        if room < 0:
            raise sheets.too_many_cells(Location(file, top, left))
        for number in covered:
            if number in rows and (top > header or number == header):
                _put(rows[number], left, cells[left - 1])


def _put(cells: list[str], column: int, text: str) -> None:
    cells += [""] * (column - len(cells))
    cells[column - 1] = text
