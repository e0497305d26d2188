"""Each cure leaves the cards that its label promises, and no error."""

import openpyxl
import pytest

from superclub_dsl.base import RulesError, has_errors, in_order
from superclub_dsl.cards import ListName, check_list, cured, list_offers, read_list
from superclub_dsl.cards.lists import games_of
from superclub_dsl.kernel import NAME
from superclub_dsl.workspace import Workspace
from tests.support import write

GAME = """\
game duel "Duel" for 2 seats
kind Element = fire, water
card Spell { element: Element
  power: number = 1
  is_quick: bool = false }
card Relic { charges: number
  weight: number = 1 }
zone deck of Spell
zone vault of Relic
trait echo(times: number) "Repeats itself." for Spell {}
cards Spell from "%s" into deck%s  # mine
"""
HEAD = "name,element,power\n"


def problems(rules="duel.rules"):
    return in_order(each for game in games_of(Workspace(), rules) for each in game.context.diagnostics)


def cure(label, rules="duel.rules"):
    found = next(each for each in problems(rules) if label in [it.label for it in each.cures])
    Workspace().apply(cured(Workspace(), rules, label, found.message, found.location))


def cards(rules="duel.rules"):
    assert not has_errors(problems(rules))
    return [each.fields[NAME] for each in games_of(Workspace(), rules)[0].context.program.cards]


@pytest.mark.parametrize(
    ("before", "label", "after", "names"),
    [
        (HEAD + "A,fier,2\n", "Write `fire`", HEAD + "A,fire,2\n", "A"),
        (HEAD + "A,earth,2\n", "Write `water`", HEAD + "A,water,2\n", "A"),
        (HEAD + "A,fire,2 pts\n", "Write `2`", HEAD + "A,fire,2\n", "A"),
        (HEAD + 'A,fire,"1,250"\n', "Write `1.2500`", HEAD + "A,fire,1.2500\n", "A"),
        (HEAD + "A,fire,0.123456\n", "Write `0.1235`", HEAD + "A,fire,0.1235\n", "A"),
        (HEAD + "A,fire,big\nB,fire,1\n", "Put this card aside", HEAD + "# note A,fire,big\nB,fire,1\n", "B"),
        ("name,element,is quick\nA,fire,maybe\n", "Write `no`", "name,element,is quick\nA,fire,no\n", "A"),
        ("name,element,traits\nA,fire,Ecko 2\n", "Write `echo`", "name,element,traits\nA,fire,echo 2\n", "A"),
        (HEAD + "A x2,fire,2\n", "Make it 2 copies", "name,element,power,copies\nA,fire,2,2\n", "AA"),
        (HEAD + "A x2,fire,2\n", "It is part of the name", None, ["A x2"]),
        (HEAD + "A,fire,2\nTotal,fire,9\n", "It is a note", HEAD + "A,fire,2\n# note Total,fire,9\n", "A"),
        (HEAD + "A,fire,2\nTotal,fire,9\n", "It is a card", None, ["A", "Total"]),
        (HEAD + "A,fire,2\nOthers,,\nB,fire,1\n", "It is a note", None, "AB"),
        (HEAD + "# 9,fire,2\n", "It is a card", HEAD + "'# 9,fire,2\n", ["# 9"]),
        ("name,element,Qty\nA,fire,2\n", "It is `copies`", None, "AA"),
        ("name,element,Qty\nA,fire,2\n", "Leave this column out", None, "A"),
    ],
)
def test_a_cure_mends_a_sheet(folder, before, label, after, names):
    write("duel.rules", GAME % ("spells.csv", ""))
    write("spells.csv", before)
    assert has_errors(problems())
    cure(label)
    assert cards() == list(names)
    assert after in (None, (folder / "spells.csv").read_text())
    assert (folder / "duel.rules").read_text().endswith("  # mine\n")


def test_readings_are_added_and_mended(folder):
    write("duel.rules", GAME % ("spells.csv", ' reading "Sort" as element instead'))
    write("spells.csv", 'name,Sorts,"Powr {x}",Qty\nA,fire,3,2\n')
    for label in ("Read `Sorts`", "It is `power`", "It is `copies`"):
        cure(label)
    assert cards() == ["A", "A"]
    wanted = r'reading "Sorts" as element, "Powr \{x\}" as power, "Qty" as copies instead'
    assert wanted in (folder / "duel.rules").read_text()


def test_a_misspelt_key_and_value_in_yaml(folder):
    write("duel.rules", GAME % ("spells.yaml", ""))
    write("spells.yaml", "- {name: A, element: fire, power: 2}\n- {name: B, element: watr, powr: 3}\n")
    cure("Write `water`")
    cure("It is `power`")
    assert cards() == ["A", "B"]
    assert "power: 3" in (folder / "spells.yaml").read_text()


def test_a_missing_column_is_added(folder):
    write("duel.rules", GAME % ("spells.csv", ""))
    write("spells.csv", "name,power\nA,2\nB,3\n")
    cure("Add the column `element`")
    assert (folder / "spells.csv").read_text() == "name,power,element\nA,2,\nB,3,\n"


def save_workbook(path, sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    book.save(path)


def workbook(**sheets):
    save_workbook("box.xlsx", sheets)
    write("duel.rules", GAME % ("box.xlsx", ""))


@pytest.mark.parametrize(("label", "names"), [("Use `Cold`", "B"), ("Use both", "AB")])
def test_the_sheets_of_a_workbook_are_picked_where_the_grid_opens(folder, label, names):
    workbook(Hot=[["name", "element"], ["A", "fire"]], Cold=[["name", "element"], ["B", "water"]])
    with pytest.raises(RulesError) as refused:
        read_list(Workspace(), ListName("duel.rules", "box.xlsx"))
    (found,) = refused.value.diagnostics
    Workspace().apply(cured(Workspace(), "duel.rules", label, found.message, found.location))
    assert cards() == list(names)


def test_a_second_sheet_is_loaded_as_the_type_that_its_headings_fit(folder):
    spells = [["name", "element", "power"], ["A", "fire", 1]]
    workbook(Spells=spells, Relics=[["name", "charges", "weight"], ["R", 2, 3]])
    assert list_offers(Workspace(), "duel.rules", "box.xlsx", "Relics")[0].type == "Relic"
    cure("Use both")
    assert cards() == ["A", "R"]
    assert 'cards Relic from "box.xlsx" sheet "Relics" into vault' in (folder / "duel.rules").read_text()


def test_each_games_line_is_mended_and_a_bundled_file_is_brought_in(folder):
    line = 'cards Player from "mine.csv" into player_deck'
    write(
        "mine.rules",
        f'expansion mine "Mine" for rivals, superclub\nfor rivals {{ {line} }}\nfor superclub {{ {line} }}',
    )
    write("mine.csv", "name,position,xp,traits,Qty\nZed,midfielder,3,Tactician,2\n")
    cure("It is `copies`", "mine.rules")
    cure("Bring in `wildcards`", "mine.rules")
    assert cards("mine.rules").count("Zed") == 2
    assert (folder / "mine.rules").read_text().count("as copies") == 2


def test_a_cure_of_a_mistake_that_has_gone_changes_nothing(folder):
    write("duel.rules", GAME % ("spells.csv", ""))
    write("spells.csv", HEAD + "A,fier,2\n")
    (found,) = problems()
    write("spells.csv", HEAD + "B,water,2\nA,fier,2\n")
    with pytest.raises(RulesError, match="no longer there"):
        cured(Workspace(), "duel.rules", "Write `fire`", found.message, found.location)


def test_numbers_far_from_the_games_own_get_a_hint_on_their_cells(folder):
    write("mine.rules", 'expansion mine "Mine" for rivals\ncards Player from "mine.csv" into player_deck')
    write("mine.csv", "name,position,xp\n" + "".join(f"P{xp},defender,{xp}\n" for xp in (-3, 4, 8, 40)))
    name = ListName("mine.rules", "mine.csv")
    report = check_list(Workspace(), name, read_list(Workspace(), name).grid)
    hints = [each for each in report.problems if each.problem.code == "unusual-number"]
    assert [(each.cell.row, each.cell.column) for each in hints] == [(0, 2), (3, 2)]
    assert "`xp` is -3 here, but from 1 to " in hints[0].problem.message
