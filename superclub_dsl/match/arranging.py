"""An `arranges` as a question: trying rows out, and answering with them."""

import copy
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import cached_property
from typing import Any

from superclub_dsl import kernel
from superclub_dsl.kernel import STRIDE, seat_name
from superclub_dsl.match.advisers import Advisers
from superclub_dsl.match.asking import Asking
from superclub_dsl.match.timeline import Timeline
from superclub_dsl.match.views import Arrangement, Draft, IllegalAnswer, Suggestion
from superclub_dsl.program import CARD

_Rows = list[list[int | None]]


class Arranging(Asking):
    """Where a card on offer is unseen, nothing is laid face up, even to try it, as that would tell on it."""

    request: kernel.ArrangeRequest
    question: Arrangement

    def __init__(self, timeline: Timeline, advisers: Advisers, request: kernel.ArrangeRequest) -> None:
        super().__init__(timeline, advisers, request, CARD, request.cards)
        example = self.positions(request.filled(request.shapes[0], self.values))
        self.question = Arrangement(
            seat_name(request.seat),
            self.decision.name,
            request.prompt,
            self.options,
            tuple(self.viewer.zone_names[place] for place in request.places),
            tuple(map(tuple, request.counts)),
            [[None if at is None else self.options[at] for at in row] for row in example],
            tuple(map(tuple, request.shapes)),
            tuple(sorted(range(len(request.places)), key=lambda row: request.places[row] // STRIDE)),
            request.advised and not self.blind,
            self._id(),
        )

    def positions(self, meant: kernel.Rows) -> _Rows:
        found: dict[int | None, int] = {card: at for at, card in enumerate(self.values)}
        return [list(map(found.get, row)) for row in meant]

    def _cards(self, rows: Any) -> kernel.Rows:
        zones, laid = self.question.zones, self.request.blank()
        if not (isinstance(rows, list) and [type(row) for row in rows] == [list] * len(laid)):
            raise IllegalAnswer(f"an arrangement is one list for each of {', '.join(zones)}")
        for zone, row, positions in zip(zones, laid, rows, strict=True):
            if len(positions) > len(row):
                raise IllegalAnswer(f"{zone} can't take {len(positions)} cards")
            for slot, at in enumerate(positions):
                row[slot] = row[slot] if at is None else self.value_at(at)
        return laid

    def _problem(self, laid: kernel.Rows) -> str | None:
        problem = self.request.problem(laid)
        return "the rules don't allow that arrangement" if problem and self.blind else problem

    def meant(self, answer: object) -> kernel.Rows:
        if problem := self._problem(laid := self._cards(answer)):
            raise IllegalAnswer(problem)
        return laid

    def advice(self, counts: Sequence[int] | None = None) -> Suggestion:
        """It may be held to one list of counts."""
        request = self.request
        if counts is not None:
            if list(counts) not in request.counts:
                raise IllegalAnswer(f"the counts must be one of {request.counts}")
            request, shape = copy.copy(request), request.shapes[request.counts.index(list(counts))]
            request.shapes, request.counts = [shape], [list(counts)]
        best = None if self.blind else self._advice(lambda: self._advisers.advice(self.timeline, request))
        return Suggestion(self.positions(best or request.filled(request.shapes[0], self.values)))

    def expert_advice(self) -> Suggestion:
        return self.advice() if self.blind else super().expert_advice()

    @contextmanager
    def trying(self, rows: object) -> Iterator[kernel.Rows]:
        """Lay rows out for a moment. They may be unfinished, or against the rules, if only they can lie."""
        request, state, laid = self.request, self.state, self._cards(rows)
        cards = [card for row in laid for card in row if card]
        if self.blind:
            yield laid
        elif len(set(cards)) == len(cards) and all(
            card == held or (card and not held and state.shapes[place].card_type in (None, state.type[card]))
            for place, row, stay in zip(request.places, laid, request.empty, strict=True)
            for card, held in zip(row, stay, strict=True)
        ):
            with request.preview(laid):
                yield laid
        else:
            raise IllegalAnswer(self._problem(laid))

    @cached_property
    def _open_slots(self) -> list[list[list[int]]]:
        request, spots = self.request, sorted({spot for shape in self.request.shapes for spot in shape})
        return [
            [
                [slot for at, slot in spots if at == row and (self.blind or request.allowed(card, row, slot))]
                for row in range(len(request.places))
            ]
            for card in self.values
        ]

    def draft(self, rows: object, closing_up: bool) -> Draft:
        """`closing_up` moves each card left over the empty slots where it may stand, as rows fill so."""
        slots, positions = self._open_slots, self.positions(self._cards(rows))
        for at, row in enumerate(positions if closing_up else ()):
            for slot, card in enumerate(row):
                gaps = () if card is None else (n for n in slots[card][at] if n < slot and row[n] is None)
                if (gap := next(iter(gaps), None)) is not None:
                    row[gap], row[slot] = card, None
        origins = dict.fromkeys(self.state.place[card] for card in self.values)
        with self.trying(positions) as laid:
            places = origins | dict(zip(self.request.places, laid, strict=True))
            zones = [self.viewer.zone(place, cards) for place, cards in places.items()]
        return Draft(positions, {zone.full_name: zone for zone in zones}, self._problem(laid), slots)
