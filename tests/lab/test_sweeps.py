"""Sweeps toward a target, and of a card's numbers. The most pips wins, and a game lasts until the goal."""

import pytest

import superclub_dsl
from superclub_dsl.lab.versions import differences, version_of_rules
from superclub_dsl.rulesets.choice import RuleChoice
from superclub_dsl.rulesets.loading import load
from superclub_dsl.rulesets.ruleset import unpack
from tests.support import cli, write

RACE = """
game race "Race" for 2 seats
variant goal = 10 in 1..99
card Runner { pace: number }
zone track of Runner
cards Runner from "runners.csv" into track
state turns: number = 0
extend Seat { bonus: number = 0 }
trait cheers(n: number) for Runner always { before main() when self.zone == track { A.bonus += n } }
measure length = turns
measure still = 1
phase main() {
  while turns * track[1].pace < goal { turns += 1 }
  end game with if roll d10 <= 2 + A.bonus then A else B
}
"""
RUNNERS = "Name,Pace,Traits\nHare,2,Cheers 1\n"


@pytest.fixture(autouse=True)
def race(folder):
    write("race.rules", RACE)
    write("runners.csv", RUNNERS)


def swept(sweep, target=None):
    return superclub_dsl.load("race.rules").compare({}, 1500, sweep=sweep, target=target)


def test_a_sweep_aims_at_a_measure():
    ran = cli(
        "compare", "race.rules", "--sweep", "goal=10..40:10", "--target", "Length=14", "--report", "r.html"
    )
    shown = " ".join(ran.out.split())
    assert "Nearest to 14 for `length`: goal=30, which gives 15. The target lies between 20 and 30." in shown
    assert "length, by goal" in shown and "A wins, by" not in shown
    assert "an end of the sweep" in swept("goal=10..20:10", "length=99")["conclusion"]
    assert swept("goal=10..20:10", "still=3")["nearest"] is None


def test_a_cards_number_is_swept_and_tried_like_a_variant(folder):
    assert swept("Hare.traits=1..5:2")["nearest"] == 3
    found = swept("hare.traits.1=1..5:2", "A=68%")
    assert (found["nearest"], found["target"]) == (5, {"name": "A wins", "value": 0.68, "is_wins": True})
    assert [each["hint"] for each in found["trials"]] == [None] * 3
    tried = cli("compare", "race.rules", "--try", "Hare.pace=5", "--games", 9, "--json").json["trials"][0]
    assert (tried["name"], tried["measures"]["length"]["mean"]) == ("Hare.pace=5", 2)
    assert (folder / "runners.csv").read_text(encoding="utf-8") == RUNNERS


@pytest.mark.parametrize(
    ("options", "reason"),
    [
        (["--sweep", "goal=1..2", "--target", "lenght=3"], "did you mean `length`?"),
        (["--sweep", "goal=1..2", "--target", "A=55"], "`A=55%`"),
        (["--sweep", "goal=1..2", "--target", "C=55%"], "no measure or seat"),
        (["--sweep", "goal=1..2", "--target", "length"], "`length=20`"),
        (["--try", "goal=1", "--target", "length=3"], "add --sweep"),
        (["--sweep", "Hare.pase=1..2"], "pace"),
        (["--sweep", "Hare.traits.2=1..2"], "`Hare.traits.1` (Cheers [1])"),
    ],
)
def test_a_sweep_that_means_nothing_is_refused(options, reason):
    ran = cli("compare", "race.rules", *options)
    assert ran.status and reason in " ".join(ran.err.split())


def test_a_version_changes_with_the_rules_and_with_nothing_else():
    def version(**variants):
        return version_of_rules(load(RuleChoice("race.rules", variants=variants)))

    first = version()
    write("race.rules", RACE.replace("phase main", "# A comment\n\n  phase main"))
    write("runners.csv", "Traits,Name,Pace\ncheers(1),Hare,2.0\n")
    assert version() == first
    write("runners.csv", RUNNERS.replace("2", "3"))
    assert version().id != first.id and differences(first, version(goal=5)) == ["goal", "Hare"]
    for choice in RuleChoice("race.rules", variants={"goal": "5"}), RuleChoice("rivals", ("wildcards",)):
        assert version_of_rules(unpack(load(choice).pack())) == version_of_rules(load(choice))
