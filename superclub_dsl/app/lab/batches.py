"""Playing a stretch of a run's games under each of its sets of rules."""

import time
from collections import Counter
from collections.abc import Sequence
from typing import Any, NamedTuple

from superclub_dsl.app.lab.tally import Moments, Tally
from superclub_dsl.app.lab.usage_recorder import Watcher
from superclub_dsl.app.play.bot_games import GameFailed, Games
from superclub_dsl.app.rulesets.loading import Ruleset, unpack
from superclub_dsl.base.numbers import ONE
from superclub_dsl.files.library import stem
from superclub_dsl.program.model import Program, Value

MOST_GAMES = 10**9
# Games between one counting and the next, which bounds what is held in memory.
_CHUNK = 250
_HISTOGRAM_DIGITS = 4

Outcome = tuple[Any, ...]
"""A game's winner, and then its measures."""


def game_seed(run_seed: int, number: int) -> int:
    """Games count from 1. Each run has a block of seeds to itself."""
    return run_seed * MOST_GAMES + number


def named_measures(program: Program) -> dict[str, Value]:
    """By name, with its file where another has the same."""
    times = Counter(each.name for each in program.measures)
    return {
        each.name if times[each.name] == 1 else f"{stem(each.site[0].file)}.{each.name}": each
        for each in program.measures
    }


class Batch(NamedTuple):
    numbers: range
    tallies: list[Tally]  # one for each set of rules
    failure: GameFailed | None  # of the first game that failed; then there are no tallies
    seconds: float


class Plan(NamedTuple):
    """All that a worker needs in order to play its part."""

    packs: list[dict[str, Any]]
    bots: list[str]
    seed: int

    def open(self) -> "Batches":
        return Batches([unpack(pack) for pack in self.packs], self.bots, self.seed)


class _Recorder:
    """Plays under one set of rules, and keeps notes until they are counted."""

    def __init__(self, rules: Ruleset, bots: Sequence[str]) -> None:
        self._games = Games(rules, bots, "play")
        self._watcher = Watcher(self._games)
        self.measures = list(named_measures(rules.program))
        self.outcomes: list[Outcome] = []
        self._unadvised: list[int] = []
        self._applied = [self._games.applied[:]]  # the running counts, before and after each game

    def play(self, seed: int) -> None:
        games = self._games
        winner = games.play(seed)
        self._watcher.end_game(winner)
        self.outcomes.append((winner, *games.measures()))
        self._applied.append(games.applied[:])
        self._unadvised += games.unadvised

    def count(self) -> Tally:
        tally = Tally()
        self._watcher.empty_into(tally)
        winners, *columns = zip(*self.outcomes, strict=True)
        tally.counts["wins"].update(winners)
        tally.counts["unadvised"].update(self._unadvised)
        for name, column in zip(self.measures, columns, strict=True):
            times = {_number(value): count for value, count in Counter(column).items() if value is not None}
            if times:
                tally.measures[name] = Moments.of(times)
            for value, count in times.items():
                tally.counts["values"][name, round(value, _HISTOGRAM_DIGITS - len(str(abs(value))))] += count
        for rule, running in enumerate(zip(*self._applied, strict=True)):
            if running[-1] > running[0]:
                tally.counts["rules"][rule, "times"] = running[-1] - running[0]
                tally.counts["rules"][rule, "games"] = len(set(running)) - 1
        self.outcomes, self._unadvised, self._applied = [], [], self._applied[-1:]
        return tally


def _number(measure: int | bool) -> int:
    return measure * ONE if isinstance(measure, bool) else measure


class Batches:
    """The first set of rules is the baseline. The others are trials, and play the same seeds."""

    def __init__(self, rulesets: Sequence[Ruleset], bots: Sequence[str], seed: int) -> None:
        self._rulesets, self._bots, self._seed = rulesets, bots, seed
        self._recorders = self._fresh_recorders()

    def _fresh_recorders(self) -> list[_Recorder]:
        return [_Recorder(rules, self._bots) for rules in self._rulesets]

    def plan(self) -> Plan:
        return Plan([rules.pack() for rules in self._rulesets], list(self._bots), self._seed)

    def play(self, numbers: range) -> Batch:
        started = time.perf_counter()
        totals = [Tally() for _ in self._recorders]
        try:
            for first in range(0, len(numbers), _CHUNK):
                tallies = self._play_chunk(numbers[first : first + _CHUNK])
                totals = [total.plus(tally) for total, tally in zip(totals, tallies, strict=True)]
        except GameFailed as failure:
            self._recorders = self._fresh_recorders()  # their notes stop in the middle of a game
            return Batch(numbers, [], GameFailed(failure.seed, *failure.diagnostics), 0.0)
        return Batch(numbers, totals, None, time.perf_counter() - started)

    def _play_chunk(self, numbers: range) -> list[Tally]:
        plays = [recorder.play for recorder in self._recorders]
        for seed in range(game_seed(self._seed, numbers.start), game_seed(self._seed, numbers.stop)):
            for play in plays:
                play(seed)
        baseline, *trials = self._recorders
        pairings = [_paired(baseline, trial) for trial in trials]
        return [
            baseline.count(),
            *(trial.count().plus(pairing) for trial, pairing in zip(trials, pairings, strict=True)),
        ]


def _paired(baseline: _Recorder, trial: _Recorder) -> Tally:
    """How each game of the trial differs from the baseline's game of the same seed."""
    tally = Tally()
    changed = tally.counts["changed"]
    shared = [
        (name, baseline.measures.index(name) + 1, column)
        for column, name in enumerate(trial.measures, 1)
        if name in baseline.measures
    ]
    differences: dict[str, Counter[int]] = {name: Counter() for name, _, _ in shared}
    for (before, after), times in Counter(zip(baseline.outcomes, trial.outcomes, strict=True)).items():
        tally.counts["winner_pairs"][before[0], after[0]] += times
        differs = before[0] != after[0]
        for name, first, second in shared:
            old, new = before[first], after[second]
            differs = differs or old != new
            if old is not None and new is not None:
                differences[name][_number(new) - _number(old)] += times
                changed[name] += times * (old != new)
        changed[None] += times * differs
    tally.differences = {name: Moments.of(times) for name, times in differences.items() if times}
    return tally
