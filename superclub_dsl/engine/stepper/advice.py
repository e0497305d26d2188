"""Turns a `chooses` or `arranges` into a request, with the rules' advice ready to be asked."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache, partial
from typing import Any

from superclub_dsl.base import Fault, limits, whole
from superclub_dsl.engine.stepper.advice_analysis import AdviceAnalysis
from superclub_dsl.engine.stepper.evaluator import Evaluator, Locals
from superclub_dsl.kernel import STRIDE, Advice, ArrangeRequest, ChooseRequest
from superclub_dsl.program import Decide, Expr, Local, free_locals


def captures(decision: Decide) -> list[Local]:
    """The locals that a decision's advice and condition read, apart from the option being judged."""
    exprs = [expr for expr in (decision.advice, decision.condition) if expr is not None]
    found = {local.key: local for expr in exprs for local in free_locals(expr) if local.key != decision.key}
    return list(found.values())


class Adviser:
    def __init__(self, evaluator: Evaluator) -> None:
        self.evaluator = evaluator
        self.state = evaluator.state
        self._analysis: Callable[[int], AdviceAnalysis | None] = cache(self._analyse)

    def _analyse(self, number: int) -> AdviceAnalysis | None:
        advice = self.evaluator.program.decisions[number].advice
        return advice and AdviceAnalysis(advice)

    def choice(
        self, decision: Decide, seat: int, options: list[Any], scope: Locals, prompt: str
    ) -> ChooseRequest:
        scores = decision.advice and partial(self._scores, decision, seat, options, dict(scope))
        taking = decision.taking and _counts(self.evaluator.evaluate(decision.taking, scope), len(options))
        return ChooseRequest(decision.number, seat, options, decision.optional, scores, prompt, taking)

    def arrangement(
        self, decision: Decide, seat: int, cards: list[Any], scope: Locals, prompt: str
    ) -> ArrangeRequest:
        assert decision.zones
        state, scope = self.state, dict(scope)
        zones = self.evaluator.evaluate(decision.zones, scope)
        counts = decision.counts and self.evaluator.evaluate(decision.counts, scope)
        if None in cards or None in zones or any(None in each for each in counts or []):
            raise Fault("none", "`arranges` can't use a list with `none` in it")
        places = [
            zone if zone % STRIDE or zone in state.rows else state.place_of(seat, zone) for zone in zones
        ]
        sizes = (
            None if counts is None else [[whole(count, "each count") for count in each] for each in counts]
        )
        fits = decision.condition and partial(self._fits, decision.condition, decision.key, scope)
        advice = None
        if analysis := self._analysis(decision.number):
            faces = None if analysis.names_cards else analysis.face_columns
            advice = Advice(
                partial(self._layout_score, decision, seat, scope),
                analysis.edge_columns,
                faces,
                analysis.far_reaching,
            )
        return ArrangeRequest(state, decision.number, seat, cards, places, sizes, fits, advice, prompt)

    def _layout_score(self, decision: Decide, seat: int, scope: Locals) -> int:
        self.state.toil(limits.LAYOUT_WORK)
        return self._scores(decision, seat, [None], scope)[0]

    def _scores(self, decision: Decide, seat: int, options: list[Any], scope: Locals) -> list[int]:
        assert decision.advice
        with self.state.judging(), self._aside(seat):
            return [
                self.evaluator.present(decision.advice, scope | {decision.key: each}, "it is no advice")
                for each in options
            ]

    def _fits(self, condition: Expr, key: int, scope: Locals, card: int) -> bool:
        with self._aside(None):
            return self.evaluator.holds(condition, scope | {key: card})

    @contextmanager
    def _aside(self, viewer: int | None) -> Iterator[None]:
        """What is only being weighed doesn't count as a rule applying."""
        evaluator, outer = (
            self.evaluator,
            (self.evaluator.viewer, self.evaluator.applied, self.evaluator.is_advising),
        )
        evaluator.viewer, evaluator.applied, evaluator.is_advising = viewer, evaluator.applied[:], True
        try:
            yield
        finally:
            evaluator.viewer, evaluator.applied, evaluator.is_advising = outer


def _counts(bounds: list[int | None], options: int) -> range:
    if None in bounds:
        raise Fault("none", "the number to take is none")
    fewest, most = (whole(bound or 0, "the number to take") for bound in bounds)
    if not 0 <= fewest <= most:
        asked = fewest if fewest == most else f"{fewest}..{most}"
        raise Fault(
            "taking", f"nobody can take {asked}", "keep it at 0 or more, with the smaller number first"
        )
    return range(min(fewest, options), min(most, options) + 1)
