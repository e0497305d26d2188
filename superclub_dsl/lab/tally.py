"""What some games came to. All of it is whole numbers, so tallies add up the same in any order."""

from collections import Counter, defaultdict
from collections.abc import Mapping
from typing import Any, Literal, NamedTuple

from superclub_dsl.base.numbers import ONE

Topic = Literal[
    "wins",  # by the seats that won, a bit for each
    "values",  # by measure and value, cut to its first digits
    "rules",  # by rule number, and "times" or "games"
    "options",  # by decision number and option, and "offered" or "chosen"
    "unadvised",  # by decision number, the games in which a greedy bot left it to chance
    "unthought",  # by decision number, the games in which a bot could not look ahead from it
    "cards",  # by card type and name, and a Fate
    "traits",  # by trait number, and a Fate
    "winner_pairs",  # by the baseline's winners and this trial's
    "changed",  # by measure, the games in which it differs from the baseline's; by None, anything does
]
Fate = Literal["offered", "picked", "at_hand", "used", "held", "won"]

# Rules can make up names without end. Keeping the first keys in sorted order bounds the memory, and
# what is kept is still exact, since no part of a run can have dropped it.
MOST_KEYS = 100_000


class Moments(NamedTuple):
    """Enough about some numbers to give their mean and its interval."""

    size: int
    total: int
    squares: int
    least: int
    most: int

    @classmethod
    def of(cls, times: Mapping[int, int]) -> "Moments":
        return cls(
            sum(times.values()),
            sum(value * count for value, count in times.items()),
            sum(value * value * count for value, count in times.items()),
            min(times),
            max(times),
        )

    @property
    def mean(self) -> float:
        return self.total / (self.size * ONE)

    def plus(self, other: "Moments") -> "Moments":
        return Moments(
            self.size + other.size,
            self.total + other.total,
            self.squares + other.squares,
            min(self.least, other.least),
            max(self.most, other.most),
        )


class Tally:
    def __init__(self) -> None:
        self.counts: defaultdict[Topic, Counter[Any]] = defaultdict(Counter)
        self.measures: dict[str, Moments] = {}
        self.differences: dict[str, Moments] = {}  # of each measure from the baseline's, game by game

    @property
    def games(self) -> int:
        return self.counts["wins"].total()

    def plus(self, other: "Tally") -> "Tally":
        """A new tally, so that an interruption can't leave one half added."""
        both = Tally()
        for part in (self, other):
            for topic, counter in part.counts.items():
                both.counts[topic].update(counter)
        for topic, counter in both.counts.items():
            if len(counter) > MOST_KEYS:
                both.counts[topic] = Counter(dict(sorted(counter.items(), key=repr)[:MOST_KEYS]))
        both.measures = _added(self.measures, other.measures)
        both.differences = _added(self.differences, other.differences)
        return both


def _added(first: dict[str, Moments], second: dict[str, Moments]) -> dict[str, Moments]:
    return first | {name: first[name].plus(each) if name in first else each for name, each in second.items()}
