from pathlib import Path

import pytest

from superclub_dsl.base.diagnostics import RulesError
from superclub_dsl.cards.editing import check_list, read_list, save_list
from superclub_dsl.cards.lists import lists_in
from superclub_dsl.cards.one_card import set_card_field
from superclub_dsl.cards.previews import printed_sheets, row_face
from superclub_dsl.cards.starting import list_choices, start_list
from superclub_dsl.files.list_writing import new_list

GAME = """\
game duel "Duel" for 2 seats
kind Element = fire, water
card Spell { element: Element
  power: number "Its damage." = 1 }
zone deck of Spell
trait echo(times: number) "Repeats {times} times." for Spell {}
rule sane "Nothing is too strong." { warn about any spell: Spell "too strong" when spell.power > 9 }
"""
SPEC = {"game": "duel.rules", "options": {}}


def game(file="spells.csv", rows=(("Ember", "fire", 2), ("Wave", "water", 3))):
    Path("duel.rules").write_text(f'{GAME}cards Spell from "{file}" into deck reading "Might" as power\n')
    Path(file).write_bytes(new_list(file, ["Name", "element", "Might"], [[*map(str, row)] for row in rows]))
    return lists_in(["duel.rules"])[0]


def open_list(name):
    opened = read_list(name)
    return check_list(name, opened["grid"]) | opened


def test_columns_come_with_their_choices(folder):
    opened = open_list(game())
    inputs = {each["name"]: each for each in opened["inputs"]}
    assert opened["meanings"] == ["name", "element", "power"]
    assert [each["value"] for each in inputs["element"]["choices"]] == ["fire", "water"]
    assert inputs["traits"]["choices"][0]["ratings"][0]["sort"] == "number"
    assert (inputs["power"]["default"], inputs["element"]["required"], opened["problems"]) == ("1", True, [])


@pytest.mark.parametrize("file", ["a.csv", "a.xlsx", "a.yaml", "a.json"])
def test_problems_lie_on_their_cells(folder, file):
    name = game(file)

    def cells(*rows):
        found = check_list(name, {"headings": ["Name", "element", "Might", "Art"], "rows": list(rows)})
        return {(each["code"], *each["cell"].values()) for each in found["problems"]}

    assert cells(
        ["", "", "", ""], ["A", "fier", "1", "x"], ["B", "", "1", ""], ["C", "fire", "lots", ""]
    ) == {
        ("unknown-column", -1, 3),
        ("unknown-name", 1, 1),
        ("missing-field", 2, 1),
        ("bad-number", 3, 2),
    }
    assert cells(["A", "fire", "1", ""], ["B", "fire", "10", ""]) == {("check", 1, 0)}


def test_a_list_opens_while_its_rules_are_broken(folder):
    name = game()
    Path("duel.rules").write_text(Path("duel.rules").read_text() + "value oops = nothing\n")
    opened = open_list(name)
    assert len(opened["grid"]["rows"]) == 2
    assert [(each["file"], each["cell"]) for each in opened["problems"]] == [("duel.rules", None)]


def test_saving_never_writes_over_another_programs_change(folder):
    name = game()
    opened = open_list(name)
    opened["grid"]["rows"][0][2] = "5"
    game(rows=[("Other", "fire", 1)])
    assert save_list(name, opened["grid"], opened["version"])["changed"]
    assert "Other" in Path("spells.csv").read_text()
    assert save_list(name, opened["grid"], None)["saved"]
    assert open_list(name)["grid"] == opened["grid"]


def test_a_face_shows_what_is_sound_in_a_row(folder):
    name, headings = game(), ["Name", "element", "Might", "traits"]
    face = row_face(name, headings, ["<img>", "oops", "7", "echo 2"])
    assert "&lt;img&gt;" in face
    assert "<dd>7</dd>" in face
    assert "Repeats 2 times." in face
    assert row_face(name, headings, ["# a note", "", "", ""]) is None


def test_a_new_list_is_loaded_and_only_its_cards_are_printed(folder):
    Path("mine.rules").write_text('expansion mine "Mine" for rivals\n')
    first = list_choices("mine.rules")[0]
    assert (first["type"], first["zones"][0]) == ("Player", "player_deck")
    name = start_list("mine.rules", "new.csv", "Player", "player_deck")
    assert lists_in(["mine.rules"]) == [name]
    assert open_list(name)["grid"] == {"headings": first["headings"], "rows": []}
    grid = {"headings": ["name", "position", "xp", "copies"], "rows": [["Kid", "keeper", "1", "3"]]}
    printed = printed_sheets(name, grid)
    assert printed["count"] == printed["page"].count("<article") == 3


@pytest.mark.parametrize("file", ["a.csv", "a.xlsx", "a.yaml", "a.json"])
def test_one_field_is_set_by_name(folder, file):
    name = game(file)
    assert set_card_field(SPEC, "wave", "power", "4.5") == {
        "saved": True,
        "losses": [],
        "file": file,
        "before": "3",
    }
    set_card_field(SPEC, "Ember", "traits", "echo(2)")
    assert open_list(name)["grid"]["rows"] == [
        ["Ember", "fire", "2", "echo(2)"],
        ["Wave", "water", "4.5", ""],
    ]


@pytest.mark.parametrize(
    ("arguments", "reason"),
    [
        (("Twin", "power", "1"), "2 rows"),
        (("Nobody", "power", "1"), "no card list has"),
        (("Wave", "powr", "1"), "no field"),
        (("Wave", "power", "lots"), "not a number"),
    ],
)
def test_a_doubtful_change_is_refused(folder, arguments, reason):
    game(rows=[("Twin", "fire", 1), ("Twin", "fire", 2), ("Wave", "water", 3)])
    before = Path("spells.csv").read_bytes()
    with pytest.raises(RulesError, match=reason):
        set_card_field(SPEC, *arguments)
    assert Path("spells.csv").read_bytes() == before


def test_a_bundled_list_is_never_changed():
    with pytest.raises(RulesError, match="comes with the game"):
        set_card_field({"game": "rivals", "options": {}}, "Dalquist", "fee", "1")
