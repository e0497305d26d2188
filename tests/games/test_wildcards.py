import csv
from collections import Counter
from pathlib import Path

import pytest

from superclub_dsl.validation.validation import validate
from tests.games.tables import play_out, player, side

CARDS = Path(__file__).parents[2] / "expansions" / "wildcards"
both_games = pytest.mark.parametrize("game", ["rivals", "superclub"])


def wild(game, *show, **table):
    return play_out(game, *show, expansions=["wildcards"], **table)[1:]


def veteran(xp, dark_stars=2, **fields):
    return player("defender", xp, dark_stars=dark_stars, id="vet", **fields)


def rows_of(game):
    with (CARDS / f"{game}_players.csv").open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))


def test_the_examples_pass_on_both_games():
    report = validate(["wildcards"])
    assert report.diagnostics == []
    assert report.passed == 12


def test_the_lists_hold_the_same_players_in_the_reported_proportions():
    rows = rows_of("rivals")
    assert [{**row, "fee": ""} for row in rows] == [{**row, "fee": ""} for row in rows_of("superclub")]
    assert len({row["name"] for row in rows}) == len(rows) == 57
    assert sum(bool(row["dark_stars"]) for row in rows) == 18
    assert all(int(row["dark_stars"] or 0) < int(row["xp"]) for row in rows)
    assert sum(row["position"].endswith("_midfielder") for row in rows) == 33
    traits = Counter(row["traits"] for row in rows if row["traits"])
    assert traits == {"tactician": 10, "comeback_specialist": 10, "enforcer": 10}


@pytest.mark.parametrize(("face", "stars"), [(1, 4), (4, 4), (5, 5), (6, 5)])
def test_a_veteran_loses_exactly_one_star_on_a_roll_below_his_stars(face, stars):
    table = {"seats": {"A": {"bench": [veteran(5)]}}, "run": "training(A)", "dice": [face]}
    assert wild("superclub", "vet.xp", "vet.sellable", **table) == [stars, stars == 5]


@both_games
def test_no_training_gives_a_veteran_a_star(game):
    seats = {"A": {"training_level": 3, "bench": [veteran(3, potential=6)]}}
    run = ["training(A)", "change_xp(vet, 2)"]
    assert wild(game, "vet.xp", seats=seats, run=run, dice=[6]) == [3]


@both_games
def test_a_declined_veteran_leaves_only_by_a_deal(game):
    run = ["age(vet)", "sell(A, vet)", "let kept = vet.owner", "transfer(vet, B, 0)"]
    assert wild(game, "kept", "vet.owner", seats={"A": {"bench": [veteran(5)]}}, run=run, dice=[1]) == [
        "A",
        "B",
    ]


@both_games
def test_bots_value_a_veteran_below_a_younger_equal(game):
    seats = {"B": {"bench": [veteran(5), player("defender", 5, id="young")]}}
    old, young = wild(game, "worth(A, vet)", "worth(A, young)", seats=seats)
    assert 0 < old < young


@pytest.mark.parametrize(
    ("seat", "third", "position", "injured"),
    [
        ("A", "defence", "defender", False),
        ("A", "defence", "midfielder", True),
        ("A", "midfield", "midfielder", True),
        ("A", "bench", "defender", True),
        ("B", "defence", "defender", True),
    ],
)
def test_an_enforcer_protects_only_his_own_third_and_only_in_position(seat, third, position, injured):
    seats = {"A": {"defence": [None, veteran(4)]}, "B": {}}
    seats[seat].setdefault(third, []).append(player(position, 2, traits=["enforcer"]))
    assert wild("rivals", "vet.injured", seats=seats, run="injure(vet)") == [injured]


@pytest.mark.parametrize(
    ("trait", "midfield_dice", "winner"),
    [
        ("tactician", [6, 5, 1, 2], "A"),
        ("tactician", [1, 2, 6, 5], "B"),
        ("comeback_specialist", [1, 2, 6, 5], None),
        ("comeback_specialist", [1, 2, 2, 1], None),
    ],
)
def test_match_traits_follow_the_midfield_battle(trait, midfield_dice, winner):
    # Without the bonus, A's attack ties. Its defence loses when it has won the midfield, and ties otherwise.
    home = side(attack=[player("attacker", 15, traits=[trait])])
    away = side(attack=[player("attacker", 15)])
    last = [1, 2, 6, 5] if winner == "A" else [1, 2, 2, 1]
    table = {
        "seats": {"A": home, "B": away},
        "run": "match(A, B)",
        "dice": [*midfield_dice, 1, 2, 2, 1, *last],
    }
    assert play_out("rivals", expansions=["wildcards"], **table) == [winner]


@pytest.mark.parametrize(
    ("expansions", "cost"),
    [([], 0.5), (["wildcards"], 1), (["wildcards", "top_six"], 0.5), (["wildcards", "powerhouses"], 0.5)],
)
def test_the_recommended_penalty_depends_on_the_other_boxes(expansions, cost):
    assert play_out("superclub", "out_of_position", expansions=expansions)[1] == cost


def test_a_pure_midfielder_with_a_match_trait_gets_a_warning_at_his_row(tmp_path):
    (tmp_path / "more.csv").write_text(
        "name,position,xp,traits\n"
        "Roamer,attacking midfielder,3,tactician\n"
        "Minder,midfielder,3,enforcer\n"
        "Stuck,midfielder,3,comeback specialist\n"
    )
    (tmp_path / "more.rules").write_text(
        'expansion more "More" for rivals\nuse wildcards\ncards Player from "more.csv" into player_deck\n'
    )
    [warning] = validate([tmp_path / "more.rules"]).diagnostics
    assert (warning.severity, warning.location.line) == ("warning", 4)
    assert "Stuck" in warning.message
