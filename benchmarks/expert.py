"""How well the expert plays, and what that costs."""

import re
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path
from statistics import fmean, median, stdev

from benchmarks.engine import batches
from benchmarks.timing import ROOT, Figure, ratio, times_by_turns
from superclub_dsl.base.numbers import ONE
from superclub_dsl.rulesets.ruleset import Ruleset
from superclub_dsl.seating.bot_games import Games
from tests.support import rules_of

_RIVALS_GAMES = 4_000
_PENALTIES = "rule by_points { set payoff(any seat) to -seat.points }"
# The file, what is added to it, its seats, the games, and OpenSpiel's game with what to add to its returns.
_UNADVISED = {
    "Leduc poker, in chips": ("examples/leduc_poker", "", 2, 2_000, ("leduc_poker", 0)),
    "Hearts, in points": ("benchmarks/games/hearts", _PENALTIES, 4, 200, ("hearts(pass_cards=false)", -26)),
    "Goofspiel, in wins": ("examples/goofspiel", "", 2, 200, None),
}


def _payoffs(rules: Ruleset, bots: list[str], seat: int, games: int) -> list[float]:
    played, words = Games(rules, bots), list[int]()
    played.play_all(range(1, games + 1), words)
    rows = zip(*[iter(words)] * (1 + len(played.machine.readings)), strict=True)
    is_paid = bool(rules.program.payoff.modifiers)
    return [row[seat - len(bots) - 1] / ONE if is_paid else row[0] >> seat & 1 for row in rows]


def _margin(payoffs: list[float]) -> float:
    return 1.96 * stdev(payoffs) / len(payoffs) ** 0.5


def _mean(payoffs: list[float]) -> str:
    return f"{fmean(payoffs):.2f} ±{_margin(payoffs):.2f}"


def _share(title: str, against: str, wins: list[float], least: int) -> Figure:
    measured = f"wins {fmean(wins):.1%} ±{100 * _margin(wins):.1f}"
    return Figure(title, against, measured, f"at least {least}%", 100 * fmean(wins) >= least)


def expert_at_rivals() -> Iterator[Figure]:
    greedy, experts = times_by_turns(
        batches("rivals", ["greedy"] * 2, 50), batches("rivals", ["expert"] * 2, 10), rounds=11
    )
    cost = 5 * ratio(experts, greedy)
    measured = f"{cost:.1f} games ({median(experts) * 100:.0f} ms)"
    yield Figure("Rivals between two experts", "a greedy game", measured, "at most 15", cost <= 15)
    rivals, half = rules_of("rivals"), _RIVALS_GAMES // 2
    wins = _payoffs(rivals, ["expert", "greedy"], 1, half) + _payoffs(rivals, ["greedy", "expert"], 2, half)
    yield _share("The expert at Rivals, in both seats", "greedy", wins, 50)
    countered = rules_of("rivals", [ROOT / "benchmarks" / "games" / "counters.rules"])
    wins = _payoffs(countered, ["greedy", "expert"], 2, half // 2)
    yield _share("The expert at Rivals", "advice that counters greedy's line-ups", wins, 43)


def expert_without_advice() -> Iterator[Figure]:
    """In seat A, against random seats, with every `prefer` taken out."""
    for title, (file, added, seats, games, theirs) in _UNADVISED.items():
        with tempfile.TemporaryDirectory() as folder:
            text = (ROOT / f"{file}.rules").read_text(encoding="utf-8")
            bare = Path(folder, f"{Path(file).name}.rules")
            bare.write_text(re.sub(r"\s+prefer .*", "", text) + added, encoding="utf-8")
            rules = rules_of(bare)
        others, started = ["random"] * (seats - 1), time.process_time()
        ours = _payoffs(rules, ["expert", *others], 1, games)
        seconds = (time.process_time() - started) / games
        careless = _payoffs(rules, ["random", *others], 1, 20_000)
        is_ahead = fmean(ours) - _margin(ours) > fmean(careless) + _margin(careless)
        measured = f"{_mean(ours)} ({seconds * 1000:.0f} ms a game)"
        yield Figure(f"The expert at {title}", f"random: {_mean(careless)}", measured, "ahead", is_ahead)
        if theirs:
            found = [each + theirs[1] for each in _ismcts_returns(theirs[0], games, seconds)]
            yield Figure("OpenSpiel's ISMCTS in its place", "in the same time", _mean(found), "none", None)


def _ismcts_returns(name: str, games: int, seconds: float) -> list[float]:
    import pyspiel

    game = pyspiel.load_game(name)

    def play(simulations: int, count: int) -> list[float]:
        spread = game.max_utility() - game.min_utility()
        searcher = pyspiel.ISMCTSBot(1, pyspiel.RandomRolloutEvaluator(1, 1), spread / 2, simulations)
        bots = [searcher, *(pyspiel.make_uniform_random_bot(n, n) for n in range(1, game.num_players()))]
        return [pyspiel.evaluate_bots(game.new_initial_state(), bots, seed)[0] for seed in range(count)]

    started = time.process_time()
    play(100, games // 10)
    return play(max(2, round(100 * seconds * (games // 10) / (time.process_time() - started))), games)
