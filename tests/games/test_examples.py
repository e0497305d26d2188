import itertools
from collections import Counter
from fractions import Fraction

import pytest
import yaml

from superclub_dsl.match.match import Match
from superclub_dsl.seating.bot_games import Games
from superclub_dsl.validation.validation import validate
from tests.games.invariants import WatchedGames
from tests.games.tables import play_out
from tests.support import ROOT, cli, rules_of

EXAMPLES = ROOT / "examples"


def shares(game, count, **variants):
    games = Games(rules_of(str(EXAMPLES / game), variants=variants), ["random", "random"])
    wins = Counter(games.play(seed)[0] for seed in range(count))
    return [wins[seat] / count for seat in (1, 2, None)]


def simulated(game, count, *options):
    return cli("simulate", EXAMPLES / game, "--games", str(count), *options, "--json").json


@pytest.mark.parametrize("path", sorted(EXAMPLES.glob("*.rules")), ids=lambda path: path.stem)
def test_each_file_validates_and_has_examples(path):
    report = validate([path])
    assert report.diagnostics == []
    assert report.passed >= 1


def test_under_uniform_play_kuhn_poker_favours_the_first_player():
    assert shares("kuhn_poker.rules", 10_000) == pytest.approx([9 / 16, 7 / 16, 0], abs=0.015)


def test_goofspiel_is_drawn_as_often_as_counting_says():
    hands = list(itertools.permutations(range(1, 5)))
    margins = [
        sum(prize * ((a > b) - (a < b)) for prize, (a, b) in enumerate(zip(first, second, strict=True), 1))
        for first in hands
        for second in hands
    ]
    assert Fraction(margins.count(0), len(margins)) == Fraction(7, 36)
    assert shares("goofspiel.rules", 5_000, suit_size=4) == pytest.approx(
        [29 / 72, 29 / 72, 7 / 36], abs=0.02
    )


def test_leduc_poker_pays_what_counting_says():
    def worth(stakes, round_=0, turn=0, raises=0):
        """A's mean gain under uniform play. Showdowns are level on average."""
        if round_ == 2:
            return Fraction(0)
        top, size = max(stakes), (2, 4)[round_]
        closes = turn == 1 or raises > 0
        ways = [worth((top, top), round_ + 1) if closes else worth(stakes, round_, 1)]
        if stakes[turn] < top:
            ways.append(Fraction(stakes[1] if turn else -stakes[0]))
        if raises < 2:
            ways.append(worth((top, top + size) if turn else (top + size, top), round_, 1 - turn, raises + 1))
        return sum(ways) / len(ways)

    assert worth((1, 1)) == Fraction(-5, 64)
    payoffs = simulated("leduc_poker.rules", 60_000, "--seats", "random,random")["payoffs"]
    assert payoffs["A"] == pytest.approx(-5 / 64, abs=0.05) and payoffs["B"] == pytest.approx(-payoffs["A"])


def test_a_hand_of_hearts_always_has_a_winner_and_often_several():
    winners = simulated("hearts.rules", 200, "--variant", "target=1")["wins"]
    assert winners["none"] == 0 and sum(winners.values()) > 220


def test_lanterns_is_won_together_or_not_at_all():
    winners = simulated("lanterns.rules", 200)["wins"]
    assert 0 < winners["A"] == winners["B"] == 200 - winners["none"]


def test_the_demo_match_is_decided_by_the_tactician():
    path = EXAMPLES / "tables" / "match.yaml"
    table = yaml.safe_load(path.read_text(encoding="utf-8"))
    layout = {key: table[key] for key in ("seats", "run", "dice")}
    assert play_out("rivals", expansions=["wildcards"], **layout) == ["A"]
    assert play_out("rivals", expansions=["wildcards"], variants={"match_trait_bonus": 0}, **layout) == [None]
    explained = cli("run", path, "--explain").out
    assert "Ferro's tactician" in explained and "Moss's comeback_specialist is off" in explained


def test_the_injured_veteran_retires_after_two_low_rolls():
    odds = cli("odds", EXAMPLES / "tables" / "veteran.yaml", "--json").json
    assert odds["show"]["okafor.zone"]["retired"] == pytest.approx(3 / 6 * 2 / 6)


def test_calm_dice_leave_the_underdog_less_hope():
    path = EXAMPLES / "tables" / "underdog.yaml"
    usual, calm = (
        cli("odds", path, *more, "--json").json["result"] for more in ([], ["--variant", "calm_dice"])
    )
    assert 0 < calm["B"] < usual["B"] / 2


@pytest.mark.parametrize("path", sorted(EXAMPLES.glob("*.yaml")), ids=lambda path: path.stem)
def test_each_house_file_plays(path):
    games = WatchedGames(rules_of("superclub", [], [("max_seasons", 2)], path), ["greedy", "random"], "money")
    games.play(1)
    assert games.lineups >= 8


@pytest.mark.parametrize(
    ("game", "money", "names", "lines"),
    [
        ("rivals", "creds", ["weather", "red_cards"], ["The weather", "is sent off"]),
        (
            "superclub",
            "money",
            ["weather", "red_cards", "loans"],
            ["The weather", "is sent off", "returns to"],
        ),
    ],
)
def test_the_example_expansions_show_up_in_play_together(game, money, names, lines):
    said = []
    rules = rules_of(game, [EXAMPLES / f"{name}.rules" for name in names])
    games = WatchedGames(rules, ["random", "random"], money)
    for seed in range(3):
        games.play(seed, closely=False)
        match = Match(rules, games.bots, seed)
        match.play_on()
        said += [each.text for seat in match.names for each in match.news(seat)]
    assert [line for line in lines if not any(line in each for each in said)] == []
