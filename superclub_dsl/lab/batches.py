"""Playing a stretch of a run's games under each of its sets of rules."""

from collections import Counter
from collections.abc import Sequence
from itertools import zip_longest
from typing import Any

from superclub_dsl.base import ONE, GameFailed
from superclub_dsl.bots import TrainedBot
from superclub_dsl.engine import NONE
from superclub_dsl.kernel import seat_name
from superclub_dsl.lab.runs import game_seed
from superclub_dsl.lab.tally import Moments, Tally, take_tally
from superclub_dsl.program import BOOL, Program, Value
from superclub_dsl.rulesets import Ruleset
from superclub_dsl.seating import Games
from superclub_dsl.workspace import stem

# Games between one counting and the next, which bounds what is held in memory.
_CHUNK = 20_000


def payoff_name(seat: int) -> str:
    return f"payoff({seat_name(seat)})"


def named_measures(program: Program, seats: int) -> dict[str, Value]:
    """By name, with its file where another has the same. Payoffs that the rules set count as measures."""
    times = Counter(each.name for each in program.measures)
    return {
        each.name if times[each.name] == 1 else f"{stem(each.site[0].file)}.{each.name}": each
        for each in program.measures
    } | {payoff_name(*seat): value for value, seat in program.readings(seats) if seat}


class TallyList(list[Tally]):
    """One for each set of rules."""

    def plus(self, other: "TallyList") -> "TallyList":
        return TallyList(ours.plus(theirs) for ours, theirs in zip(self, other, strict=True))


class Batches:
    """A run's job. The first set of rules is the baseline; the others are trials, on the same seeds."""

    def __init__(
        self,
        rulesets: Sequence[Ruleset],
        seats: Sequence[str],
        seed: int,
        bots: Sequence[TrainedBot | None] = (),
    ) -> None:
        self._arguments, self._seed = (rulesets, seats, seed, bots), seed
        self._games = [Games(rules, seats, bot) for rules, bot in zip_longest(rulesets, bots)]
        self._measures = [named_measures(rules.program, len(seats)) for rules in rulesets]

    def __reduce__(self) -> tuple[Any, ...]:
        return Batches, self._arguments

    def play(self, numbers: range) -> TallyList:
        totals = TallyList(Tally() for _ in self._games)
        for first in range(0, len(numbers), _CHUNK):
            totals = totals.plus(self._play_chunk(numbers[first : first + _CHUNK]))
        return totals

    def _play_chunk(self, numbers: range) -> TallyList:
        seeds = range(game_seed(self._seed, numbers.start), game_seed(self._seed, numbers.stop))
        tallies, outcomes, failure = TallyList(), [], None
        for games, measures in zip(self._games, self._measures, strict=True):
            words: list[int] = []
            games.machine.clear_counts()
            try:
                games.play_all(seeds, words if len(self._games) > 1 else None)
            except GameFailed as found:
                # Later rules may fail in an earlier game, and the first is the one to report.
                failure, seeds = found, range(seeds.start, found.seed)
                continue
            tallies.append(take_tally(games.machine, list(measures)))
            outcomes.append(_GameByGame(measures, words))
        if failure:
            raise failure
        for trial in range(1, len(tallies)):
            tallies[trial] = tallies[trial].plus(_paired(outcomes[0], outcomes[trial]))
        return tallies


class _GameByGame:
    def __init__(self, measures: dict[str, Value], words: list[int]) -> None:
        self.names = list(measures)
        self.units = [1, *(ONE if each.type == BOOL else 1 for each in measures.values())]
        self.rows = list(zip(*[iter(words)] * len(self.units), strict=True))

    def read(self, row: tuple[int, ...]) -> list[int | None]:
        """The winners, and then the measures as numbers."""
        return [None if word == NONE else word * unit for word, unit in zip(row, self.units, strict=True)]


def _paired(baseline: _GameByGame, trial: _GameByGame) -> Tally:
    """How each game of the trial differs from the baseline's game of the same seed."""
    tally = Tally()
    changed = tally.counts["changed"]
    shared = [
        (name, baseline.names.index(name) + 1, column)
        for column, name in enumerate(trial.names, 1)
        if name in baseline.names
    ]
    differences: dict[str, Counter[int]] = {name: Counter() for name, _, _ in shared}
    for rows, times in Counter(zip(baseline.rows, trial.rows, strict=True)).items():
        before, after = baseline.read(rows[0]), trial.read(rows[1])
        tally.counts["winner_pairs"][before[0], after[0]] += times
        differs = before[0] != after[0]
        for name, first, second in shared:
            old, new = before[first], after[second]
            differs = differs or old != new
            if old is not None and new is not None:
                differences[name][new - old] += times
                changed[name] += times * (old != new)
        changed[None] += times * differs
    tally.differences = {name: Moments.of(times) for name, times in differences.items() if times}
    return tally
