"""How well a seat did, and when enough games have shown it."""

from collections.abc import Callable, Iterator, Sequence
from math import fsum, sqrt
from statistics import NormalDist, fmean, median, pstdev
from typing import Literal, NamedTuple

from superclub_dsl.lab.intervals import RISK
from superclub_dsl.lab.playtest.results import EvidenceFigure

FEWEST = 30  # values, for any verdict
_FIRST_LOOK = 100  # games. Each later look has twice as many
_USUAL_TESTS = 20
_CLEARING = 2.2  # standard errors, at any look
_GAP, _STANDING_OUT = 1.8, 2.5  # an outlier's size, against the next and against most of its fellows
_MOST_OUTLIERS = 3

Sample = Callable[[int], Sequence[float]]
"""The values that the first so many games give."""


class Scale(NamedTuple):
    """A seat's score is its share of the win, or its payoff where the rules set one.

    A point is a hundredth of the wins between two seats, and otherwise as much of par or of the spread."""

    counts_wins: bool
    has_rivals: bool
    par: float = 0.0
    point: float = 0.0

    def fitted(self, games: Sequence[Sequence[float]]) -> "Scale":
        scores = [self.score(payoffs, seat) for payoffs in games for seat in range(len(payoffs))]
        par = fmean(scores)
        return self._replace(par=par, point=(par if self.counts_wins else pstdev(scores)) / 50)

    def score(self, payoffs: Sequence[float], seat: int) -> float:
        if not self.has_rivals:
            return payoffs[seat]
        return win_share(payoffs, seat) if self.counts_wins else payoffs[seat] - fmean(payoffs)

    @property
    def spread(self) -> float:
        """As much as one game's score may be expected to vary."""
        return 0.5 if self.counts_wins else 50 * self.point

    def above(self, points: float) -> float:
        return self.par + points * self.point

    def amount(self, score: float) -> str:
        if self.counts_wins:
            return f"{max(0.0, min(score, 1.0)):.0%}"
        if self.has_rivals:
            return f"{abs(score):.3g} {'more' if score > 0 else 'less'} than the table"
        return f"{score:.3g}"

    def does(self, score: float) -> str:
        return f"{'wins' if self.counts_wins else 'averages'} {self.amount(score)}"

    def figure(self, label: str, values: Sequence[float]) -> EvidenceFigure:
        return figure(label, values, self.counts_wins)


def win_share(payoffs: Sequence[float], seat: int) -> float:
    best = max(payoffs)
    return 1 / payoffs.count(best) if payoffs[seat] == best else 0.0


def figure(label: str, values: Sequence[float], is_share: bool = True) -> EvidenceFigure:
    mean = fmean(values)
    if not is_share:
        return EvidenceFigure(label, mean, *interval(values, 1.96, mean, 0.0), False)
    low, high = interval(values, 1.96, 0.5, 0.5)
    return EvidenceFigure(label, mean, max(0.0, min(low, mean)), min(1.0, max(high, mean)))


def interval(values: Sequence[float], reach: float, centre: float, spread: float) -> tuple[float, float]:
    """After Agresti and Coull, it adds values about the centre, so it holds where nearly all are alike."""
    extra = reach * reach
    size = len(values) + extra
    mean = (fsum(values) + extra * centre) / size
    squares = fsum((each - mean) ** 2 for each in values) + extra * (spread**2 + (centre - mean) ** 2)
    margin = reach * sqrt(squares) / size
    return mean - margin, mean + margin


class Claim(NamedTuple):
    """That a mean lies past the bar. It is cleared once it is surely short of `gross`, a little further."""

    bar: float
    gross: float
    centre: float
    spread: float


class Judged(NamedTuple):
    verdict: Literal["sound", "found", "unjudged"]
    games: int
    values: Sequence[float]

    @property
    def mean(self) -> float:
        return fmean(self.values) if self.values else 0.0


def looks(most: int, first: int = _FIRST_LOOK) -> Iterator[int]:
    while first < most:
        yield first
        first *= 2
    yield most


def reach_of_test(number: int, most: int) -> float:
    """In standard errors. However many tests there come to be, their risks add up to less than `RISK`."""
    risk = RISK * _USUAL_TESTS / ((_USUAL_TESTS + number) * (_USUAL_TESTS + number + 1))
    return NormalDist().inv_cdf(1 - risk / len([*looks(most)]))


def judged(sample: Sample, claim: Claim, reach: float, most: int, first: int = _FIRST_LOOK) -> Judged:
    side = 1 if claim.gross > claim.bar else -1
    for games in looks(most, first):
        if len(values := sample(games)) >= FEWEST:
            if side * (interval(values, reach, claim.centre, claim.spread)[side < 0] - claim.bar) > 0:
                return Judged("found", games, values)
            if side * (interval(values, _CLEARING, claim.centre, claim.spread)[side > 0] - claim.gross) < 0:
                return Judged("sound", games, values)
    return Judged("unjudged", most, values)


def outliers(sizes: dict[str, float], least: float) -> list[str]:
    """The few that stand far above the rest. The top of an even ladder, such as an ace, is not one."""
    if len(sizes) < 4:
        return []
    middle = median(sizes.values())
    ranked = sorted(sizes, key=sizes.__getitem__, reverse=True)
    edges = [sizes[each] - middle for each in ranked]
    for count in reversed(range(1, min(_MOST_OUTLIERS, len(ranked) // 4) + 1)):
        rest = sorted(map(abs, edges[count:]))
        usual = rest[(len(rest) - 1) * 2 // 3]
        if edges[count - 1] >= max(least, _GAP * edges[count], _STANDING_OUT * usual):
            return ranked[:count]
    return []
