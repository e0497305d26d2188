"""Workbooks with formulas, stored as Excel stores them."""

import io
import re
import zipfile
from pathlib import Path

import openpyxl
import pytest
from openpyxl.workbook.defined_name import DefinedName
from openpyxl.worksheet.table import Table

from superclub_dsl.cards.formats.grid import CardGrid
from superclub_dsl.cards.formats.rewriting import rewritten, stored_list
from superclub_dsl.files.card_lists import read_card_list
from superclub_dsl.files.list_writing import zipped

COLUMNS = frozenset(["name", "power", "fee"])


def filled_down(*summary):
    """`fee` is twice the power, and a fourth row lies ready. The summary's results are all 99."""
    book = openpyxl.Workbook()
    book.active.title, book.calculation.fullCalcOnLoad = "My cards", False
    for row in (
        ["name", "power", "fee"],
        ["Ash", 1, "=0"],
        ["Birch", 2, "=1"],
        ["Cedar", 3, "=2"],
        [None, None, "=3"],
    ):
        book.active.append(row)
    book.create_sheet("Sums").append(["=" + each for each in summary])
    book.defined_names["powers"] = DefinedName("powers", attr_text="'My cards'!$B$2:$B$4")
    book.save(stream := io.BytesIO())
    archive = zipfile.ZipFile(stream)
    parts = {name: archive.read(name).decode() for name in archive.namelist()}
    shared = [
        '><f t="shared" ref="C2:C5" si="0">IF(A2="","",B2*2)</f><v>2</v>',
        *(f'><f t="shared" si="0"/><v>{fee}</v>' for fee in (4, 6)),
        ' t="str"><f t="shared" si="0"/><v></v>',
    ]
    first, second, empty = "xl/worksheets/sheet1.xml", "xl/worksheets/sheet2.xml", "<v ?/>|<v></v>"
    parts[first] = re.sub(rf"><f>(\d)</f>(?:{empty})", lambda found: shared[int(found[1])], parts[first])
    parts[second] = re.sub(empty, "<v>99</v>", parts[second])
    return zipped({name: part.encode() for name, part in parts.items()})


def edited(data, rows, headings=("name", "power", "fee")):
    grid = CardGrid(list(headings), [row.split(",") for row in rows.split()])
    return rewritten(stored_list("a.xlsx", data, COLUMNS, "My cards"), grid)[0]


def cells(data, area, sheet="My cards"):
    """Each one's formula or value, and its result."""
    books = (openpyxl.load_workbook(io.BytesIO(data), data_only=each) for each in (False, True))
    return list(
        zip(*([cell.value for row in book[sheet][area] for cell in row] for book in books), strict=True)
    )


def fee(row):
    return f'=IF(A{row}="","",B{row}*2)'


def test_typing_over_the_top_of_a_filled_down_formula_changes_only_that_cell():
    written = edited(filled_down("SUM('My cards'!C:C)", "'My cards'!C3"), "Ash,1,7 Birch,2,4 Cedar,3,6")
    assert cells(written.data, "C2:C4") == [(7, 7), (fee(3), 4), (fee(4), 6)]
    assert [result for _, result in cells(written.data, "A1:B1", "Sums")] == [17, 99]
    assert written.cautions == ["What you typed takes the place of the formula in C2."]


@pytest.mark.parametrize(("rows", "fees"), [("Ash,1,2 Birch,2,4", [2, 4]), ("Birch,2,4 Cedar,3,6", [4, 6])])
def test_formulas_follow_when_a_card_is_removed(rows, fees):
    written = edited(filled_down("SUM('My cards'!$C$2:C4)", "MAX(powers)", "A1+1"), rows)
    assert cells(written.data, "C2:C4") == [(fee(2), fees[0]), (fee(3), fees[1]), (fee(4), None)]
    sums = [("=SUM('My cards'!$C$2:C3)", sum(fees)), ("=MAX(powers)", fees[1] / 2), ("=A1+1", sum(fees) + 1)]
    assert (cells(written.data, "A1:C1", "Sums"), written.cautions) == (sums, [])


def test_a_new_card_takes_the_row_that_lies_ready_and_an_undo_keeps_the_formulas():
    written = edited(filled_down(), "Ash,5,2 Birch,2,4 Cedar,3,6 Dale,4,")
    assert cells(written.data, "C2:C5") == [(fee(2), 10), (fee(3), 4), (fee(4), 6), (fee(5), 8)]
    undone = edited(written.data, "Ash,1,2 Birch,2,4 Cedar,3,6 Dale,4,8")
    assert (cells(undone.data, "C2:C2"), undone.cautions) == ([(fee(2), 2)], [])
    assert not read_card_list(Path("a.xlsx"), undone.data, COLUMNS, "My cards").doubts


def test_a_row_that_is_put_between_others_widens_their_ranges():
    written = edited(filled_down("SUM(powers)", "'My cards'!B4"), "Ash,1,2 New,10,0 Birch,2,4 Cedar,3,6")
    assert cells(written.data, "A1:B1", "Sums") == [("=SUM(powers)", 16), ("='My cards'!B5", 99)]


def test_formulas_that_point_at_a_removed_column_are_told():
    written = edited(filled_down(), "Ash,2 Birch,4 Cedar,6", ["name", "fee"])
    assert cells(written.data, "B2:B2") == [('=IF(A2="","",#REF!*2)', None)]
    assert "#REF!" in written.cautions[0]


def test_a_tables_own_names_are_followed():
    book = openpyxl.Workbook()
    book.active.title = "My cards"
    book.active.append(["name", "power", "fee"])
    for row in ["Ash", 1], ["Birch", 2]:
        book.active.append([*row, "=Set[[#This Row],[power]]+SUM(Set[power])"])
    book.active.add_table(Table(displayName="Set", ref="A1:C3"))
    book.save(stream := io.BytesIO())
    written = edited(stream.getvalue(), "Ash,5,= Birch,2,=")
    assert ([result for _, result in cells(written.data, "C2:C3")], written.cautions) == ([12, 9], [])


RESULTS = {
    "-P^2+2*3": 31,
    "2^P%*0+10/4-1": 1.5,
    "(P+1)*-2": -12,
    "ROUND(P/2,0)+ROUND(-P*5,-1)": -27,
    "ROUND(P*0.201,2)": 1.01,
    "ROUNDUP(P/4,0)+ROUNDDOWN(P/3,1)+INT(-P/2)+ABS(-P)": 5.6,
    'IF(P*0.06=0.3,"même & <b>","no")': "même & <b>",
    "IF('My cards'!A2=\"ASH\",P>=6,1)": False,
    "AVERAGE('My cards'!B:B,2)+COUNT('My cards'!B1:B9)+COUNTA('My cards'!B1:B9)+MIN(P,'My cards'!Z9)": 15,
    "P+ROW()": 6,
    **dict.fromkeys(["P/0", 'P+"1"', "P&1", "SUMIF(powers,P)", 'INDIRECT("B2")', "powers*2", "nameless+1"]),
}


def test_no_formula_keeps_a_stale_result():
    formulas = (re.sub(r"\bP\b", "'My cards'!B2", each) for each in RESULTS)
    written = edited(filled_down(*formulas), "Ash,5,2 Birch,2,4 Cedar,3,6")
    results = [result for _, result in cells(written.data, "A1:Q1", "Sums")]
    assert results == [pytest.approx(each) if isinstance(each, float) else each for each in RESULTS.values()]
    assert "can work out 7 results" in written.cautions[0]
