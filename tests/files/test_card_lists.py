from pathlib import Path

import pytest

from superclub_dsl.base.diagnostics import RulesError
from superclub_dsl.files.card_lists import read_card_list
from superclub_dsl.files.data import fold, read_number

COLUMNS = ("name", "xp", "dark_stars", "traits", "copies")
CARDS = [{"name": "Zoë", "xp": "3", "traits": "a, b"}, {"name": "007", "xp": "4", "dark_stars": "1"}]
HEADER, FIRST, SECOND = "name,xp,dark_stars,traits\n", 'Zoë,3,,"a, b"\n', "007,4,1,\n"
CLEAN = HEADER + FIRST + SECOND
SEMICOLONS = "name;xp;dark_stars;traits\nZoë;3;;a, b\n007;4;1;\n"


def read(text, name="cards.csv", encoding="utf-8"):
    return read_card_list(Path(name), text.encode(encoding), COLUMNS).records


def cards(*arguments):
    return [{fold(key.text): cell.text for key, cell in record.entries} for record in read(*arguments)]


def problems(*arguments):
    with pytest.raises(RulesError) as raised:
        read(*arguments)
    return raised.value.diagnostics


FORMS = {
    "clean": CLEAN,
    "no last newline": CLEAN.rstrip(),
    "CRLF": CLEAN.replace("\n", "\r\n"),
    "semicolons": SEMICOLONS,
    "tabs": SEMICOLONS.replace(";", "\t"),
    "bars": SEMICOLONS.replace(";", "|"),
    "sep line": "sep=;\n" + SEMICOLONS,
    "sep line, saved again": '"sep=;";;;\r\n' + SEMICOLONS,
    "title rows": "My cards, version 2, May\n\nName\n" + SEMICOLONS,
    "padded title": "My cards,,,\n,,,\n" + CLEAN,
    "empty rows": "\n" + HEADER + ",,,\n" + FIRST + "\n  \n" + SECOND + ",,,\n",
    "empty columns": ',name,,xp,dark_stars,traits,\n,Zoë,,3,,"a, b",\n,007,,4,1,,\n',
    "headers as typed": "Name, XP ,Dark stars,TRAITS\n" + FIRST + SECOND,
    "repeated header": HEADER + FIRST + HEADER.upper() + SECOND,
    "two lists pasted": HEADER + FIRST + "xp,dark stars,name\n4,1,007\n",
    "short rows": HEADER + FIRST + "007,4,1\n",
    "separator ends each row": HEADER + 'Zoë,3,,"a, b",\n007,4,1,,\n',
    "padding": HEADER + 'Zoë , 3 , , "a, b" \n007\u00a0,4,1,\n',
    "comments": "# my cards\n" + HEADER + "# the best, first\n" + FIRST + SECOND,
    "total row": CLEAN + "Total,7,1,\n",
    "copied from a web page": f"```csv\n{CLEAN}```\n",
    "non-breaking space": CLEAN.replace("a, b", "a,\u00a0b"),
    "protected zeros": HEADER + FIRST + '="007",4,1,\n',
}


@pytest.mark.parametrize("form", FORMS)
def test_each_form_gives_the_clean_result(form):
    assert cards(FORMS[form]) == CARDS


@pytest.mark.parametrize("name", ["a.CSV", "a.tsv", "a.txt"])
@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_names_and_encodings(name, encoding):
    assert cards(SEMICOLONS.replace(";", "\t"), name, encoding) == CARDS


@pytest.mark.parametrize(
    ("cell", "text"),
    [
        ('"two\nlines"', "two\nlines"),
        ('"say ""hi"""', 'say "hi"'),
        ('"Big" Sam', '"Big" Sam'),
        ("6'2\"", "6'2\""),
        ("'=1+1", "=1+1"),
        ("''=1+1", "'=1+1"),
        ("'t Hoen", "'t Hoen"),
        ("#9", "#9"),
        ("None", "None"),
        ("name", "name"),
    ],
)
def test_cells_are_read_as_typed(cell, text):
    assert cards(f"name,xp\n{cell},1\n") == [{"name": text, "xp": "1"}]


def test_a_card_may_be_called_total():
    assert cards(CLEAN + "Total,5,,\n")[-1] == {"name": "Total", "xp": "5"}


def test_a_single_column_is_never_split():
    assert cards("name\nSmith, Jo\n") == [{"name": "Smith, Jo"}]


def test_rows_are_counted_as_a_spreadsheet_shows_them():
    *_, last = read('sep=;\nTitle\n\n;name;xp\n;"two\nlines";1\n\n;Bo;2\n')
    key, cell = last.entries[1]
    assert (last.location.line, key.location[1:3], cell.location[:3]) == (6, (3, 3), ("cards.csv", 6, 3))


def test_cells_under_a_blank_heading_are_kept_for_a_warning():
    assert read("name,,xp\nBo,note,1\n")[0].entries[1][0].text == "(column B)"


def test_a_point_may_mark_thousands_beside_semicolons_or_decimal_commas():
    assert read_number(read("name,xp\nBo,1.250")[0].entries[1][1]) == 12_500
    with pytest.raises(RulesError, match=r"cards.csv:2:2: `1.250` could be 1250 or 1.250"):
        read_number(read("name;xp\nBo;1.250")[0].entries[1][1])
    with pytest.raises(RulesError, match="could be 1250"):
        read_number(read("name\txp\nBo\t1.250\nAl\t0,5")[0].entries[1][1])


@pytest.mark.parametrize(
    ("text", "code", "place", "words"),
    [
        ("name,traits\nBo,a, b", "extra-cells", (2, 3), "straight quotes"),
        ("name,xp\nBo,0,5", "extra-cells", (2, 3), "if `0,5` is one number"),
        ("name,xp,copies\nAl,1,\nBo,0,5,", "extra-cells", (3, 4), "if `0,5` is one number"),
        ("name;traits\nBo;a; b", "extra-cells", (2, 3), "a semicolon inside a cell"),
        ("name,xp,XP\nBo,1,2", "duplicate-column", (1, 3), "columns B and C"),
        ('name,xp\nAl,"1\nBo,2\n', "unclosed-quote", (2, 2), "never closed"),
        ('name,xp\n"Al,1\n"Bo",2\n', "unclosed-quote", (2, 1), "never closed"),
        ("Al,1\nBo,2", "no-header", (1, 1), "`name`"),
        ("", "no-header", (None, None), "empty"),
        pytest.param("name\n" + "x" * 200_000, "limit", (2, 1), "100,000 characters", id="long cell"),
        pytest.param("name\n" + "x\n" * 20_001, "limit", (20_002, 1), "20,000 cards", id="many cards"),
        pytest.param("name,xp\n" + "x," * 2_000, "limit", (2, 1), "1,000 columns", id="many columns"),
    ],
)
def test_what_is_refused(text, code, place, words):
    [found] = problems(text)
    assert (found.code, found.location[1:3]) == (code, place)
    assert words in f"{found.message} {found.help}"


def test_every_bad_row_is_reported():
    assert [found.location.line for found in problems("name,xp\na,1,2\nb,1\nc,1,2")] == [2, 4]


@pytest.mark.parametrize(
    ("name", "words"), [("a.ods", "export"), ("a.XLS", "export"), ("a.py", "must end in")]
)
def test_other_formats_are_refused(name, words):
    [found] = problems(CLEAN, name)
    assert found.code == "unknown-format"
    assert words in found.help


YAML = "- {name: Zoë, xp: 3, dark_stars: ~, traits: 'a, b'}\n-\n- name: 007\n  xp: 4\n  Dark stars: 1\n"


@pytest.mark.parametrize(
    ("text", "meant"), [(YAML, CARDS), ("cards:\n" + YAML, CARDS), ("name: No", [{"name": "No"}]), ("", [])]
)
def test_yaml_lists(text, meant, each_yaml_parser):
    assert cards(text, "a.YML") == meant


@pytest.mark.parametrize(
    ("text", "codes"),
    [
        ("- Bo\n- [1]\n- {xp: 1, XP: 2}", ["bad-shape", "bad-shape", "duplicate-key"]),
        ("Al: {xp: 1}\nBo: {xp: 2}", ["bad-shape"]),
        pytest.param("- {}\n" * 20_001, ["limit"], id="many cards"),
    ],
)
def test_yaml_of_the_wrong_shape(text, codes, each_yaml_parser):
    assert [found.code for found in problems(text, "a.yaml")] == codes


def doubted(text, name="cards.csv"):
    found = read_card_list(Path(name), text.encode(), COLUMNS).doubts
    return [(each.code, each.location.line) for each in found if each.severity == "error"]


@pytest.mark.parametrize("form", FORMS)
def test_no_forgiven_form_is_doubted(form):
    assert doubted(FORMS[form]) == []


@pytest.mark.parametrize("row", ["# Berg,4,1,a", "# note Total,7,1,", "# 9 is too many"])
def test_a_comment_is_no_mistake(row):
    assert (doubted(CLEAN + row), cards(CLEAN + row)) == ([], CARDS)


def test_cards_under_a_poorer_header_are_not_taken_for_a_title():
    assert doubted("name,xp,art\nAl,1,\n" + CLEAN) == [("doubtful-row", 1)]


@pytest.mark.parametrize("row", ["# 9 Striker,4", "# 9 Striker,x,,a", "# 9,4,1,a"])
def test_a_full_row_that_is_skipped_as_a_comment(row):
    assert doubted(HEADER + FIRST + row) == [("doubtful-row", 3)]


@pytest.mark.parametrize(
    ("text", "lines"),
    [
        ("- {name: Al}\n- {name: Silva, Jr, xp: 1}", [2]),
        ("- {name: Al, traits: a, b}", [1]),
        ("- name: Striker #9\n  xp: 3 #2 was too weak", [1]),
        ("- {name: 'Silva, Jr', xp: 0,5, traits: }\n- name: Silva, Jr # a remark", []),
    ],
)
def test_a_yaml_value_that_is_cut(text, lines, each_yaml_parser):
    assert doubted(text, "a.yaml") == [("cut-value", line) for line in lines]


JSON = '[\n\t{"name":"Zo\\u00eb","xp":3,"dark_stars":null,"traits":"a, b"},\n'
JSON += '{"name":"007","xp":4,"Dark stars":1}]'


@pytest.mark.parametrize("shape", ["%s", '{"cards": %s}', '{"name": "My set", "version": 2, "cards": %s}'])
def test_json_lists(shape):
    assert cards(shape % JSON, "a.json") == CARDS


@pytest.mark.parametrize(
    ("text", "cause"), [("[{},\n]", "comma"), ("// mine\n[]", "comment"), ("\n", "empty")]
)
def test_json_says_what_it_does_not_allow(text, cause):
    assert cause in problems(text, "a.json")[0].message


def test_json_text_is_kept_exactly_and_located():
    [card] = read('[\n {"name": "\\ud83d\\ude00, “a”: [\\"b\\"]"}]', "a.json")
    assert card.entries[0][1].text == '😀, “a”: ["b"]'
    assert card.entries[0][1].location[1:3] == (2, 12)


@pytest.mark.parametrize(
    ("text", "code", "line"),
    [
        ('[\n{"xp": 1,}]', "json-syntax", 2),
        ("", "json-syntax", 1),
        ('[{"name": "\\ud800"}]', "json-syntax", 1),
        ('[{"xp": 1,\n"xp": 2}]', "duplicate-key", 2),
        ('{"a": [{"xp": 1}], "b": [{"xp": 2}]}', "several-sheets", None),
        pytest.param("[" * 200 + "]" * 200, "limit", 1, id="deep"),
    ],
)
def test_json_that_is_refused(text, code, line):
    assert [(found.code, found.location.line) for found in problems(text, "a.json")] == [(code, line)]
