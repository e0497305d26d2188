"""`--sweep`: a result for each value of a variant, and the value that is nearest to fair."""

import math
import re
from collections.abc import Iterable, Mapping, Sequence
from itertools import pairwise
from typing import NamedTuple

import attrs

from superclub_dsl.base import Fault, Location, Misuse, listed, numbers, wire
from superclub_dsl.checker import read_settings
from superclub_dsl.files import Cell
from superclub_dsl.lab.intervals import RISK, normal_reach
from superclub_dsl.rulesets import Ruleset

MOST_VALUES = 100
_MOST_SERIES = 12
_NUMBER = r"\s*(-?(?:\d{1,13}(?:\.\d{1,4})?|\.\d{1,4}))\s*"

Figure = tuple[float, float, float]
"""With the ends of its interval."""


@attrs.frozen
class Point:
    value: float
    share: float
    low: float
    high: float


@attrs.frozen
class Series:
    name: str
    points: list[Point]


@attrs.frozen
class SweptValue:
    """A value, among the keys of the command's usual result."""

    value: float
    result: object = attrs.field(metadata=wire.INLINE)
    trial: object = attrs.field(default=None, metadata=wire.INLINE)


@attrs.frozen
class Sweep:
    variant: str
    nearest: float | None
    conclusion: str
    sweep: list[SweptValue]
    series: list[Series] = attrs.field(metadata=wire.HIDDEN)
    is_worth: bool = attrs.field(metadata=wire.HIDDEN)
    measures: list[Series] = attrs.field(factory=list, metadata=wire.HIDDEN)


class Unfairness(NamedTuple):
    size: float
    error: float  # its standard error
    lean: float  # above 0 where the cards are too strong for their prices, or the first of two sides is ahead

    @classmethod
    def among(cls, shares: Sequence[float], error: float) -> "Unfairness":
        """A lone side is weighed against all else."""
        first, second, *others = shares if len(shares) > 1 else (shares[0], 1 - shares[0])
        size = max(first, second, *others) - min(first, second, *others)
        return cls(size, error, 0.0 if others else first - second)


class SweepRange(NamedTuple):
    name: str
    values: range

    @classmethod
    def read(cls, text: str) -> "SweepRange":
        """From `NAME=FROM..TO[:STEP]`. Raises Misuse."""
        found = re.fullmatch(rf"([^=]+)={_NUMBER}\.\.{_NUMBER}(?::{_NUMBER})?", text)
        if not found:
            raise Misuse(
                f"a sweep is written NAME=FROM..TO[:STEP], as in `bonus=0..2:0.5`, but this is `{text}`"
            )
        try:
            first, last, step = (numbers.from_text(each) for each in (found[2], found[3], found[4] or "1"))
        except Fault as fault:
            raise Misuse(f"in the sweep `{text}`, {fault.message}") from None
        if step <= 0 or last < first:
            raise Misuse(f"a sweep goes upward, by a step above 0, but this is `{text}`")
        values = range(first, last + 1, step)
        if len(values) > MOST_VALUES:
            raise Misuse(
                f"`{text}` has {len(values):,} values, and the limit is {MOST_VALUES}; take a longer step"
            )
        return cls(found[1].strip(), values)

    def setting(self, value: int) -> tuple[Cell, Cell]:
        option = Location(f"--sweep {self.name}")
        return Cell(self.name, option), Cell(numbers.to_text(value), option)

    def applied(self, rules: Ruleset) -> dict[int, Ruleset]:
        """All at once, so that a bad value is reported before any game is played."""
        varied = {
            value: rules.with_settings(rules.settings | read_settings(rules.context, [self.setting(value)]))
            for value in self.values
        }
        for each in varied.values():
            each.accept(each.check_cards())
        return varied

    def series(self, figures: Iterable[Mapping[str, Figure]]) -> list[Series]:
        """From each value's figures, by name."""
        found: dict[str, list[Point]] = {}
        for value, named in zip(self.values, figures, strict=False):
            for name, figure in named.items():
                found.setdefault(name, []).append(Point(numbers.to_plain(value), *figure))
        return [Series(*each) for each in found.items()]

    def judged(
        self,
        results: Sequence[Sequence[object]],
        charted: Iterable[Mapping[str, Figure]],
        unfairness: Sequence[Unfairness | None],
        is_worth: bool = False,
    ) -> Sweep:
        """Each has the first values, or all. `unfairness` leaves out one that was cut short."""
        values, series = [*map(numbers.to_plain, self.values)], self.series(charted)
        moving = [each for each in series if any(point.share for point in each.points)]
        known = {value: each for value, each in zip(values, unfairness, strict=False) if each}
        swept = [SweptValue(value, *parts) for value, parts in zip(values, results, strict=False)]
        nearest, conclusion = self._conclude(known, len(unfairness), is_worth)
        return Sweep(self.name, nearest, conclusion, swept, (moving or series)[:_MOST_SERIES], is_worth)

    def _conclude(
        self, known: dict[float, Unfairness], tried: int, is_worth: bool
    ) -> tuple[float | None, str]:
        """A value is named only if it is surely fairer than some other, or the balance surely tips by it."""
        asked, reach = len(self.values), normal_reach(RISK / max(math.comb(len(known), 2), 1))
        best = min(known, key=lambda value: known[value].size, default=0)
        tips = [
            f" The balance tips between {low:g} and {high:g}."
            for low, high in pairwise(known)
            if best in (low, high)
            and known[low].lean * known[high].lean < 0
            and all(abs(known[each].lean) > reach * known[each].error for each in (low, high))
        ]
        close = [
            f"{value:g}"
            for value, each in known.items()
            if value != best
            and each.size - known[best].size <= reach * math.hypot(each.error, known[best].error)
        ]
        if tried < asked and not tips:
            return None, f"It can't tell yet: it was stopped with {tried} of {asked} values done."
        if asked == 1:
            return None, "It can't tell from one value: there is no other to compare it with."
        if len(known) < 2 or not (tips or len({each.size for each in known.values()}) > 1):
            lacking = (
                "affects no card with a fair price" if is_worth else "doesn't move the result between seats"
            )
            return None, f"No value is nearer to fair than another: the variant {lacking}."
        if len(close) == len(known) - 1 and not tips:
            return None, "It can't tell yet: the values differ by no more than luck could explain."
        sentence = f"Nearest to {'the printed prices' if is_worth else 'even'}: {self.name}={best:g}."
        if tips:
            sentence += tips[0]
        elif best in (min(known), max(known)):
            sentence += " That is an end of the sweep, so a value past it may be nearer."
        return best, sentence + (f" {listed(close)} may be as good." if close else "")
