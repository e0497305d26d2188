"""Writing a card list that opens safely in a spreadsheet and reads back as it was."""

import csv
import io
import json
import re
from collections.abc import Sequence
from pathlib import Path

from superclub_dsl.base.diagnostics import Diagnostic, Location, RulesError
from superclub_dsl.files.card_lists import YAML_SUFFIXES, list_format
from superclub_dsl.files.sheets.formula_escaping import guard, unguard
from superclub_dsl.files.writing import write_atomically

Grid = Sequence[Sequence[str | int | float]]

_EXCEL_CELL_LENGTH = 32_767


def write_sheet(path: Path, header: Sequence[str], rows: Grid) -> None:
    """Write CSV, TSV, XLSX, JSON or YAML, as the suffix says. Empty text leaves its cell empty."""
    suffix = list_format(path)
    if suffix in YAML_SUFFIXES:
        write_atomically(path, _yaml(header, rows))
    elif suffix == ".json":
        write_atomically(path, json.dumps(_cards(header, rows), indent=2) + "\n")
    elif suffix == ".xlsx":
        write_atomically(path, _workbook(str(path), [header, *rows]))
    else:
        write_atomically(path, _separated([header, *rows], "," if suffix == ".csv" else "\t"))


def _separated(grid: Grid, separator: str) -> str:
    stream = io.StringIO()
    plain = csv.writer(stream, delimiter=separator)
    quoting = csv.writer(stream, delimiter=separator, quoting=csv.QUOTE_NONNUMERIC)
    for row in grid:
        cells = [guard(cell) if isinstance(cell, str) else cell for cell in row]
        # A spreadsheet set up for another separator would find a formula in an unquoted `a;=1+1`.
        risky = any(isinstance(cell, str) and re.search(r"[,;\t]\s*[-=+@]", cell) for cell in cells)
        (quoting if risky else plain).writerow(cells)
    text = stream.getvalue()
    # Excel takes a file for UTF-8 only if it starts with a byte-order mark.
    return text if text.isascii() else "\ufeff" + text


def _workbook(file: str, grid: Grid) -> bytes:
    from openpyxl import Workbook
    from openpyxl.styles import Font
    from openpyxl.utils import get_column_letter

    workbook = Workbook()
    sheet = workbook.worksheets[0]
    sheet.title, sheet.freeze_panes = "Cards", "A2"
    widths: dict[int, int] = {}
    for number, row in enumerate(grid, 1):
        for column, value in enumerate(row, 1):
            widths[column] = max(widths.get(column, 0), len(str(value)))
            if not isinstance(value, str):
                sheet.cell(number, column, value)
            elif value:
                cell = sheet.cell(number, column, workbook_text(value, Location(file, number, column)))
                # openpyxl takes `=1+1` for a formula. The format keeps `007` text when it is edited.
                cell.data_type, cell.number_format = "s", "@"
    for column, width in widths.items():
        sheet.cell(1, column).font = Font(bold=True)
        sheet.column_dimensions[get_column_letter(column)].width = min(width, 40) + 2
    stream = io.BytesIO()
    workbook.save(stream)
    return stream.getvalue()


def workbook_text(text: str, where: Location) -> str:
    if unguard(text) != text or text.startswith("# "):
        text = guard(text)
    # XML can't hold control characters, so XLSX has a code for them.
    unfit = "[\x00-\x08\x0b-\x1f\ud800-\udfff\ufffe\uffff]|_(?=x[0-9A-Fa-f]{4})"
    text = re.sub(unfit, lambda found: f"_x{ord(found[0]):04X}_", text)
    if len(text) > _EXCEL_CELL_LENGTH:
        message = f"this text is past a workbook's limit of {_EXCEL_CELL_LENGTH:,} characters in a cell"
        raise RulesError(Diagnostic("limit", message, where, "write a .csv file instead"))
    return text


def _cards(header: Sequence[str], rows: Grid) -> list[dict[str, str | int | float]]:
    return [{key: cell for key, cell in zip(header, row, strict=False) if cell != ""} for row in rows]


def _yaml(header: Sequence[str], rows: Grid) -> str:
    import yaml

    def represent_text(dumper: yaml.SafeDumper, text: str) -> yaml.Node:
        # Double quotes shield what the reader would otherwise mend as pasted spaces, quotes or bullets.
        simple = text.isprintable() and not re.search("[“”„‘‚–—−•]", text)
        return dumper.represent_scalar("tag:yaml.org,2002:str", text, style=None if simple else '"')

    class Dumper(yaml.SafeDumper):
        pass

    Dumper.add_representer(str, represent_text)
    text = yaml.dump(
        _cards(header, rows), Dumper=Dumper, allow_unicode=True, sort_keys=False, width=1_000_000
    )
    return re.sub(r"[^\n -~]", lambda found: _visible(found[0]), text)


def _visible(character: str) -> str:
    return character if character.isprintable() else f"\\U{ord(character):08X}"
