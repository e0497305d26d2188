"""What plain cards of a given effect cost."""

from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from itertools import combinations, groupby, pairwise
from statistics import fmean
from typing import NamedTuple

from superclub_dsl.lab.worth.items import Priced
from superclub_dsl.lab.worth.regression import Effects, Weights

# Past the dearest plain card the curve goes on straight, up to this many times its price.
_FARTHEST = 10
_STEPS = 40
# In standard errors, a difference that chance doesn't explain however many are looked at.
PLAIN_TO_SEE = 3.3


class _Knot(NamedTuple):
    price: float
    level: float
    effect: Weights


def mixed(*parts: tuple[float, Weights]) -> Weights:
    total = defaultdict[int, float](float)
    for part, weights in parts:
        for arm, weight in weights.items():
            total[arm] += part * weight
    return total


def orderly(effects: Effects, cards: Sequence[Priced]) -> list[Priced]:
    """Those that can vouch for others. Of two that clash, one is better and no dearer. A card that clashes
    with several is left out, and so is one that clashes and does nothing."""

    def sign(weights: Weights) -> int:
        mean, doubt = effects.mean(weights), PLAIN_TO_SEE * effects.error(weights)
        return (mean > doubt) - (mean < -doubt)

    kept, clashes = set(range(len(cards))), list[tuple[int, int]]()
    for (first, cheap), (second, dear) in combinations(enumerate(cards), 2):
        gain = sign(mixed((1, dear.effect), (-1, cheap.effect)))
        if gain < 0 or (gain and dear.prices[0] == cheap.prices[0]):
            clashes.append((first, second))
    kept -= {at for pair in clashes for at in pair if sign(cards[at].effect) <= 0}
    while worst := Counter(at for pair in clashes if kept.issuperset(pair) for at in pair).most_common(1):
        if worst[0][1] < 2:
            break
        kept.remove(worst[0][0])
    return [cards[at] for at in sorted(kept)]


class Curve:
    """Effect against price. No card costs 0 and does nothing, and a dearer plain card is never worse:
    levels that are out of order are pooled."""

    def __init__(self, effects: Effects, levels: Sequence[tuple[float, Priced]]) -> None:
        """Each level comes after its price, and one at least costs more than 0."""
        self._effects = effects
        by_price = groupby(sorted(levels, key=lambda each: each[0]), lambda each: each[0])
        groups = {price: [level for _, level in same] for price, same in by_price}
        pools: list[list[float]] = []

        def pooled(prices: list[float]) -> Weights:
            """Their mean effect. With having no card among them, that is exactly 0."""
            members = [level for price in prices for level in groups.get(price, ())]
            return mixed(*((1 / len(members), it.effect) for it in members)) if prices[0] in groups else {}

        for price in [0.0] * (min(groups) > 0) + list(groups):
            pools.append([price])
            while len(pools) > 1 and effects.mean(pooled(pools[-1])) < effects.mean(pooled(pools[-2])):
                pools[-2:] = [pools[-2] + pools[-1]]
        self._knots = [
            _Knot(price, fmean(it.level or 0 for it in groups[price]), pooled(pool))
            if price in groups
            else _Knot(0, 0, {})
            for pool in pools
            for price in pool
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

    def lead(self, item: Weights, price: float) -> tuple[float, float]:
        """How much more the item does than a plain card of this price, and the standard error of that."""
        low, high, along = self._between(price)
        weights = mixed((1, item), (along - 1, low.effect), (-along, high.effect))
        return self._effects.mean(weights), self._effects.error(weights)

    def is_above(self, item: Weights, price: float, reach: float) -> bool:
        lead, error = self.lead(item, price)
        return lead > reach * error

    def is_below(self, item: Weights, price: float, reach: float) -> bool:
        """To be below the dearest plain card is enough, however unsure the curve is past it. There, as wins
        run out, it may be only half as steep."""
        nearer = min(price, self.dearest)
        leads = (self.lead(item, each) for each in {nearer, (price + nearer) / 2})
        return any(lead < -reach * error for lead, error in leads)

    def fair_range(self, item: Weights, reach: float) -> tuple[float | None, float, float | None]:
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
