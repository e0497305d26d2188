"""A card list's file as a grid, and the same file again with only the edits changed."""

from pathlib import Path

from superclub_dsl.base import Diagnostic, Location, RulesError
from superclub_dsl.cards.formats.grid import CardGrid, StoredList, Written
from superclub_dsl.cards.formats.records import JsonList, YamlList
from superclub_dsl.cards.formats.separated import SeparatedList
from superclub_dsl.files import YAML_SUFFIXES, list_format


def stored_list(file: str, data: bytes, columns: frozenset[str], sheet: str | None) -> StoredList:
    """`columns` are the folded headings that mean something. Raises RulesError."""
    suffix = list_format(Path(file), data)
    if suffix in YAML_SUFFIXES:
        return YamlList(file, data, columns, sheet)
    if suffix == ".json":
        return JsonList(file, data, columns, sheet)
    if suffix == ".xlsx":
        from superclub_dsl.cards.formats.xlsx.workbook import WorkbookList

        return WorkbookList(file, data, columns, sheet)
    return SeparatedList(file, data, columns, sheet)


def rewritten(stored: StoredList, grid: CardGrid) -> tuple[Written, StoredList]:
    """The first way of writing the grid that reads back the same, and that reading. Raises RulesError."""
    if any(len(row) != len(grid.headings) for row in grid.rows):
        raise RulesError(Diagnostic("bad-shape", "each row needs one cell for each heading"))
    if grid == stored.grid:
        return Written(stored.data, []), stored
    help = "give each column a heading of its own, and one of them a field's"
    for written in stored.writings(grid):
        try:
            again = stored_list(stored.file, written.data, stored.columns, stored.sheet)
        except RulesError as error:
            help = error.diagnostics[0].message
            continue
        if _content(again.grid, written) == _content(grid, written):
            return written, again
    message = "this list can't be saved so that it reads back the same"
    raise RulesError(Diagnostic("cant-save", message, Location(stored.file), help))


def _content(grid: CardGrid, written: Written) -> list[list[tuple[str, str]]]:
    def typed(row: int, column: int, text: str) -> str:
        return "" if (row, column) in written.worked_out else text

    headings = [typed(-1, column, text) for column, text in enumerate(grid.headings)]
    rows = (
        sorted((headings[column], text) for column, text in enumerate(texts) if typed(row, column, text))
        for row, texts in enumerate(grid.rows)
    )
    return list(filter(None, rows))
