import os
from pathlib import Path

import pytest

from superclub_dsl.match import Match
from superclub_dsl.workspace import bundled_kits
from tests.support import ROOT, cli, rules_of, write

POKER = ROOT / "examples" / "kuhn_poker.rules"


def assert_sound(path, *options):
    report = cli("validate", path, "--json", *options).json
    assert report["diagnostics"] == [] and report["examples"]["passed"] == 1
    assert cli("fmt", "--check", path).status == 0


@pytest.mark.parametrize("game", ["rivals", "superclub", POKER])
def test_the_starter_validates_and_adds_cards(folder, game):
    assert cli("new", "mine", "--for", game, "--json").json["files"] == ["mine.rules", "mine_cards.csv"]
    assert_sound("mine.rules")
    text = Path("mine.rules").read_text()
    assert all(f"\n{word} " in text for word in ("trait", "variant", "cards", "example", "#"))
    assert ("Player" in text) == (game != POKER)
    before, after = (cli("cards", game, "--json", *more).json["cards"] for more in ([], ["--with", "mine"]))
    assert len(after) > len(before)


@pytest.mark.parametrize("name", ["card", "lucky", "luck", "charms", "deep/er/mine.rules"])
def test_any_allowed_name_works_in_a_game_with_the_starters_own_names(folder, name):
    write(
        "solo.rules",
        "game solo for 1 seat\ncard Charm { size: number }\nzone charms of Charm\nvalue luck = 1",
    )
    assert cli("new", name, "--for", "solo.rules").status == 0
    assert_sound(name.removesuffix(".rules") + ".rules")


@pytest.mark.parametrize(
    "name", ["My Rules", "2fast", "when", "wildcards", "rivals", "nul", "d6", "É", "\u0e33a", "", "x" * 99]
)
def test_a_bad_name_is_refused_with_a_better_one(folder, name):
    [found] = cli("new", name, "--for", "rivals", "--json").json["diagnostics"]
    assert found["code"] == "bad-name" and os.listdir() == []
    if "`" in found["help"]:
        assert cli("new", found["help"].split("`")[1], "--for", POKER).status == 0


@pytest.mark.parametrize("game", ["rivals", POKER])
def test_a_second_starter_has_names_of_its_own(folder, game):
    for name in ("one", "δύο"):
        cli("new", name, "--for", game)
    assert_sound("δύο.rules")
    both = ["--with", "one.rules", "--with", "δύο.rules", "--json"]
    names = [each["name"] for each in cli("variants", game, *both).json["variants"]]
    assert not any("." in each for each in names) and sum(each.endswith("_bonus_δύο") for each in names) == 1


@pytest.mark.parametrize("kit", bundled_kits())
def test_each_kit_writes_a_game_that_plays_prints_and_takes_an_expansion(folder, kit):
    assert cli("new", "mine", "--kit", kit, "--json").json["files"] == ["mine.rules", "mine_cards.csv"]
    assert len(Path("mine.rules").read_text().splitlines()) <= 5
    assert cli("validate", "mine.rules", "--playtest", 2, "--json").json["diagnostics"] == []
    assert all(each.advice is None for each in rules_of("mine.rules").program.decisions)
    assert Match(rules_of("mine.rules")).seats == ["human", "learner:1000"]
    assert cli("cards", "mine.rules", "--out", "cards.html").status == 0
    assert cli("new", "more", "--for", "mine.rules").status == 0
    assert_sound("more.rules")
    assert "is there already" in cli("new", "mine", "--kit", kit).err


def test_it_takes_a_known_kit_or_a_game(folder):
    assert "`deck_builder`" in cli("new", "mine", "--kit", "../rules/rivals").err
    assert "a game can't be called" in cli("new", "deck_builder", "--kit", "deck_builder").err
    assert cli("new", "mine").status == cli("new", "mine", "--kit", "duel", "--for", "rivals").status == 2
    assert os.listdir() == []


@pytest.mark.parametrize("there", ["mine.rules", "mine_cards.csv"])
def test_nothing_is_written_if_one_file_is_there(folder, there):
    write(there, "precious")
    ran = cli("new", "mine", "--for", "rivals")
    assert ran.status == 1 and "is there already" in ran.err
    assert os.listdir() == [there] and Path(there).read_text() == "precious"


def test_a_file_where_the_folder_should_be_is_named(folder):
    write("notes", "precious")
    assert "`notes` is not a folder" in cli("new", "notes/mine", "--for", POKER).err


def test_a_game_brings_its_own_starter(folder):
    write("solo.rules", "game solo for 1 seat")
    write("solo/starter/NAME.rules.jinja", 'expansion {{ name }} "{{ title }} & co" for {{ game }}')
    cli("new", "my_idea", "--for", "solo.rules")
    assert Path("my_idea.rules").read_text() == 'expansion my_idea "My idea & co" for solo'


def test_an_expansion_is_not_a_game(folder):
    assert "not a game" in cli("new", "mine", "--for", "wildcards").err
    assert os.listdir() == []


@pytest.mark.parametrize(
    ("games", "lists"),
    [
        (["rivals", "superclub"], ["mine_rivals_cards.csv", "mine_superclub_cards.csv"]),
        (["rivals", "solo.rules"], ["mine_cards.csv"]),
        (["rivals", "rivals"], ["mine_cards.csv"]),
    ],
)
def test_one_expansion_is_started_for_several_games(folder, games, lists):
    write("solo.rules", "game solo for 2 seats")
    assert cli("new", "mine", *(f"--for={game}" for game in games), "--json").json["files"] == [
        "mine.rules",
        *lists,
    ]
    report = cli("validate", "mine.rules", "--json").json
    assert report["diagnostics"] == [] and report["examples"]["passed"] == len(set(games))
    assert cli("fmt", "--check", "mine.rules").status == 0
    assert all(cli("cards", game, "--with", "mine", "--mine", "--json").json["cards"] for game in games)


def test_several_games_must_be_where_the_expansion_can_find_them(folder):
    assert "must lie beside" in cli("new", "mine", "--for", "rivals", "--for", POKER).err
    assert os.listdir() == []


def test_a_starter_writes_only_rules_and_card_lists(folder):
    write("solo.rules", "game solo for 1 seat")
    refused = ["conftest.py", "NAME.py", "Makefile", "package.json", "requirements.txt", ".hidden.csv"]
    for name in ["NAME.rules", "NAME.yaml", "extra.csv", *refused]:
        write(f"solo/starter/{name}.jinja", "text")
    found = cli("new", "mine", "--for", "solo.rules", "--json").json
    assert sorted(os.listdir()) == ["extra.csv", "mine.rules", "mine.yaml", "solo", "solo.rules"]
    assert {each["message"].split("`")[1] for each in found["diagnostics"]} == set(refused)
