"""From measured effects to each item's figures and verdict."""

import math
from collections.abc import Sequence
from typing import Any

from superclub_dsl.lab.intervals import RISK, student_reach, watched_reach
from superclub_dsl.lab.worth.items import Item
from superclub_dsl.lab.worth.prices import Curve
from superclub_dsl.lab.worth.regression import Effects

# Fewer games than this with an item say nothing of it.
_FEWEST_GAMES = 5


class Verdicts:
    """`is_watched` is for figures that somebody may stop at because of how they look."""

    def __init__(
        self, items: Sequence[Item], effects: Effects, games: int, margin: float, is_watched: bool = False
    ) -> None:
        self._items, self._effects, self._games = items, effects, games
        self._margin, self._is_watched = margin, is_watched
        levels = {
            number: item
            for number, item in enumerate(items)
            if item.kind == "yardstick" and effects.games[number] >= _FEWEST_GAMES
        }
        self._curve = (
            Curve(effects, levels) if any((each.price or 0) > 0 for each in levels.values()) else None
        )
        # Of twenty fair cards, one would be called unfair at 95%. So they share the risk.
        self._shared_risk = RISK / sum(item.kind != "yardstick" for item in items)

    def _reach(self, number: int, risk: float = RISK) -> float:
        games = self._effects.games[number]
        usual = student_reach(max(games - 1, 1), risk)
        return max(usual, watched_reach(games, risk)) if self._is_watched else usual

    def margin(self, number: int) -> float:
        if self._effects.games[number] < _FEWEST_GAMES:
            return math.inf
        return self._reach(number) * self._effects.error({number: 1})

    def games_to_margin(self, number: int) -> int:
        """How many more, were the run to go on as it has."""
        games, error = self._effects.games[number], self._effects.error({number: 1})
        if games < _FEWEST_GAMES or error > 1:  # so guess: it is a coin toss, and each game has one item
            return math.ceil(len(self._items) / self._margin**2)
        return self._more(student_reach(games - 1, RISK) * error / self._margin)

    def _more(self, too_wide: float) -> int:
        return max(math.ceil(self._games * (too_wide**2 - 1)), 0)

    def effect(self, number: int) -> dict[str, Any]:
        margin = self.margin(number)
        effect = max(-1.0, min(self._effects.mean({number: 1}), 1.0)) if margin < math.inf else 0.0
        return {
            "effect": effect,
            "low": max(effect - margin, -1.0),
            "high": min(effect + margin, 1.0),
            "games": self._effects.games[number],
        }

    def figures(self, number: int) -> dict[str, Any]:
        item, curve = self._items[number], self._curve
        figures = {"name": item.name, "kind": item.kind, "type": item.card_type} | self.effect(number)
        is_known = self.margin(number) < 1
        if item.kind == "card":
            figures |= {"price": item.price}
            figures |= dict.fromkeys(["fair_price", "fair_low", "fair_high", "plays_like", "excess"])
        needed = self.games_to_margin(number)
        verdict, reach = "unclear", self._reach(number, self._shared_risk)
        if not is_known:
            pass
        elif curve and item.price is not None:
            fair, low, high = curve.fair_range(number, self._reach(number))
            lead, error = curve.lead(number, item.price)
            figures |= {"fair_price": fair, "fair_low": low, "fair_high": high, "excess": lead}
            figures["plays_like"] = curve.level(fair) if fair else None
            if curve.is_above(number, item.price, reach):
                verdict = "underpriced"
            elif curve.is_below(number, item.price, reach):
                verdict = "overpriced"
            elif item.price < low or (high is not None and item.price > high):
                needed = max(needed, self._more(reach * error / max(abs(lead), error)))
            elif not needed and high is not None:
                verdict = "fair"
        else:
            effect, error = self._effects.mean({number: 1}), self._effects.error({number: 1})
            if abs(effect) > reach * error:
                verdict = "helps" if effect > 0 else "harms"
            elif abs(effect) > self.margin(number):
                needed = max(needed, self._more(reach * error / abs(effect)))
        return figures | {"verdict": verdict, "games_needed": needed if verdict == "unclear" else 0}
