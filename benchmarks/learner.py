"""How well the learner plays after its usual training, and what that costs."""

import os
import time
from collections import deque
from collections.abc import Iterator
from statistics import fmean, median
from typing import NamedTuple

from benchmarks.exploitability import exploitability
from benchmarks.strength import margin, mean, payoffs, share
from benchmarks.timing import ROOT, Figure, ratio, times_by_turns
from superclub_dsl.base.numbers import ONE
from superclub_dsl.base.watch import UNWATCHED
from superclub_dsl.bots.trained import TrainedBot
from superclub_dsl.executors.execution import executor_for
from superclub_dsl.rulesets.ruleset import Ruleset
from superclub_dsl.seating.bot_games import Games
from superclub_dsl.seating.training import Training
from tests.support import rules_of

_GAMES = ROOT / "benchmarks" / "games"


class Timed(NamedTuple):
    bot: TrainedBot
    seconds: float
    processor: float  # seconds, the workers' too

    def figure(self, game: str, minutes: int) -> Figure:
        measured = f"{self.seconds:.0f} s ({self.processor:.0f} s of processor, {self.bot.games:,} games)"
        goal = f"at most {minutes} minutes"
        return Figure(f"Training for {game}, on two cores", "", measured, goal, self.seconds <= 60 * minutes)


def _trained(rules: Ruleset, bot: str = "learner", start: TrainedBot | None = None) -> Timed:
    """Whatever the cache holds."""
    clock, processor = time.perf_counter(), sum(os.times()[:4])
    training = Training.of(rules, [bot] * rules.program.usual_seats, start)
    assert training
    [last] = deque(training.milestones(executor_for(2), UNWATCHED), maxlen=1)
    return Timed(training.kept(last), time.perf_counter() - clock, sum(os.times()[:4]) - processor)


def _in_both_seats(rules: Ruleset, name: str, bot: TrainedBot, games: int) -> list[float]:
    first = payoffs(rules, [name, "greedy"], 1, games // 2, bot)
    return first + payoffs(rules, ["greedy", name], 2, games // 2, bot)


def _costs(game: str, rules: Ruleset, timed: Timed) -> Iterator[Figure]:
    machines = Games(rules, ["greedy"] * 2), Games(rules, ["learner"] * 2, timed.bot)
    greedy, learnt = times_by_turns(
        *(lambda each=each: each.play_all(range(40)) for each in machines), rounds=7
    )
    cost = ratio(learnt, greedy)
    measured = f"{cost:.1f} games ({median(learnt) * 25:.1f} ms)"
    yield Figure(f"{game} between two learners", "a greedy game", measured, "at most 3", cost <= 3)
    part = _trained(rules, start=timed.bot).processor / timed.processor
    yield Figure(
        f"Training on for a trial of {game}",
        "training it afresh",
        f"{part:.2f}×",
        "at most 0.2×",
        part <= 0.2,
    )


def learner_at_pig() -> Iterator[Figure]:
    timed = _trained(rules := rules_of(_GAMES / "pig.rules"))
    yield timed.figure("Pig", 2)
    yield share(
        "The learner at Pig", "holding at 20", _in_both_seats(rules, "learner", timed.bot, 40_000), 51
    )


def learner_at_market() -> Iterator[Figure]:
    timed = _trained(rules := rules_of(_GAMES / "market.rules"))
    yield timed.figure("Market", 2)
    wins = _in_both_seats(rules, "learner", timed.bot, 2_000)
    yield share("The learner at Market, a deck-builder", "buying only money", wins, 75)
    yield from _costs("Market", rules, timed)


def learner_at_poker() -> Iterator[Figure]:
    for game, file, added, careless, most in (
        ("Kuhn poker", "kuhn_poker", [_GAMES / "kuhn_chips.rules"], 0.458, 0.02),
        ("Leduc poker", "leduc_poker", [], 2.374, 0.5),
    ):
        timed = _trained(rules := rules_of(ROOT / "examples" / f"{file}.rules", added))
        yield timed.figure(game, 2)
        found = exploitability(rules, timed.bot)
        title = f"The learner's exploitability at {game}"
        yield Figure(title, f"random: {careless}", f"{found:.3f}", f"at most {most}", found <= most)


def learner_at_hearts() -> Iterator[Figure]:
    timed = _trained(rules := rules_of(_GAMES / "hearts.rules", [_GAMES / "hearts_points.rules"]))
    yield timed.figure("Hearts", 2)
    ours, theirs = payoffs(rules, ["learner", *["random"] * 3], 1, 5_000, timed.bot), ismcts_at_hearts(200)
    against = f"OpenSpiel's ISMCTS at 1,000 simulations: {mean(theirs)}"
    is_level = fmean(ours) >= fmean(theirs) - margin(theirs)
    yield Figure("The learner's points at Hearts, among random seats", against, mean(ours), "level", is_level)


def ismcts_at_hearts(games: int) -> list[float]:
    import pyspiel

    game = pyspiel.load_game("hearts(pass_cards=false)")
    searcher = pyspiel.ISMCTSBot(1, pyspiel.RandomRolloutEvaluator(1, 1), 13.0, 1_000)
    bots = [searcher, *(pyspiel.make_uniform_random_bot(seat, seat) for seat in range(1, 4))]
    return [pyspiel.evaluate_bots(game.new_initial_state(), bots, seed)[0] - 26 for seed in range(games)]


def learner_at_rivals() -> Iterator[Figure]:
    timed = _trained(rules := rules_of("rivals", ["wildcards"]))
    yield timed.figure("Rivals with Wild cards", 10)
    yield share("The learner at Rivals", "greedy", _in_both_seats(rules, "learner", timed.bot, 2_000), 50)
    yield from _costs("Rivals", rules, timed)


def learner_for_one_ability() -> Iterator[Figure]:
    timed = _trained(rules := rules_of("rivals", [_GAMES / "tutors.rules"]), "guided")
    yield timed.figure("one new choice in Rivals", 2)
    played = Games(rules, ["guided"] * 2, timed.bot)
    reading = 1 + [each.name for each in played.machine.readings].index("own_share")
    own = fmean(played.play(seed)[reading] for seed in range(200)) / ONE
    yield Figure(
        "Its gifts of xP that then go to its own club",
        "random: 50%",
        f"{own:.0%}",
        "at least 95%",
        own >= 0.95,
    )
