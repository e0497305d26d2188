import datetime
import io
import re
import zipfile
from pathlib import Path

import openpyxl
import pytest
from openpyxl.xml.constants import SHARED_STRINGS, SHEET_MAIN_NS

from superclub_dsl.base.diagnostics import RulesError
from superclub_dsl.files.card_lists import read_card_list
from superclub_dsl.files.data import read_number

SHEET = "xl/worksheets/sheet1.xml"
ROWS = [["name", "xp"], ["Al", 1], ["Bo", 2]]
CARDS = [{"name": "Al", "xp": "1"}, {"name": "Bo", "xp": "2"}]


def workbook(*sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for number, rows in enumerate(sheets, 1):
        sheet = book.create_sheet(f"S{number}")
        for row in rows:
            sheet.append(row)
    return book


def saved(book, *replacements, part=SHEET):
    """The workbook's bytes, with its first sheet's XML edited as another program would have written it."""
    original, edited = io.BytesIO(), io.BytesIO()
    book.save(original)
    with zipfile.ZipFile(original) as source, zipfile.ZipFile(edited, "w", zipfile.ZIP_DEFLATED) as target:
        for name in source.namelist():
            content = source.read(name).decode().replace(" />", "/>").replace("<v></v>", "<v/>")
            for old, new in replacements if name == part else ():
                assert old in content
                content = content.replace(old, new)
            target.writestr(name, content)
    return edited.getvalue()


def read(data, name="cards.xlsx"):
    return read_card_list(Path(name), data, ["name", "xp", "club"]).records


def cards(*arguments):
    return [{key.text: cell.text for key, cell in record.entries} for record in read(*arguments)]


def problems(data):
    with pytest.raises(RulesError) as raised:
        read(data)
    return raised.value.diagnostics


def test_titles_and_gaps_keep_the_rows_numbers():
    data = saved(workbook([["My cards"], [], [None, "name", "xp"], [None, "Al", 1], [], [None, "Bo", 2]]))
    assert cards(data) == cards(data, "renamed.csv") == CARDS
    assert read(data)[1].entries[1][1].location[:3] == ("cards.xlsx", 6, 3)


@pytest.mark.parametrize(
    ("stored", "text"),
    [("0.30000000000000004", "0.3"), ("3.0", "3"), ("5.5511151231257827E-17", "0"), ("-2.5", "-2.5")],
)
def test_numbers_are_read_as_shown(stored, text):
    assert cards(saved(workbook(ROWS), ("<v>1</v>", f"<v>{stored}</v>")))[0]["xp"] == text


def test_only_text_can_be_an_ambiguous_number():
    stored, typed = (record.entries[0][1] for record in read(saved(workbook([["xp"], [1.125], ["1.250"]]))))
    assert read_number(stored) == 11_250
    with pytest.raises(RulesError, match="could be 1250"):
        read_number(typed)


def test_ticks_padded_numbers_and_guards():
    book = workbook([["name", "xp"], [7, True], ["'=1+1", False], ["a_x000D_\nb"]])
    book["S1"]["A2"].number_format = "000"
    assert cards(saved(book)) == [
        {"name": "007", "xp": "TRUE"},
        {"name": "=1+1", "xp": "FALSE"},
        {"name": "a\nb"},
    ]


def test_a_formula_gives_its_saved_result():
    book = workbook([["name", "xp"], ["Al", "=1+1"], ["Bo", '=""']])
    data = saved(book, ("<f>1+1</f><v/>", "<f>1+1</f><v>2</v>"), ('<c r="B3">', '<c r="B3" t="str">'))
    assert cards(data) == [{"name": "Al", "xp": "2"}, {"name": "Bo"}]


def test_spoilt_cells_are_errors_only_under_a_field():
    spoilt = ["=1+1", "#REF!", datetime.date(2024, 5, 1)]
    found = problems(saved(workbook([["name", "xp"], *(["Al", cell] for cell in spoilt)])))
    assert [each.location[1:3] for each in found] == [(2, 2), (3, 2), (4, 2)]
    for each, words in zip(found, ["no saved result", "`#REF!`", "into a date"], strict=True):
        assert words in each.message
    assert len(read(saved(workbook([["name", "notes"], *(["Al", cell] for cell in spoilt)])))) == 3


def test_merged_cells_fill_downwards_and_headings_are_passed_over():
    book = workbook([["My cards"], ["club", "name"], ["The best"], ["red", "Al"], [None, "Bo"], [None, "Cy"]])
    for merged in ("A1:B1", "A3:B3", "A4:A5"):
        book["S1"].merge_cells(merged)
    assert cards(saved(book)) == [
        {"club": "red", "name": "Al"},
        {"club": "red", "name": "Bo"},
        {"name": "Cy"},
    ]


@pytest.mark.parametrize(
    "edit",
    [
        ('<dimension ref="A1:B3"', '<dimension ref="A1:A1"'),
        ('<dimension ref="A1:B3"', '<dimension ref="A1:XFD1048576"'),
        ("</sheetData>", '</sheetData><mergeCells><mergeCell ref="C1:XFD1048576"/></mergeCells>'),
    ],
)
def test_wrong_and_huge_ranges_do_no_harm(edit):
    assert cards(saved(workbook(ROWS), edit)) == CARDS


def test_the_sheet_with_the_cards_is_found():
    assert cards(saved(workbook([["Read me"]], [["club"], ["red"]], [["name", "xp"]], ROWS))) == CARDS


def test_two_sheets_of_cards_are_ambiguous_until_one_is_hidden():
    book = workbook(ROWS, [["name", "xp"], ["Old", 9]])
    [found] = problems(saved(book))
    assert found.message == "the sheets `S1` and `S2` each look like the card list"
    book["S2"].sheet_state = "hidden"
    assert cards(saved(book)) == CARDS


@pytest.mark.parametrize(
    ("old", "new", "times", "code"),
    [
        ("</sheetData>", " ", 31_000_000, "limit"),
        ("</sheetData>", '<row r="2000000000"/>', 1, "limit"),
        ("</sheetData>", "<row", 1, "bad-workbook"),
        ("<worksheet", '<!DOCTYPE a [<!ENTITY b "c">]>', 1, "bad-workbook"),
    ],
)
def test_damaged_and_swollen_workbooks(old, new, times, code):
    assert [found.code for found in problems(saved(workbook(ROWS), (old, new * times + old)))] == [code]


def test_files_that_hold_no_cards():
    assert problems(b"name,xp\n")[0].code == "bad-workbook"
    assert problems(saved(workbook([["hello"]])))[0].code == "no-header"


def whole(data, sheet=None):
    return read_card_list(Path("cards.xlsx"), data, ["name", "xp"], sheet)


def test_a_named_sheet_is_read_even_if_hidden():
    book = workbook(ROWS, [["name", "xp"], ["Cy", 9]])
    book["S2"].sheet_state = "hidden"
    found = whole(saved(book), "s2")
    assert ([card.entries[0][1].text for card in found.records], found.skipped) == (["Cy"], ())
    with pytest.raises(RulesError, match="no sheet called `Spare`") as raised:
        whole(saved(book), "Spare")
    assert raised.value.diagnostics[0].help == "it has `S1` and `S2`"


@pytest.mark.parametrize(
    ("other", "count"),
    [
        ([["name", "Stars"], ["Cy", "many"]], 1),
        ([["Who", "Stars"], ["Cy", 2]], 1),
        ([["Notes"], ["Hello"]], 0),
    ],
)
def test_a_skipped_sheet_that_may_hold_cards(other, count):
    data = saved(workbook(ROWS, other))
    assert ['sheet "S2"' in found.help for _, found in whole(data).skipped] == [True] * count
    assert whole(data, "S1").skipped == ()


@pytest.mark.parametrize("by_script", [True, False])
def test_a_stored_zero_is_doubted_only_if_nothing_calculated_it(by_script):
    book = workbook([["name", "xp"], ["Al", "=2+2"], ["Bo", 0]])
    book.calculation.fullCalcOnLoad = by_script
    found = whole(saved(book, ("<v/>", "<v>0</v>"))).doubts
    assert [each.location[1:3] for each in found] == [(2, 2)] * by_script


@pytest.mark.parametrize("in_table", [True, False])
def test_text_is_unescaped_once(in_table):
    stored = "<t>a_x005F_x0041_b x005F_ </t><r><t>_x0041_</t></r>"
    cell = '<c t="s"><v>0</v></c>' if in_table else f'<c t="inlineStr"><is>{stored}</is></c>'
    plain, data = (
        saved(workbook([["name"]]), ("</sheetData>", f"<row>{cell}</row></sheetData>")),
        io.BytesIO(),
    )
    with zipfile.ZipFile(io.BytesIO(plain)) as source, zipfile.ZipFile(data, "w") as target:
        parts = {name: source.read(name).decode() for name in source.namelist()}
        listed = f'<Override PartName="/xl/texts.xml" ContentType="{SHARED_STRINGS}"/><Override'
        if in_table:
            parts["[Content_Types].xml"] = parts["[Content_Types].xml"].replace("<Override", listed, 1)
            parts["xl/texts.xml"] = f'<sst xmlns="{SHEET_MAIN_NS}"><si>{stored}</si></sst>'
            parts[SHEET] = re.sub('<c r="A1".*?</c>', '<c t="str"><v>name</v></c>', parts[SHEET])
        for name, content in parts.items():
            target.writestr(name, content)
    assert cards(data.getvalue()) == [{"name": "a_x0041_b x005F_ A"}]


@pytest.mark.parametrize(
    ("part", "end", "flood", "words"),
    [
        (SHEET, "</row>", "<c/>" * 400_000, "1,000,000 cells"),
        ("xl/styles.xml", "</cellXfs>", "<xf/>" * 300_000, "styles"),
    ],
    ids=["cells", "styles"],
)
def test_floods_are_refused_by_name(part, end, flood, words):
    [found] = problems(saved(workbook(ROWS), (end, flood + end), part=part))
    assert found.code == "limit" and words in found.message
