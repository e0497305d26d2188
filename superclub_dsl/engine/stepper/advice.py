"""Turns a `chooses` or `arranges` into a request, with the rules' advice ready to be asked."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache, partial
from typing import Any

from superclub_dsl.base.faults import Fault
from superclub_dsl.base.numbers import whole
from superclub_dsl.engine.stepper.advice_analysis import Textures
from superclub_dsl.engine.stepper.evaluator import Evaluator
from superclub_dsl.kernel.arrangement import Arrangement, Condition
from superclub_dsl.kernel.layout import STRIDE
from superclub_dsl.kernel.requests import Choice
from superclub_dsl.program.analysis import free_locals
from superclub_dsl.program.code import Decide, Expr, Local

Captured = tuple[Any, ...]
"""The values of a decision's `captures`, as they were when it was asked."""


def captures(decision: Decide) -> list[Local]:
    """The locals that a decision's advice and condition read, apart from the option being judged."""
    exprs = [expr for expr in (decision.advice, decision.condition) if expr is not None]
    found = {local.key: local for expr in exprs for local in free_locals(expr) if local.key != decision.key}
    return list(found.values())


class Adviser:
    def __init__(self, evaluator: Evaluator) -> None:
        self.evaluator = evaluator
        self.state = evaluator.state
        self.textures = Textures(self.state)
        decisions = evaluator.program.decisions
        self.captures: Callable[[int], list[Local]] = cache(lambda number: captures(decisions[number]))

    def choice(
        self, decision: Decide, seat: int, options: list[Any], captured: Captured, prompt: str
    ) -> Choice:
        scores = decision.advice and partial(self.scores, decision, seat, options, captured)
        return Choice(decision.number, seat, options, decision.optional, scores, prompt)

    def arrangement(
        self,
        decision: Decide,
        seat: int,
        cards: list[Any],
        zones: list[Any],
        counts: list[list[Any]] | None,
        captured: Captured,
        prompt: str,
    ) -> Arrangement:
        state = self.state
        if None in cards or None in zones or any(None in each for each in counts or []):
            raise Fault("none", "`arranges` can't use a list with `none` in it")
        places = [
            zone if zone % STRIDE or zone in state.rows else state.place_of(seat, zone) for zone in zones
        ]
        sizes = (
            None if counts is None else [[whole(count, "each count") for count in each] for each in counts]
        )
        fits = decision.condition and Condition(
            self.condition(decision, decision.condition, captured), *self.textures.memory(decision)
        )
        advice = decision.advice and partial(self._table_advice, decision, seat, cards, places, captured)
        texture = partial(self.textures.of, decision, cards)
        return Arrangement(state, decision.number, seat, cards, places, sizes, fits, advice, prompt, texture)

    def scores(self, decision: Decide, seat: int, options: list[Any], captured: Captured) -> list[int]:
        budget = self.state.items_left
        try:
            return list(map(self.open_view(decision, seat, options, captured), options))
        finally:
            self.close_view(budget)

    @contextmanager
    def _table_advice(
        self, decision: Decide, seat: int, cards: list[int], places: list[int], captured: Captured
    ) -> Iterator[Callable[[], int]]:
        budget = self.state.items_left
        self.begin_search(decision, seat, cards, places, captured)
        try:
            yield partial(self.open_view(decision, seat, cards, captured), None)
        finally:
            self.close_view(budget)

    def begin_search(
        self, decision: Decide, seat: int, cards: list[int], places: list[int], captured: Captured
    ) -> None:
        """Many arrangements of these cards are about to be scored, with nothing else changing."""

    def open_view(
        self, decision: Decide, seat: int, options: list[Any], captured: Captured
    ) -> Callable[[Any], int]:
        """Start seeing the table as a seat does, and give a function that scores one option."""
        advice, evaluator = decision.advice, self.evaluator
        assert advice
        evaluator.viewer = seat
        self.state.refill_items()
        scope = self._scope(decision, captured)
        return lambda option: evaluator.present(advice, scope | {decision.key: option}, "it is no advice")

    def close_view(self, budget: int) -> None:
        """A bot's search doesn't count against the game's budget."""
        self.evaluator.viewer = None
        self.state.items_left = budget

    def condition(self, decision: Decide, condition: Expr, captured: Captured) -> Callable[[int], bool]:
        scope = self._scope(decision, captured)
        return lambda card: self.evaluator.holds(condition, scope | {decision.key: card})

    def _scope(self, decision: Decide, captured: Captured) -> dict[int, Any]:
        return {
            local.key: value for local, value in zip(self.captures(decision.number), captured, strict=True)
        }
