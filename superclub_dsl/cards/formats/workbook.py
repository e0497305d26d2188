"""XLSX. Only the one sheet's rows are touched: a library that loads and saves a whole workbook drops its
charts, its pictures and its formulas' results."""

import io
import re
import warnings
import zipfile
from collections.abc import Iterator
from xml.sax.saxutils import escape

from openpyxl.utils import column_index_from_string

from superclub_dsl.base import limits
from superclub_dsl.base.diagnostics import Diagnostic, Location, RulesError
from superclub_dsl.cards.formats.grid import Grid, Origins, Stored, Written, shown, squared
from superclub_dsl.files.list_writing import NUMBER, workbook_text
from superclub_dsl.files.sheets import grids as sheets
from superclub_dsl.files.sheets.grids import column_letters
from superclub_dsl.files.sheets.workbooks import sheet_of_cards
from superclub_dsl.files.sheets.xlsx import Workbook


def _element(name: str) -> re.Pattern[str]:
    """Its prefix, attributes and content. None of these elements holds another of its name."""
    return re.compile(rf"<(\w+:|){name}((?:\s[^>]*?)?)(?:/>|>(.*?)</\1{name}>)", re.DOTALL)


_DATA, _ROW, _CELL, _FORMULA, _MERGES = map(_element, ("sheetData", "row", "c", "f", "mergeCells"))
_PINNED = {
    "legacyDrawing": "notes",
    "hyperlink": "links",
    "conditionalFormatting": "colour rules",
    "dataValidation": "drop-down lists",
    "tablePart": "table borders",
    "drawing": "pictures and charts",
}

_Cells = dict[int, tuple[str, str]]  # by column number: attributes but the place, and content


class WorkbookList(Stored):
    def __init__(self, file: str, data: bytes, columns: frozenset[str], sheet: str | None) -> None:
        super().__init__(file, data, columns, sheet)
        try:
            with warnings.catch_warnings():
                warnings.simplefilter("ignore")  # about styles
                book = Workbook(file, data)
                self._sheet = sheet_of_cards(file, book, columns, sheet)
                filled = list(self._sheet.rows())
        except RulesError:
            raise
        except Exception:  # openpyxl lets through whatever zipfile or the XML parser raises
            advice = "open it in a spreadsheet program and save it again as .xlsx, without a password"
            message = "this is not a readable XLSX workbook"
            raise RulesError(Diagnostic("bad-workbook", message, Location(file), advice)) from None
        if filled[-1][0] > limits.CARDS * 2:
            raise sheets.too_many_cards(Location(file, filled[-1][0], 1))
        top, by_number = filled[sheets.find_header(filled, columns).position][0], dict(filled)
        rows = [[*map(shown, by_number.get(number, []))] for number in range(top, filled[-1][0] + 1)]
        self.grid, self.first_row = squared(rows[0], rows[1:]), top + 1
        self._spread: set[tuple[int, int]] = set()
        # A cell merged downwards fills each of its rows, as it does when the list is loaded.
        for left, upper, _, lower in self._sheet.merged:
            if upper > top and left <= len(self.grid["headings"]):
                covered = self.grid["rows"][upper - self.first_row : lower - top]
                for number, row in enumerate(covered[1:], upper + 1):
                    if any(row):
                        row[left - 1] = covered[0][left - 1]
                        self._spread.add((number, left))

    def writings(self, grid: Grid) -> Iterator[Written]:
        with zipfile.ZipFile(io.BytesIO(self.data)) as archive:
            if sum(each.file_size for each in archive.infolist()) > 200_000_000:
                raise RulesError(
                    Diagnostic("limit", "this workbook is too large to edit here", Location(self.file))
                )
            parts = {each.filename: archive.read(each) for each in archive.infolist()}
        xml = parts[self._sheet.part].decode("utf-8", "replace")
        edit = _Edit(self, grid, self.origins(grid), self._spread)
        parts[self._sheet.part] = edit.applied_to(xml, self._sheet.merged).encode()
        losses = edit.losses
        if edit.moved and (
            pinned := [what for tag, what in _PINNED.items() if re.search(rf"[<:]{tag}[\s>]", xml)]
        ):
            losses.append(
                f"The sheet's {', '.join(pinned)} stay where they are, and won't move with their cells."
            )
        if any(
            _FORMULA.search(part.decode("utf-8", "replace"))
            for name, part in parts.items()
            if "worksheets/" in name
        ):
            losses.append(
                "Formulas keep their old results until the workbook is recalculated in a spreadsheet program."
                + " Those that point at moved cells are not adjusted." * edit.moved
            )
        _drop_calculation_order(parts)
        stream = io.BytesIO()
        with zipfile.ZipFile(stream, "w", zipfile.ZIP_DEFLATED) as archive:
            for name, part in parts.items():
                archive.writestr(name, part)
        yield Written(stream.getvalue(), list(dict.fromkeys(losses)))


class _Edit:
    """Rows and columns are counted from 1 here, as in the file."""

    def __init__(self, stored: Stored, grid: Grid, origins: Origins, spread: set[tuple[int, int]]) -> None:
        self.file, self.top, self.spread = stored.file, stored.first_row - 1, spread
        self.before = [stored.grid["headings"], *stored.grid["rows"]]
        self.after = [grid["headings"], *grid["rows"]]
        self.rows = [self.top, *(None if old is None else old + self.top + 1 for old in origins.rows)]
        self.columns = [None if old is None else old + 1 for old in origins.columns]
        self.moved = self.rows[: len(self.before)] != [*range(self.top, self.top + len(self.before))]
        self.moved |= self.columns[: len(self.before[0])] != [*range(1, len(self.before[0]) + 1)]
        self.losses: list[str] = []
        self.prefix = ""

    def applied_to(self, xml: str, merged: list[tuple[int, int, int, int]]) -> str:
        data = _DATA.search(xml)
        assert data  # it has been read
        self.prefix = p = data[1]
        old = _rows_in(data[3] or "")
        # Formulas that are filled down share one text, so none of them can outlast the first.
        self.freezes = self.moved or any(
            "ref=" in content and self._is_replaced(number, column)
            for number, (_, cells) in old.items()
            for column, (_, content) in cells.items()
        )
        new = {number: row for number, row in old.items() if not 0 <= number - self.top < len(self.before)}
        for number, (texts, was) in enumerate(zip(self.after, self.rows, strict=True), self.top):
            attributes, cells = old.get(was or 0, ("", {}))
            beyond = {at: cell for at, cell in cells.items() if at > max(len(texts), len(self.before[0]))}
            new[number] = attributes, beyond | dict(self._cells(number, texts, was, cells))
        rows = "".join(self._row(number, *new[number]) for number in sorted(new))
        kept = [f'<{p}mergeCell ref="{place}"/>' for each in merged if (place := self._merge(*each))]
        merges = f"<{p}mergeCells>{''.join(kept)}</{p}mergeCells>" if kept else ""
        head = re.sub(r"<(?:\w+:)?dimension\s[^>]*/>", "", xml[: data.start()])
        return f"{head}<{p}sheetData>{rows}</{p}sheetData>{_MERGES.sub(merges, xml[data.end() :])}"

    def _is_replaced(self, row: int, column: int) -> bool:
        at = row - self.top
        inside = 0 <= at < len(self.before) and column <= len(self.before[0])
        return inside and self.before[at][column - 1] != self.after[at][column - 1]

    def _cells(
        self, number: int, texts: list[str], was: int | None, cells: _Cells
    ) -> Iterator[tuple[int, tuple[str, str]]]:
        for column, (text, old) in enumerate(zip(texts, self.columns, strict=True), 1):
            attributes, content = cells.get(old or 0, ("", ""))
            same = (
                was and old and self.before[was - self.top][old - 1] == text and (was, old) not in self.spread
            )
            if same and not (self.freezes and _FORMULA.search(content)):
                if old in cells:
                    yield column, (attributes, content)
                continue
            if _FORMULA.search(content):
                self.losses.append("Formulas in cells that you changed or moved become plain values.")
            style = re.search(r'\ss=["\']\d+["\']', attributes)
            yield column, self._typed(text, style[0] if style else "", Location(self.file, number, column))

    def _typed(self, text: str, style: str, where: Location) -> tuple[str, str]:
        p = self.prefix
        if not text or NUMBER.fullmatch(text):
            return style, text and f"<{p}v>{text}</{p}v>"
        safe = workbook_text(text, where)
        safe = safe.removeprefix("'") if text.startswith(("# ", "'# ")) else safe
        return f'{style} t="inlineStr"', f'<{p}is><{p}t xml:space="preserve">{escape(safe)}</{p}t></{p}is>'

    def _row(self, number: int, attributes: str, cells: _Cells) -> str:
        p = self.prefix
        inside = (
            f'<{p}c r="{column_letters(column)}{number}"{cells[column][0]}>{cells[column][1]}</{p}c>'
            for column in sorted(cells)
        )
        return f'<{p}row r="{number}"{attributes}>{"".join(inside)}</{p}row>'

    def _merge(self, left: int, upper: int, right: int, lower: int) -> str | None:
        """Where merged cells now lie. They are parted if they no longer touch, or no longer agree."""
        if lower >= self.top and upper < self.top + len(self.before):
            rows = [self.top + at for at, old in enumerate(self.rows) if old and upper <= old <= lower]
            columns = [at for at, old in enumerate(self.columns, 1) if old and left <= old <= right]
            if len(rows) * len(columns) < 2:
                return None
            block = [self.after[row - self.top][columns[0] - 1 : columns[-1]] for row in rows]
            if rows[-1] - rows[0] >= len(rows) or any(
                any(row[1:]) or row[0] != block[0][0] for row in block if any(row) or upper > self.top
            ):
                self.losses.append("Merged cells that you changed are no longer merged.")
                return None
            left, upper, right, lower = (
                columns[0],
                rows[0] if upper >= self.top else upper,
                columns[-1],
                rows[-1],
            )
        return f"{column_letters(left)}{upper}:{column_letters(right)}{lower}"


def _rows_in(data: str) -> dict[int, tuple[str, _Cells]]:
    rows: dict[int, tuple[str, _Cells]] = {}
    number = 0
    for _, attributes, content in _ROW.findall(data):
        place, attributes = _placed(attributes)
        number, column, cells = int(place) if place else number + 1, 0, {}
        for _, own, inside in _CELL.findall(content):
            place, own = _placed(own)
            column = column_index_from_string(place.rstrip("0123456789")) if place else column + 1
            cells[column] = own, inside
        rows[number] = re.sub(r'\sspans=["\'][^"\']*["\']', "", attributes), cells
    return rows


def _placed(attributes: str) -> tuple[str, str]:
    found = re.search(r'\sr=["\'](\w+)["\']', attributes)
    return (found[1], attributes.replace(found[0], "")) if found else ("", attributes)


def _drop_calculation_order(parts: dict[str, bytes]) -> None:
    """Excel calls a file damaged if this names a cell with no formula. It makes a new one by itself."""
    if parts.pop("xl/calcChain.xml", None):
        for name in parts.keys() & {"[Content_Types].xml", "xl/_rels/workbook.xml.rels"}:
            parts[name] = re.sub(rb"<[^<>]*calcChain\.xml[^<>]*/>", b"", parts[name])
