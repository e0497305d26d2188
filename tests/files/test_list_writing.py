import io
from pathlib import Path

import openpyxl
import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from superclub_dsl.base.diagnostics import RulesError
from superclub_dsl.files.card_lists import read_card_list
from superclub_dsl.files.data import read_number
from superclub_dsl.files.list_writing import new_list

HEADER = ["name", "xp", "notes"]
TRICKY = [
    "=1+1",
    "-x",
    "@a",
    "+1",
    "'",
    "'a",
    "'=1",
    " a",
    "a ",
    " ",
    "\x1b[31mred",
    "<i>",
    "007",
    "No",
    "null",
]
TRICKY += [
    "~",
    "# a",
    "#N/A",
    '="a"',
    'a,"b";c\td',
    "a\nb",
    "_x001B_",
    "“a”",
    "\u00a0",
    "a;=1",
    "a\u00a0b",
    "a;=1",
    "\ufeffa",
    "\x85",
]
# Plain text has no NUL, and reads any line break as a newline.
characters = st.sampled_from("'\"=-# ,;\t\n\\:“”") | st.characters(codec="utf-8", exclude_characters="\0\r")
texts = st.text(characters, max_size=6)


@pytest.mark.parametrize("suffix", [".csv", ".tsv", ".xlsx", ".yaml", ".json"])
@settings(derandomize=True, database=None, deadline=None, max_examples=40)
@given(st.lists(st.tuples(texts, st.integers(-(10**9), 10**9), texts), max_size=8))
@example([(text, -15_000, text) for text in TRICKY])
def test_what_is_written_reads_back(suffix, rows):
    file = f"written{suffix}"
    data = new_list(file, HEADER, [[name, str(xp / 10_000), notes] for name, xp, notes in rows])
    found = []
    for record in read_card_list(Path(file), data, HEADER).records:
        cells = {
            key.text: read_number(cell) if key.text == "xp" else cell.text for key, cell in record.entries
        }
        found.append(tuple(cells.get(key, "") for key in HEADER))
    assert found == rows


def test_csv_guards_text_but_not_numbers():
    data = new_list("a.csv", HEADER, [["=1+1", "-2", "'t Hoen"], ["a;=1", "0.5", ""]])
    assert data == b'name,xp,notes\r\n\'=1+1,-2,\'t Hoen\r\n"a;=1","0.5",""\r\n'


def test_csv_with_accents_tells_excel_its_encoding():
    assert new_list("a.csv", ["name"], [["Zoë"]]) == "name\r\nZoë\r\n".encode("utf-8-sig")


def test_a_workbook_holds_text_and_numbers_and_no_formula():
    cells = openpyxl.load_workbook(io.BytesIO(new_list("a.xlsx", HEADER, [["=1+1", "2", "#N/A"]]))).active[2]
    assert [(cell.value, cell.data_type) for cell in cells] == [("=1+1", "s"), (2, "n"), ("#N/A", "s")]


@pytest.mark.parametrize(("name", "words"), [("a.xlsx", "32,767 characters"), ("a.doc", "not the name")])
def test_nothing_is_written_that_would_lose_text(name, words):
    with pytest.raises(RulesError, match=words):
        new_list(name, ["name"], [["x" * 40_000]])
