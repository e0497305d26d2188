import json
from itertools import pairwise

import pytest

from superclub_dsl.base.diagnostics import RulesError
from superclub_dsl.lab import tally
from superclub_dsl.lab.batches import Batches
from superclub_dsl.lab.runs import game_seed
from superclub_dsl.rulesets.choice import RuleChoice
from superclub_dsl.rulesets.loading import load
from superclub_dsl.seating.bot_games import Games
from tests.lab.games import DRAFT, DUEL, GOOFSPIEL, RANDOM, kuhn, simulate
from tests.support import loaded


def by_name(things):
    return {each["name"]: each for each in things}


def test_kuhn_poker_goes_to_the_first_player_nine_times_in_sixteen():
    figures = simulate(kuhn(), 20_000, seats=RANDOM)
    rate, pot = figures["win_rates"]["A"], figures["measures"]["pot"]
    assert rate["low"] < 9 / 16 < rate["high"] < rate["low"] + 0.015
    assert pot["low"] < 25 / 8 < pot["high"] and (pot["min"], pot["max"]) == (2, 4)
    assert sum(figures["wins"].values()) == figures["games"] == 20_000
    king = by_name(figures["cards"])["King"]
    assert king["low"] < 13 / 16 < king["high"]


def test_four_card_goofspiel_has_its_known_shares():
    rates = simulate(load(RuleChoice(str(GOOFSPIEL), (), {"suit_size": 4})), 4000, seats=RANDOM)["win_rates"]
    for outcome, share in {"A": 29 / 72, "B": 29 / 72, "none": 7 / 36}.items():
        assert rates[outcome]["low"] < share < rates[outcome]["high"]


def test_a_run_is_the_games_of_its_seeds():
    rules = loaded(duel=DUEL)
    games = Games(rules, ["greedy", "greedy"])
    played = [games.play(game_seed(3, number))[:2] for number in range(1, 601)]
    figures = simulate(rules, 600, seed=3)
    winners = [winner for winner, _ in played]
    assert figures["wins"] == {"A": winners.count(1), "B": winners.count(2), "none": winners.count(None)}
    assert figures["measures"]["margin"]["mean"] == sum(lead for _, lead in played) / 6_000_000
    assert sum(games for _, games in figures["measures"]["margin"]["histogram"]) == 600


def test_runs_with_nearby_seeds_share_no_games():
    blocks = [(game_seed(seed, 1), game_seed(seed, 10**9)) for seed in (-1, 0, 1, 2)]
    assert all(earlier[1] < later[0] for earlier, later in pairwise(blocks))


@pytest.mark.parametrize("seed", ["7", [7], None])
def test_a_seed_that_is_no_number_is_refused(seed):
    with pytest.raises(RulesError, match="seed must be a number"):
        simulate(kuhn(), 1, seed=seed)


def test_cards_and_traits_are_picked_used_and_held():
    figures = simulate(loaded(draft=DRAFT), 10)
    cards, traits = by_name(figures["cards"]), by_name(figures["traits"])
    fates = ("offered", "picked", "at_hand", "used", "held", "won")
    assert [cards["Sword"][fate] for fate in fates] == [10, 10, 10, 10, 10, 10]
    assert [cards["Shield"][fate] for fate in fates] == [30, 10, 10, 10, 10, 0]
    assert [cards["Spoon"][fate] for fate in fates] == [40, 0, 0, 0, 0, 0]
    assert (cards["Spoon"]["pick_rate"], cards["Spoon"]["win_rate"]) == (0, None)
    assert [cards["Secret"][fate] for fate in fates] == [0, 0, 0, 0, 10, 10]
    assert (traits["sharp"]["pick_rate"], traits["sharp"]["win_rate"], traits["rusty"]["held"]) == (1, 1, 0)


def test_an_arrangement_uses_the_cards_that_it_places():
    rules = loaded(
        row="""
        game row "Row" for 1 seat
        card Tile { size: number }
        zone pile of Tile: per seat
        zone front of Tile: per seat, 1 slot
        phase main() {
          for size in 1..2 { new Tile { name: "{size}", size: size } into A.pile }
          A arranges tile from A.pile into front prefer sum(each.size for each in A.front)
          end game with A
        }
        """
    )
    assert [card["use_rate"] for card in simulate(rules, 3)["cards"]] == [0, 1]


def test_rules_are_counted_in_play_and_only_where_they_had_a_chance():
    counts = {
        rule["name"]: (rule["times"], rule["games"]) for rule in simulate(loaded(draft=DRAFT), 7)["rules"]
    }
    assert counts == {"sharp": (7, 7), "rusty": (0, 0), "cheer": (0, 0)}
    blunt = by_name(simulate(loaded({"blunt": True}, draft=DRAFT), 7)["rules"])["blunt"]
    assert (blunt["times"], blunt["games"]) == (14, 7)


def test_options_never_chosen_are_named():
    spurned = {each["choice"]: each["options"] for each in simulate(loaded(draft=DRAFT), 5)["never_chosen"]}
    assert spurned == {
        "stance": [{"option": "timid", "offered": 10}],
        "pair": [{"option": "3", "offered": 10}, {"option": "none", "offered": 10}],
        "extra": [{"option": "any card", "offered": 10}],
    }


def test_a_condition_is_a_share_and_none_is_left_out():
    measures = simulate(loaded(draft=DRAFT), 1)["measures"]
    assert [measures["first_won"][key] for key in ("mean", "low", "high")] == [1, 1, 1]
    assert (measures["nothing"]["mean"], measures["nothing"]["games"]) == (None, 0)
    json.dumps(measures, allow_nan=False)


def test_measures_of_one_name_are_told_apart_by_file():
    rules = loaded(duel=DUEL, more='expansion more "More" for duel\nmeasure margin = 7\n')
    assert simulate(rules, 2)["measures"].keys() == {"duel.margin", "more.margin"}


def test_many_values_are_grouped_for_the_histogram():
    rules = loaded(duel=DUEL.replace("roll 2d6 +", "roll d5000 +"))
    bars = simulate(rules, 500)["measures"]["margin"]["histogram"]
    assert 15 < len(bars) <= 41 and sum(games for _, games in bars) == 500


def test_endless_new_names_keep_the_tally_bounded_and_exact(monkeypatch):
    monkeypatch.setattr(tally, "MOST_KEYS", 30)
    game = """
        game mint "Mint" for 1 seat
        card Coin {}
        zone purse of Coin: per seat
        phase main() { let serial = roll d200
          new Coin { name: "{serial}" } into A.purse }
    """
    batches = Batches([loaded(mint=game)], ["random"], 0)
    whole = batches.play(range(1, 401))[0]
    first, second = (batches.play(part)[0] for part in (range(1, 90), range(90, 401)))
    assert len(whole.counts["cards"]) == 30
    assert whole.counts["cards"] == second.plus(first).counts["cards"]


@pytest.mark.parametrize(
    ("options", "said"),
    [
        ({"games": 0}, "number of games"),
        ({"games": 1, "jobs": 0}, "number of jobs"),
        ({"games": 1, "seats": ["human", "random"]}, "no bot called `human`"),
        ({"games": 1, "seats": ["random"]}, "2 seats"),
    ],
)
def test_a_wrong_run_is_refused(options, said):
    with pytest.raises(RulesError, match=said):
        simulate(kuhn(), **options)
