"""Figures come with a warning when they may not mean what they seem to."""

import pytest

import superclub_dsl as dsl
from superclub_dsl.executors import workers
from tests.lab.games import DUEL, compare
from tests.support import cli, loaded, write

GAME = """
    game g "G" for 2 seats
    card Item { size: number = 1 }
    zone box of Item
    zone shelf of Item: 2 slots
    variant asked = on
    phase ask() {
      LINE
    }
    phase main() {
      new Item { size: 1 } into box
      new Item { size: 2 } into box
      if asked { ask() }
      end game with A
    }
"""
GREEDY = "--seats", "greedy,greedy"


def warned(found):
    assert all(each["severity"] == "warning" for each in found["diagnostics"])
    random = [each for each in found["diagnostics"] if each["code"] == "random-choice"]
    assert all("`prefer`" in each["message"] for each in random)
    return [each["line"] for each in random]


@pytest.mark.parametrize(
    ("line", "lines"),
    [
        ("A chooses x from [1, 2]", [7]),
        ("A may choose x from [1]", [7]),
        ("A arranges x from box into [shelf]", [7]),
        ("A chooses x from [1]", []),
        ("A chooses x from [1, 1]", []),
        ("A chooses x from [1, 2] prefer x", []),
        ("A arranges x from box into [shelf] where x.size == 2", []),
        ("if count(box) > 5 { A chooses x from [1, 2] }", []),
    ],
)
def test_a_greedy_bots_random_choice_is_named_when_it_happens(folder, line, lines):
    write("g.rules", GAME.replace("LINE", line))
    write("t.yaml", "game: g.rules\nrun: main()")
    few = ["g.rules", "--games", 3]
    for command in (
        ["odds", "t.yaml"],
        ["odds", "t.yaml", "--max-states", 0, "--samples", 5],
        ["simulate", *few],
        ["compare", *few, "--variant", "asked=off", "--try", "asked"],
    ):
        assert warned(cli(*command, "--json", *GREEDY).json) == lines
    assert cli(*command, *GREEDY).err.count("warning[random-choice]") == len(lines)
    assert warned(cli(*command, "--json", "--seats", "random,greedy").json) == []
    assert warned(dsl.load("g.rules").simulate(3, seats=["greedy"] * 2)) == lines


def test_by_default_no_verdict_rests_on_chance_moves():
    trick = "variant trick = off\nrule it { before contest() when trick { A chooses x from 1..10\n"
    game = DUEL + trick + "if x == 7 { end game with A } } }"
    figures = compare(loaded(duel=game), {"it": loaded({"trick": True}, duel=game)}, 200)
    assert figures["trials"][0]["win_rates"]["A"]["rate"] > 0.9 and figures["diagnostics"] == []


def test_a_rare_random_choice_is_named_whoever_played_that_game(folder, monkeypatch):
    monkeypatch.setattr(workers, "_ALONE_SECONDS", 0)
    monkeypatch.setattr(workers, "_WORTHWHILE_SECONDS", 1e-6)
    write("g.rules", GAME.replace("LINE", "if roll d9000 == 1 { A chooses x from [1, 2] }"))
    one, two = (
        cli("simulate", "g.rules", "--games", 30000, *GREEDY, "--jobs", n, "--json").json for n in (1, 2)
    )
    assert one == two and warned(one) == [7]


def test_the_report_names_a_random_choice(folder):
    write("g.rules", GAME.replace("LINE", "A chooses x from [1, 2]"))
    cli("simulate", "g.rules", "--games", 3, *GREEDY, "--report", "r.html")
    assert "In g, line 7: a bot chose `x` at random" in (folder / "r.html").read_text()


def test_a_decimal_comma_is_tried_under_its_real_value(folder):
    few = [write("duel.rules", DUEL + "    variant faces = [1, 2]"), "--games", 3, "--json"]
    found = cli("compare", *few, "--try", "edge=1,2", "--try", "faces=3,4").json
    assert [trial["name"] for trial in found["trials"]] == ["edge=1.2", "faces=3,4"]
    [warning] = found["diagnostics"]
    assert "--try edge=1 --try edge=2" in warning["help"]
    [warning] = cli("simulate", *few, "--variant", "edge=1,2").json["diagnostics"]
    assert "the one number 1.2" in warning["message"]
    [error] = cli("compare", *few, "--try", "edge=1,2,3").json["diagnostics"]
    assert error["severity"] == "error" and "--try edge=2 --try edge=3" in error["notes"][0]
