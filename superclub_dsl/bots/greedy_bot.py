"""A player that follows the rules' advice."""

from typing import Any

from superclub_dsl.bots.random_bot import RandomBot
from superclub_dsl.bots.search import best_rows
from superclub_dsl.kernel.arrangement import Arrangement, Rows
from superclub_dsl.kernel.requests import Choice


class GreedyBot(RandomBot):
    """Takes the highest score, the first among equals. Without advice it picks at random, and notes it."""

    def choose(self, choice: Choice) -> Any:
        if choice.scores is None:
            if choice.optional or choice.options.count(choice.options[0]) < len(choice.options):
                self.unadvised.add(choice.decision)
            return super().choose(choice)
        scores = choice.scores()
        best = max(scores)
        return None if choice.optional and best <= 0 else choice.options[scores.index(best)]

    def arrange(self, arrangement: Arrangement) -> Rows:
        if arrangement.advised:
            return best_rows(arrangement)
        rows = super().arrange(arrangement)
        if arrangement.decision not in self.unadvised and _could_differ(arrangement, rows):
            self.unadvised.add(arrangement.decision)
        return rows


def _could_differ(arrangement: Arrangement, rows: Rows) -> bool:
    """If any order of the cards fills the slots differently, so does one that only changes the first."""
    cards = arrangement.cards
    return any(
        arrangement.filled(shape, [cards[first], *cards[:first], *cards[first + 1 :]]) != rows
        for first in range(len(cards))
        for shape in arrangement.shapes
    )
