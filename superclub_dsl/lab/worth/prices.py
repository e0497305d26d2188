"""What plain cards of a given effect cost."""

from collections import defaultdict
from collections.abc import Callable, Mapping
from itertools import groupby, pairwise
from statistics import fmean
from typing import NamedTuple

from superclub_dsl.lab.worth.items import Item
from superclub_dsl.lab.worth.regression import Effects, Weights

# Past the dearest plain card the curve goes on straight, up to this many times its price.
_FARTHEST = 10
_STEPS = 40


class _Knot(NamedTuple):
    price: float
    level: float
    effect: Weights


class Curve:
    """Effect against price. No card costs 0 and does nothing, and a dearer plain card is never worse:
    levels that chance has put out of order are pooled."""

    def __init__(self, effects: Effects, levels: Mapping[int, Item]) -> None:
        """`levels` are by item number, cheapest first, and one at least costs more than 0."""
        self._effects = effects
        groups = [[*same] for _, same in groupby(levels, lambda item: levels[item].price)]
        free: list[list[int]] = [[]] if (levels[groups[0][0]].price or 0) > 0 else []
        pools: list[list[list[int]]] = []
        for group in [*free, *groups]:
            pools.append([group])
            while len(pools) > 1 and effects.mean(_pooled(pools[-1])) < effects.mean(_pooled(pools[-2])):
                pools[-2:] = [pools[-2] + pools[-1]]
        self._knots = [
            _Knot(levels[group[0]].price or 0, fmean(levels[item].level for item in group), _pooled(pool))
            if group
            else _Knot(0, 0, {})
            for pool in pools
            for group in pool
        ]
        self.dearest = self._knots[-1].price

    def _between(self, price: float) -> tuple[_Knot, _Knot, float]:
        """Two knots, and how far the price is from the first toward the second."""
        knots = self._knots
        # The last two alone would give too uncertain a slope to go on with.
        beyond = knots[max(len(knots) - 3, 0)], knots[-1]
        low, high = next((pair for pair in pairwise(knots) if price <= pair[1].price), beyond)
        return low, high, (price - low.price) / (high.price - low.price or 1)

    def level(self, price: float) -> float:
        low, high, along = self._between(price)
        return low.level + along * (high.level - low.level)

    def lead(self, item: int, price: float) -> tuple[float, float]:
        """How much more the item does than a plain card of this price, and the standard error of that."""
        low, high, along = self._between(price)
        weights = defaultdict(float, {item: 1.0})
        for knot, part in ((low, 1 - along), (high, along)):
            for level, weight in knot.effect.items():
                weights[level] -= part * weight
        return self._effects.mean(weights), self._effects.error(weights)

    def is_above(self, item: int, price: float, reach: float) -> bool:
        lead, error = self.lead(item, price)
        return lead > reach * error

    def is_below(self, item: int, price: float, reach: float) -> bool:
        """To be below the dearest plain card is enough, however unsure the curve is past it."""
        leads = (self.lead(item, each) for each in {price, min(price, self.dearest)})
        return any(lead < -reach * error for lead, error in leads)

    def fair_range(self, item: int, reach: float) -> tuple[float | None, float, float | None]:
        """The fair price, and the least and the most that it could be. None is past all reckoning."""
        fair = self._first(lambda price: not self.is_above(item, price, 0))
        low = self._first(lambda price: not self.is_above(item, price, reach))
        high = self._first(lambda price: self.is_below(item, price, reach))
        return fair, _FARTHEST * self.dearest if low is None else low, high

    def _first(self, holds: Callable[[float], bool]) -> float | None:
        """The lowest price at which it does."""
        marks = [knot.price for knot in self._knots] + [
            self.dearest * times for times in range(2, _FARTHEST + 1)
        ]
        if holds(marks[0]):
            return marks[0]
        for low, high in pairwise(marks):
            if holds(high):
                for _ in range(_STEPS):
                    middle = (low + high) / 2
                    low, high = (low, middle) if holds(middle) else (middle, high)
                return high
        return None


def _pooled(groups: list[list[int]]) -> Weights:
    """Their mean effect. With having no card among them, that is exactly 0."""
    items = [item for group in groups for item in group]
    return dict.fromkeys(items, 1 / len(items)) if all(groups) else {}
