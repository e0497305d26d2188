"""An `arranges` as a question: trying rows out, and answering with them."""

import copy
from collections.abc import Callable
from dataclasses import asdict
from typing import Any, TypeVar

from superclub_dsl.kernel import arrangement as kernel
from superclub_dsl.kernel.layout import STRIDE
from superclub_dsl.match.questions import (
    Arrangement,
    IllegalAnswer,
    Option,
    Question,
    Rows,
    is_sequence,
    positions,
)
from superclub_dsl.match.session import Session
from superclub_dsl.match.views import CardView, ZoneView, unseen_card
from superclub_dsl.program.types import CARD

_Result = TypeVar("_Result")


class Arranging(Question):
    def __init__(self, session: Session, request: kernel.Arrangement) -> None:
        super().__init__(session, CARD, request.cards)
        self._by_card = dict(zip(self.values, self.options, strict=True))
        self.shapes = request.shapes
        self.places = request.places
        self.question = Arrangement(
            self.seat_name,
            self.decision.name,
            request.prompt,
            self.options,
            tuple(map(session.state.place_name, request.places)),
            tuple(map(tuple, request.counts)),
            self._filled(0),
        )
        self.advised = request.advised and not self.blind

    def to_json(self) -> dict[str, Any]:
        return {"kind": "arrangement"} | asdict(self.question) | {"example": positions(self.question.example)}

    def from_positions(self, rows: Any) -> Rows:
        self._check_rows(rows)
        return [[None if each is None else self.option_at(each) for each in row] for row in rows]

    def _check_rows(self, rows: Any) -> None:
        if not is_sequence(rows) or len(rows) != len(self.places) or not all(map(is_sequence, rows)):
            raise IllegalAnswer(f"an arrangement is one list for each of {', '.join(self.question.zones)}")

    def _filled(self, shape: int) -> list[list[Option | None]]:
        return self._handles(self.session.consult(lambda each: each.filled(each.shapes[shape], self.values)))

    def _handles(self, rows: kernel.Rows) -> list[list[Option | None]]:
        return [[self._by_card.get(card) for card in row] for row in rows]

    def _cards(self, rows: Rows) -> kernel.Rows:
        request = self.session.pending
        assert isinstance(request, kernel.Arrangement)
        laid = request.blank()
        self._check_rows(rows)
        for zone, row, options in zip(self.question.zones, laid, rows, strict=True):
            if len(options) > len(row):
                raise IllegalAnswer(f"{zone} can't take {len(options)} cards")
            row[: len(options)] = [
                held if option is None else self.value_of(option)
                for held, option in zip(row, options, strict=False)
            ]
        return laid

    def problem(self, rows: Rows) -> str | None:
        cards = self._cards(rows)
        problem: str | None = self.session.consult(lambda request: request.problem(cards))
        return "the rules don't allow that arrangement" if problem and self.blind else problem

    def answer(self, rows: Any) -> None:
        if problem := self.problem(rows):
            raise IllegalAnswer(problem)
        self.session.answer(self._cards(rows))

    def suggestion(self, shape: int | None = None) -> list[list[Option | None]]:
        """What the advice likes best, with one list of counts or any; failing that, a legal answer."""

        def search(request: kernel.Arrangement) -> kernel.Rows:
            if shape is not None:
                request = copy.copy(request)
                request.shapes, request.counts = [request.shapes[shape]], [request.counts[shape]]
            rows: kernel.Rows = self.session.advice(request)
            return rows

        # Laying an unseen card face up, even to try it, would tell on it.
        best = None if self.blind else self._advice(search)
        return self._handles(best) if best else self._filled(shape or 0)

    def expert_suggestion(self) -> list[list[Option | None]]:
        """Where the expert has no thought of its own, it does as the advice says."""
        thought = [] if self.blind else self.session.consult(self.session.thought)
        return self._handles(thought[0]) if thought else self.suggestion()

    def shape_of(self, rows: Rows) -> int:
        """The smallest list of counts that the rows fit."""
        used = {(row, slot) for row, cards in enumerate(rows) for slot, card in enumerate(cards) if card}
        fitting = (number for number, shape in enumerate(self.shapes) if used <= set(shape))
        return min(fitting, key=lambda number: len(self.shapes[number]))

    def previewing(self, rows: Rows, look: Callable[[], _Result]) -> _Result:
        """Look at the state with the rows laid out, unless that would turn up an unseen card."""
        request = self.session.pending
        assert isinstance(request, kernel.Arrangement)
        laid = self._cards(rows)
        if self.blind:
            return look()
        if not self._can_lie(laid, request.empty):
            raise IllegalAnswer(self.problem(rows))
        with request.preview(laid):
            return look()

    def _can_lie(self, laid: kernel.Rows, empty: kernel.Rows) -> bool:
        """Rows may be unfinished, or against the rules, and still be looked at. These can't even be laid."""
        state, cards = self.session.state, [card for row in laid for card in row if card]
        return len(set(cards)) == len(cards) and all(
            card == held or (card and not held and state.shapes[place].card_type in (None, state.type[card]))
            for place, row, stay in zip(self.places, laid, empty, strict=True)
            for card, held in zip(row, stay, strict=True)
        )

    def preview(self, rows: Rows) -> list[ZoneView]:
        """The zones as the rows would leave them."""

        def face(card: int | None) -> CardView | None:
            if card is None:
                return None
            offered = self._by_card.get(card)
            return (
                self.sight.card(card)
                if self.sight.sees(card) or not offered
                else offered.card or unseen_card()
            )

        laid = zip(self.places, self._cards(rows), strict=True)
        return self.previewing(rows, lambda: [self.sight.zone(place, map(face, row)) for place, row in laid])

    def slots_for(self) -> list[list[list[int]]]:
        """For each option and each row, the slots where it may stand. Of unseen cards that is not told."""
        request = self.session.pending
        assert isinstance(request, kernel.Arrangement)
        spots = sorted({spot for shape in self.shapes for spot in shape})
        return self.session.consult(
            lambda _: [
                [
                    [
                        slot
                        for at, slot in spots
                        if at == row and (self.blind or request.allowed(card, row, slot))
                    ]
                    for row in range(len(self.places))
                ]
                for card in self.values
            ]
        )

    def closed_up(self, rows: Rows) -> list[list[Option | None]]:
        """With each card moved left over the empty slots where it may stand, as rows fill from the left."""
        slots, closed = self.slots_for(), [list(row) for row in rows]
        for at, row in enumerate(closed):
            for slot, card in enumerate(row):
                gaps = (
                    (each for each in slots[card.position][at] if each < slot and not row[each])
                    if card
                    else ()
                )
                if (gap := next(iter(gaps), None)) is not None:
                    row[gap], row[slot] = card, None
        return closed

    def drawing_order(self) -> list[int]:
        """The rows in the order that their zones are declared, as a screen draws them."""
        return sorted(range(len(self.places)), key=lambda row: self.places[row] // STRIDE)
