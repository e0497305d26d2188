"""What a kit's game costs, against the same game written by hand."""

from collections.abc import Iterator
from statistics import median

from benchmarks.timing import ROOT, Figure, ratio, times_by_turns
from superclub_dsl.base.numbers import ONE
from superclub_dsl.seating.bot_games import Games
from tests.support import rules_of

_SEEDS = range(300)


def _turns(games: Games) -> float:
    at = 1 + [each.name for each in games.machine.readings].index("length")
    return float(sum(games.play(seed)[at] for seed in _SEEDS) / ONE)


def deck_builder_against_by_hand() -> Iterator[Figure]:
    """Between random seats, since the kit has no advice."""
    files = (ROOT / "benchmarks" / "games" / f"{name}.rules" for name in ("market_kit", "market"))
    kit, by_hand = both = [Games(rules_of(each), ["random"] * 2) for each in files]
    times = times_by_turns(*(lambda each=each: each.play_all(_SEEDS) for each in both), rounds=9)
    cost = ratio(*times) * _turns(by_hand) / _turns(kit)
    measured = f"{cost:.2f}× for each turn ({median(times[0]) / len(_SEEDS) * 1000:.2f} ms a game)"
    yield Figure(
        "Market from the `deck_builder` kit, between random seats",
        "written by hand",
        measured,
        "at most 1.3×",
        cost <= 1.3,
    )


def duel_against_by_hand() -> Iterator[Figure]:
    files = (ROOT / "benchmarks" / "games" / f"{name}.rules" for name in ("scrap_kit", "scrap"))
    kit, by_hand = both = [Games(rules_of(each), ["random"] * 2) for each in files]
    assert all(kit.play(seed)[:2] == by_hand.play(seed)[:2] for seed in _SEEDS), "not the same game"
    times = times_by_turns(*(lambda each=each: each.play_all(range(2000)) for each in both), rounds=9)
    cost = ratio(*times)
    measured = f"{cost:.2f}× ({median(times[0]) / 2000 * 1000:.2f} ms a game)"
    work = "Twelve cards in the `duel` kit, between random seats"
    yield Figure(work, "written by hand, with the same results", measured, "at most 1.3×", cost <= 1.3)
