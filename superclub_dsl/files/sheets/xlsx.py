"""An XLSX file's sheets as rows of text.

openpyxl's parsers are driven directly. Its workbooks offer no formula beside its result, expand merged
ranges, unescape text in part, and read without bound.
"""

import io
import re
import zipfile
from collections.abc import Iterator
from typing import IO, Any
from xml.etree.ElementTree import Element, SubElement, iterparse

from openpyxl.reader.excel import ExcelReader
from openpyxl.styles.stylesheet import apply_stylesheet
from openpyxl.utils.escape import unescape
from openpyxl.worksheet._reader import FORMULA_TAG, INLINE_STRING, VALUE_TAG, WorkSheetParser
from openpyxl.xml.constants import SHARED_STRINGS, SHEET_MAIN_NS

from superclub_dsl.base import Diagnostic, Location, RulesError
from superclub_dsl.files.data import quoted
from superclub_dsl.files.sheets import grids as sheets
from superclub_dsl.files.sheets.grids import Row

UNPACKED_BYTES = 30_000_000
FORMATS = 200_000

_PLAIN_TAGS = rb"(?:\w+:)?(?:c|v|f|row|is|si|t)[\s/>]"
_OWN_FORMATS = 164  # the first number format that is not built in
_NS = f"{{{SHEET_MAIN_NS}}}"


class _Archive(zipfile.ZipFile):
    """Measures each part before it is parsed, and refuses to give more than the limits in all."""

    def __init__(self, file: str, data: bytes) -> None:
        super().__init__(io.BytesIO(data))
        self._where = Location(file)
        self._used: dict[str, int] = {}

    def open(self, name: Any, *_: Any, **__: Any) -> IO[bytes]:
        part = self.getinfo(name)
        if part.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise zipfile.BadZipFile("no spreadsheet program packs a workbook this way")
        self._use(part.file_size + 2_000, UNPACKED_BYTES, f"{UNPACKED_BYTES // 1_000_000} MB, unpacked")
        with super().open(part) as stream:
            content = stream.read(part.file_size)
        narrow = content.replace(b"\0", b"")
        if b"<!ENTITY" in narrow:
            raise zipfile.BadZipFile("XML entities can grow without bound")
        self._use(
            narrow.count(b"<") - narrow.count(b"</"), sheets.CELLS * 3, f"{sheets.CELLS:,} cells or styles"
        )
        self._use(len(re.findall(rb"<(?=(?:\w+:)?c[\s/>])", narrow)), sheets.CELLS, f"{sheets.CELLS:,} cells")
        others = re.findall(rb"<(?!/|" + _PLAIN_TAGS + rb")", narrow)
        self._use(len(others), FORMATS, f"{FORMATS:,} styles and other formats")
        return io.BytesIO(content)

    def _use(self, amount: int, limit: int, what: str) -> None:
        self._used[what] = self._used.get(what, 0) + amount
        if self._used[what] > limit:
            message = f"this workbook is past the limit of {what}"
            raise RulesError(Diagnostic("limit", message, self._where, "copy just the cards to a new file"))


class Workbook:
    def __init__(self, file: str, data: bytes) -> None:
        reader: Any = ExcelReader(io.BytesIO(data), read_only=True, data_only=True, keep_links=False)
        self.file = file
        self.archive = reader.archive = _Archive(file, data)
        reader.read_manifest()
        reader.read_workbook()
        self.book = reader.wb
        apply_stylesheet(self.archive, self.book)
        table = reader.package.find(SHARED_STRINGS)
        elements = iterparse(self.archive.open(table.PartName[1:])) if table else ()
        self.strings = [_joined(element) for _, element in elements if element.tag == _NS + "si"]
        # A script can't calculate, so it stores 0 and asks the next program to. That one drops the request.
        self.main_part: str = reader.parser.workbook_part_name
        settings = self.archive.read(self.main_part)
        self.uncalculated = re.search(rb"fullCalcOnLoad=.(?:1|true)", settings) is not None
        self.sheets = [
            Worksheet(self, sheet.name, sheet.state == "visible", link.target)
            for sheet, link in reader.parser.find_sheets()
            if link.target in self.archive.NameToInfo and "chartsheet" not in link.Type
        ]
        self.room = sheets.CELLS * 10  # for the gaps between cells too

    def number_format(self, style: int) -> str:
        own = self.book._cell_styles[style or 0].numFmtId - _OWN_FORMATS
        return str(self.book._number_formats[own]) if own >= 0 else ""


def _joined(text: Element) -> str:
    return "".join(each.text or "" for each in text.findall(_NS + "t") + text.findall(f"{_NS}r/{_NS}t"))


class _Parser(WorkSheetParser):
    def parse_cell(self, element: Any) -> Any:
        if element.get("t") == "inlineStr" and (text := element.find(INLINE_STRING)) is not None:
            # As a formula's text, it is read many times faster.
            del element[:]
            element.set("t", "str")
            SubElement(element, VALUE_TAG).text = _joined(text)
        cell: Any = super().parse_cell(element)
        cell["formula"] = element.find(FORMULA_TAG) is not None
        return cell


class Worksheet:
    """`faults` and `merged` are whole once its rows have all been read."""

    def __init__(self, workbook: Workbook, title: str, visible: bool, part: str) -> None:
        self.title, self.visible = title, visible
        self.faults: dict[tuple[int, int], Diagnostic] = {}
        self.merged: list[tuple[int, int, int, int]] = []  # left, top, right, bottom
        self._workbook, self.part = workbook, part

    def rows(self) -> Iterator[Row]:
        """Those with something in them."""
        workbook, book = self._workbook, self._workbook.book
        source = workbook.archive.open(self.part)
        parser: Any = _Parser(
            source, workbook.strings, True, book.epoch, book._date_formats, book._timedelta_formats
        )
        for number, cells in parser.parse():
            filled = {cell["column"]: text for cell in cells if (text := self._text(cell))}
            width = max(filled) if any(map(str.strip, filled.values())) else 0
            workbook.room -= width
            if workbook.room < 0 or number > sheets.ROWS or width > sheets.COLUMNS:
                raise sheets.too_many_cells(Location(workbook.file, number, width or 1))
            if width:
                yield number, [filled.get(column, "") for column in range(1, width + 1)]
        if parser.merged_cells:
            self.merged = [each.bounds for each in parser.merged_cells.mergeCell]

    def _text(self, cell: dict[str, Any]) -> str:
        value, recalculate = (
            cell["value"],
            "open the workbook in a spreadsheet program, recalculate and save it",
        )
        if value is None:
            if not cell["formula"] or cell["data_type"] == "str":  # the latter: a result of empty text
                return ""
            self._fault(cell, "this cell's formula has no saved result", f"{recalculate}, or type the value")
            return "="
        if cell["formula"] and value in (0, "0") and self._workbook.uncalculated:
            message = "this cell reads as 0, but a script wrote its formula and nothing has calculated it"
            self._fault(cell, message, f"{recalculate}, or type the value", "uncalculated")
        if isinstance(value, bool):
            return "TRUE" if value else "FALSE"
        if isinstance(value, int | float):
            if isinstance(value, int) and re.fullmatch(
                "00+", shown := self._workbook.number_format(cell["style_id"])
            ):
                return str(value).zfill(len(shown))
            return sheets.StoredNumber(number_text(value))
        if cell["data_type"] == "e":
            self._fault(cell, f"this cell shows the error {quoted(str(value))}", "mend its formula")
        elif isinstance(value, str):
            return _unescaped(value)
        else:
            message = f"the spreadsheet has turned this cell into a date or time, {quoted(str(value))}"
            self._fault(cell, message, "format the column as text or as numbers, and type the cell again")
        return str(value)

    def _fault(self, cell: dict[str, Any], message: str, advice: str, code: str = "bad-cell") -> None:
        where = Location(self._workbook.file, cell["row"], cell["column"])
        self.faults[cell["row"], cell["column"]] = Diagnostic(code, message, where, advice)


def number_text(value: float) -> str:
    """Spreadsheets show 15 digits, and the rest is noise from binary arithmetic."""
    return f"{round(value, 12):.15g}" if abs(value) < 1e11 else str(value)


def _unescaped(text: str) -> str:
    """XLSX writes a control character as `_x001B_`."""
    if "_x" in text:
        text = unescape(text).encode("utf-16", "surrogatepass").decode("utf-16", "replace")
    return text.replace("\r\n", "\n").replace("\r", "\n").replace("\0", "\ufffd")
