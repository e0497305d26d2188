"""The rules' advice through generated code, which finds the places that a seat can't see missing."""

from collections.abc import Callable
from functools import cache, partial
from typing import Any

from superclub_dsl.engine.compiler.module import GeneratedModule
from superclub_dsl.engine.compiler.row_memory import RowMemory
from superclub_dsl.engine.stepper.advice import Adviser, Captured
from superclub_dsl.engine.stepper.evaluator import cards_in
from superclub_dsl.program.analysis import reach
from superclub_dsl.program.code import Decide, Expr, Read
from superclub_dsl.program.types import Tag, Type, innermost


def _holds_cards(of: Type) -> bool:
    return innermost(of).tag == Tag.CARD


class CompiledAdviser(Adviser):
    def __init__(self, module: GeneratedModule) -> None:
        super().__init__(module.evaluator)
        self._module = module
        self._views = {seat: module.row_tables(partial(self.state.sees, seat)) for seat in self.state.seats}
        self._row_memory = RowMemory(module)
        self._plans = cache(self._plan)

    def _plan(self, number: int) -> tuple[Callable[..., int], list[int], list[list[Any]]]:
        """The scoring function, and where else it could come by a card: among its captures, and in fields."""
        decision = self.evaluator.program.decisions[number]
        assert decision.advice
        captured = [index for index, local in enumerate(self.captures(number)) if _holds_cards(local.type)]
        columns = {
            part.field.column
            for part in reach([decision.advice])
            if isinstance(part, Read) and _holds_cards(part.type)
        }
        return (
            self._module.judging_function(decision, decision.advice),
            captured,
            [self.state.columns[column] for column in columns],
        )

    def open_view(
        self, decision: Decide, seat: int, options: list[Any], captured: Captured
    ) -> Callable[[Any], int]:
        score, card_captures, card_columns = self._plans(decision.number)
        view, places = self._views[seat], self.state.place
        at_hand = [captured[index] for index in card_captures] + card_columns
        if decision.options.type.of.tag == Tag.CARD:
            cards = [*options, *cards_in(at_hand)] if at_hand else options
        else:
            cards = list(cards_in([*at_hand, options] if _holds_cards(decision.options.type) else at_hand))
        if cards and not {places[card] for card in cards if card} <= view[0].keys():
            # Only the evaluator can tell naming an unseen card from reading it.
            return super().open_view(decision, seat, options, captured)
        self._module.names["seen"], self._module.names["seen_by_seat"] = view
        self.state.refill_items()
        return partial(score, *captured) if captured else score

    def begin_search(
        self, decision: Decide, seat: int, cards: list[int], places: list[int], captured: Captured
    ) -> None:
        _, card_captures, card_columns = self._plans(decision.number)
        named = cards_in([captured[index] for index in card_captures] + card_columns)
        # Cards that act from afar, or that the advice names, can matter to a row that they aren't in.
        is_local = not self.textures.reaches_far(decision, cards) and set(cards).isdisjoint(named)
        changing = [*places, *(self.state.place[card] for card in cards)]
        self._row_memory.start(self._views[seat], changing if is_local else None)

    def condition(self, decision: Decide, condition: Expr, captured: Captured) -> Callable[[int], bool]:
        return partial(self._module.judging_function(decision, condition), *captured)


class CheckedAdviser(Adviser):
    """Scores arrangements in generated code. Where that fails, the evaluator says what is wrong."""

    def __init__(self, quick: CompiledAdviser) -> None:
        super().__init__(quick.evaluator)
        self._quick = quick

    def begin_search(
        self, decision: Decide, seat: int, cards: list[int], places: list[int], captured: Captured
    ) -> None:
        self._quick.begin_search(decision, seat, cards, places, captured)

    def open_view(
        self, decision: Decide, seat: int, options: list[Any], captured: Captured
    ) -> Callable[[Any], int]:
        quick, plain = (
            self._quick.open_view(decision, seat, options, captured),
            super().open_view(decision, seat, options, captured),
        )

        def score(option: Any) -> int:
            try:
                return quick(option)
            except Exception as error:
                plain(option)
                raise RuntimeError("generated code failed where the evaluator did not") from error

        return score
