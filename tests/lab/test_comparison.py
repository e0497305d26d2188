import pytest

from superclub_dsl.rulesets.choice import RuleChoice
from superclub_dsl.rulesets.loading import load
from tests.lab.games import DUEL, RANDOM, compare, simulate
from tests.support import loaded, write


def trial(games=500, seed=0, **variants):
    return compare(loaded(duel=DUEL), {"it": loaded(variants, duel=DUEL)}, games, seed=seed)["trials"][0]


def changes(found):
    return [change for group in found["differences"].values() for change in group.values()]


def test_a_rule_that_does_nothing_shows_no_difference():
    found = trial(lucky_coin=True)
    assert found["games_changed"] == 0
    assert [(change["difference"], change["within_noise"]) for change in changes(found)] == [(0, True)] * 4
    assert found["verdict"].startswith("No difference")


def test_a_planted_three_is_found():
    found = trial(edge=3)
    margin, wins = found["differences"]["measures"]["margin"], found["differences"]["wins"]["A"]
    # Unpaired games would leave an interval around the 3.
    assert (margin["low"], margin["difference"], margin["high"], margin["within_noise"]) == (3, 3, 3, False)
    assert wins["low"] < (146 + 140 + 125) / 1296 < wins["high"] and not wins["within_noise"]
    assert "A real difference: A wins" in found["verdict"] and "`margin` rises by 3.00" in found["verdict"]


def test_luck_alone_is_seldom_called_a_difference():
    baseline, trials = loaded(duel=DUEL), {"it": loaded({"warm_up": True}, duel=DUEL)}
    found = [compare(baseline, trials, 60, seed=seed)["trials"][0] for seed in range(60)]
    assert all(each["games_changed"] for each in found)
    assert sum("within noise: 60 games" in each["verdict"] for each in found) >= 55


def test_what_differs_between_two_trainings_is_not_called_a_difference():
    game = DUEL.replace(
        "      contest()\n", "      contest()\n      A chooses whim from 1..9\n      mood = whim\n"
    )
    game += "state mood: number = 0\nmeasure whims = mood\nvariant waste = 0\n"
    game += "rule it { before contest() { for n in 1..waste { let unused = roll d6 } } }"
    found = compare(
        loaded(duel=game),
        {"edge": loaded({"edge": 3}, duel=game)},
        20_000,
        sweep="waste=1..3",
        seats=["learner:3000"] * 2,
    )
    edge, *wasteful = found["trials"]
    assert not edge["differences"]["wins"]["A"]["within_noise"] and found["nearest"] is None
    assert max(abs(each["differences"]["measures"]["whims"]["difference"]) for each in wasteful) > 0.2
    assert all(change["within_noise"] for each in wasteful for change in changes(each))


def test_two_games_prove_nothing():
    assert all(change["within_noise"] for change in changes(trial(games=2, edge=3)))


def test_more_trials_widen_each_interval():
    baseline, edged = loaded(duel=DUEL), loaded({"edge": 1}, duel=DUEL)
    alone, among = (
        compare(baseline, dict.fromkeys(names, edged), 200)["trials"][0]["differences"]["wins"]["A"]
        for names in ("a", "abcde")
    )
    assert among["difference"] == alone["difference"]
    assert among["low"] < alone["low"] < alone["high"] < among["high"]


def test_each_side_equals_its_own_simulation():
    baseline, edged = loaded(duel=DUEL), loaded({"edge": 1}, duel=DUEL)
    figures = compare(baseline, {"it": edged}, 300, seed=5)
    assert figures["baseline"] == simulate(baseline, 300, seed=5)
    assert simulate(edged, 300, seed=5).items() <= figures["trials"][0].items()


def test_an_added_measure_has_no_difference_and_an_idle_rule_is_named():
    more = """
        expansion more "More" for duel
        measure double = 2 * lead
        rule jackpot { add 5 to bonus(any) when lead > 50 }
    """
    found = compare(loaded(duel=DUEL), {"it": loaded(duel=DUEL, more=more)}, 20)["trials"][0]
    assert found["measures"]["double"]["mean"] == pytest.approx(2 * found["measures"]["margin"]["mean"])
    assert list(found["differences"]["measures"]) == ["margin"]
    assert "`jackpot` never applied" in found["verdict"]


def test_a_planted_three_is_found_in_rivals(folder):
    head = 'expansion {} "Test" for rivals\nrule it {{ add {} to total(A, any) }}\n'
    trials = {}
    for name, amount in {"nothing": 0, "three": 3}.items():
        write(f"{name}.rules", head.format(name, amount))
        trials[name] = load(RuleChoice("rivals", (f"{name}.rules",)))
    nothing, three = compare(load(RuleChoice("rivals")), trials, 40, seats=RANDOM)["trials"]
    assert nothing["games_changed"] == 0
    assert three["differences"]["wins"]["A"]["low"] > 0


@pytest.mark.parametrize(
    ("change", "is_shared"),
    [
        ("rule it { add roll_on to bonus(any) }", True),
        ("rule it { after contest() { for seat in seats { seat.cheers += roll_on } } }", True),
        ("rule it { after contest() { A.cheers += roll_on } }", False),
        ("rule it { after contest() { seats[1].cheers += roll_on } }", False),
        (
            "rule it { after contest() { for seat in seats { if seat == B { seat.cheers = roll_on } } } }",
            False,
        ),
        ("value twice = 2 * roll_on\nrule it { add twice to bonus(A) when lead == 0 }", False),
        ("rule it { after contest() { let lucky = roll seats\n lucky.cheers += roll_on } }", False),
    ],
)
def test_a_change_is_called_shared_only_if_every_seat_has_it(change, is_shared):
    game = DUEL + "extend Seat { cheers: number = 0 }\nmeasure noise = A.cheers + B.cheers + bonus(A)\n"
    more = f'expansion more "More" for duel\nvariant roll_on = 0.01\n{change}'
    added, varied = loaded(duel=game, more=more), loaded({"roll_on": 0.02}, duel=game, more=more)
    for baseline, changed in [(loaded(duel=game), added), (added, varied)]:
        (found,) = compare(baseline, {"it": changed}, 5)["trials"]
        assert found["games_changed"] and ("every seat shares" in (found["hint"] or "")) == is_shared
