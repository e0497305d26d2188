import os
from pathlib import Path

import pytest

RIVALS = {"game": "rivals", "options": {}}
BARE = {"sides": [{"zones": {}, "fields": {}}] * 3, "run": ["match(A, B)"], "show": []}
NEW = {"rules": "mine.rules", "file": "mine.csv", "type": "Player", "zone": "player_deck", "game": "rivals"}


def test_a_new_list_is_filled_in_and_a_price_is_set(ask):
    name = ask("cards.start", **NEW)
    assert ask("cards.lists") == [name]
    version = ask("cards.read", name=name)["version"]
    assert ask("cards.read", name=name, unless=version) is None
    grid = {"headings": ["name", "position", "xp"], "rows": [["Renard", "attacker", "3"]]}
    assert ask("cards.save", name=name, grid=grid, version=version, accepted=[])["version"]
    choice = {"game": "rivals", "expansions": ["mine.rules"]}
    assert ask("cards.set_field", choice=choice, card="Renard", field="fee", value="6")["saved"]
    assert Path("mine.csv").read_text(encoding="utf-8-sig") == "name,position,xp,fee\nRenard,attacker,3,6\n"


@pytest.mark.parametrize(
    "wrong",
    [{"rules": "rivals.rules"}, {"zone": "staff_deck"}, {"file": "../a.csv"}, {"file": 'a".csv'}],
    ids=str,
)
def test_a_list_that_is_refused_leaves_nothing_behind(ask, wrong):
    assert ask.refusal("cards.start", **NEW | wrong)["code"] != "internal"
    assert os.listdir() == []


def test_a_half_written_card_has_a_face(ask):
    name = ask("cards.start", **NEW)
    html = ask("cards.face", name=name, headings=["name"], cells=["Renard"], game="rivals")
    assert "Renard" in html
    assert ">None<" not in html


def test_no_list_or_table_outside_the_folder_is_touched(ask):
    Path("../secret.csv").write_text("name\nHidden\n")
    Path("mine.rules").write_text(
        'expansion mine for rivals\ncards Player from "../secret.csv" into player_deck\n'
    )
    name = {"rules": "mine.rules", "file": "../secret.csv", "sheet": None}
    grid = {"headings": ["name"], "rows": []}
    refusals = [
        ask.refusal("cards.read", name=name),
        ask.refusal("cards.save", name=name, grid=grid, version="", accepted=[]),
        ask.refusal("odds.save", file="../t.yaml", choice={"game": "rivals"}, situation=BARE, version=None),
    ]
    assert {each["code"] for each in refusals} == {"outside-folder"}


def test_a_table_can_be_kept_in_a_new_subfolder(ask):
    ask("odds.save", file="tables/t.yaml", choice={"game": "rivals"}, situation=BARE, version=None)
    assert ask("odds.read", file="tables/t.yaml")["situation"] == BARE


def test_no_list_is_saved_that_is_too_big_to_open_again(ask):
    name = ask("cards.start", **NEW | {"file": "mine.json"})
    version = ask("cards.read", name=name)["version"]
    grid = {"headings": ["name"], "rows": [["é" * 900] for _ in range(1200)]}
    ask.refusal("cards.save", name=name, grid=grid, version=version, accepted=[])
    assert ask("cards.read", name=name)["version"] == version
