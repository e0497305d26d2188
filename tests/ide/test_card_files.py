"""Cells are found where the reader of card lists found them."""

import csv
import io

import pytest
from hypothesis import given
from hypothesis import strategies as st

from superclub_dsl.files.sheets.csv_files import cell_spans
from superclub_dsl.ide.renaming import rename

LISTS = {
    "semicolons, with commas on more lines": "# one, two\n# three, four\nname;power\nA, B, C;lots\n",
    "commas, with semicolons on as many": "name,power,notes; more\nA;B,lots,x\n",
    "tabs": "name\tpower\nA, B; C\tlots\n",
    "line breaks in quotes": 'name;power\n"A,\nB,\n""C"",\nD,";lots\n',
    "a byte-order mark": '\ufeff"note;\nfull";power;suit\nA;lots;sun\n',
    "a byte-order mark and a separator line": "\ufeffsep=;\r\nname;power\r\nA,B;lots\r\n",
    "quotes typed by hand": 'name;power\n"Big" Sam, Jr;lots\n',
}


def put(desk, name, text, is_open):
    desk.buffers.update({name: text}) if is_open else desk.write(name, text)


def errors(desk, name):
    found = desk.ask("diagnostics", "draft.rules")["problems"][name]
    return [desk.quote(each).split(":", 2)[2] for each in found if each["severity"] == "error"]


@pytest.mark.parametrize("is_open", [False, True])
@pytest.mark.parametrize("text", LISTS.values(), ids=LISTS)
def test_a_mistake_and_a_heading_are_found_at_their_cells(desk, text, is_open):
    put(desk, "more.csv", text, is_open)
    place = desk.typing('cards Unit from "more.csv" into deck\nvalue v(u: Unit) = u.|power')
    assert errors(desk, "more.csv") == ["lots"]
    (edit,) = rename(desk.project, *place, "force").edits["more.csv"]
    start = desk.project.page("more.csv").text.index("power")
    assert edit == ((start, start + 5), "force")


def test_headings_from_reading_decide_the_separator(desk):
    desk.write("more.csv", "Note, in full;Kraft;Art, Gabe\nA, B;lots;Very brave, Brave\n")
    desk.typing('cards Unit from "more.csv" into deck reading "Kraft" as power, "Art, Gabe" as traits|')
    assert errors(desk, "more.csv") == ["lots"]
    found = desk.ask("references", *desk.at("duel.rules", "trait |brave"))
    assert [desk.quote(each) for each in found if each[0] == "more.csv"] == ["more.csv:2:Brave"]


def test_items_on_lines_of_their_own_in_one_cell_are_told_apart(desk):
    desk.write("units.csv", 'name;traits\nA;"Very brave\nBrave"\n')
    desk.revise(rename, *desk.at("duel.rules", "trait |brave"), "bold")
    assert desk.read("units.csv") == 'name;traits\nA;"Very brave\nBold"\n'


def test_a_column_with_no_values_is_renamed(desk):
    desk.write("units.csv", "name;power\nA;\n")
    desk.revise(rename, *desk.at("duel.rules", "|power"), "force")
    assert desk.read("units.csv") == "name;force\nA;\n"


def test_a_byte_order_mark_shifts_nothing_in_yaml(desk):
    desk.buffers["more.yaml"] = "\ufeff- {power: lots}\n"
    desk.typing('cards Unit from "more.yaml" into deck|')
    assert errors(desk, "more.yaml") == ["lots"]


@given(st.lists(st.lists(st.text('a,;\t"\n', max_size=4), min_size=2, max_size=2)), st.sampled_from(",;\t"))
def test_each_span_holds_its_cell(rows, separator):
    rows, file = [["name", "power"], *rows], io.StringIO()
    csv.writer(file, delimiter=separator, lineterminator="\n").writerows(rows)
    text = file.getvalue()
    written = [[text[start:end] for start, end in row] for row in cell_spans(text, frozenset(rows[0]))[:-1]]
    assert [
        [each[1:-1].replace('""', '"') if '"' in each else each for each in row] for row in written
    ] == rows
