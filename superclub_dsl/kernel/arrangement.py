"""Placing cards in slots as one decision."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from functools import cached_property
from typing import Any, NamedTuple

from superclub_dsl.base import Fault
from superclub_dsl.kernel.layout import Row
from superclub_dsl.kernel.state import State

Rows = list[Row]
"""What each of the target places would hold, slot by slot."""

Shape = list[tuple[int, int]]
"""The (row, slot) pairs that one list of counts asks to have filled."""


class Advice(NamedTuple):
    score: Callable[[], int]  # of the table as it lies, from the seat's view
    edge_columns: list[int]  # the rest is as in `advice_analysis`, and only steers a search
    face_columns: list[int] | None  # none if the advice can tell any two cards apart
    far_reaching: set[int]


class ArrangeRequest:
    """Answered with `Rows`. Cards in the target places that are not on offer keep their slots."""

    def __init__(
        self,
        state: State,
        decision: int,
        seat: int,
        cards: list[int],
        places: list[int],
        counts: list[list[int]] | None,
        fits: Callable[[int], bool] | None,
        advice: Advice | None,
        prompt: str = "",
    ) -> None:
        self.state = state
        self.decision = decision
        self.seat = seat
        self.cards = list(dict.fromkeys(cards))
        self.places = places
        self.advised = advice is not None
        self.prompt = prompt
        self._fits = fits
        self.advice = advice
        self._allowed: list[dict[int, int]] = [{} for _ in places]
        self._origin = {card: state.place[card] for card in self.cards}
        outside = [place for place in dict.fromkeys(self._origin.values()) if place not in places]
        self._start = {place: state.row(place)[:] for place in [*places, *outside]}
        self._targets = [
            (index, place, state.rows[place], not state.shapes[place].slots)
            for index, place in enumerate(places)
        ]
        # Offered cards that start in the target places join the other spare cards if they are left out.
        self._lifted = [card for card in self.cards if self._origin[card] in places]
        spare_pile = next((place for place in outside if not state.shapes[place].slots), None)
        self._home = self._origin | dict.fromkeys(self._lifted if spare_pile else [], spare_pile)
        self._outside: list[tuple[int, Row, list[Any], bool]] = [
            (
                place,
                state.rows[place],
                self._start[place] + self._lifted * (place == spare_pile),
                not state.shapes[place].slots,
            )
            for place in outside
        ]
        self._moved: set[int] = set()
        if len(set(places)) < len(places):
            raise Fault("arranges", "`into` names the same zone twice")
        if state.secrecy:
            for place in self._start:
                state.secrecy.before_change(state, place)
        self.empty: Rows = [self._emptied(place) for place in places]
        self.counts = [[len(row) for row in self.empty]] if counts is None else counts
        if not self.counts:
            raise Fault("arranges", "`as` gives no counts to choose from")
        for each in self.counts:
            self._check(each)
        self._open_slots = [
            tuple(slot for slot, held in enumerate(row[:most]) if held is None)
            for row, most in zip(self.empty, map(max, zip(*self.counts, strict=True)), strict=True)
        ]

    def _emptied(self, place: int) -> Row:
        row = self._start[place]
        if self.state.shapes[place].slots:
            return [None if card in self._origin else card for card in row]
        return [card for card in row if card not in self._origin] + [None] * len(self.cards)

    def _check(self, counts: list[int]) -> None:
        if len(counts) != len(self.places):
            raise Fault("arranges", f"`as` gives {len(counts)} counts for {len(self.places)} zones")
        for place, count in zip(self.places, counts, strict=True):
            if not 0 <= count <= (self.state.shapes[place].slots or abs(count)):
                raise Fault(
                    "arranges",
                    f"`{self.state.place_name(place)}` has no room for {count} cards, as `as` asks",
                )

    @cached_property
    def shapes(self) -> list[Shape]:
        return [
            [
                (row, slot)
                for row, count in enumerate(counts)
                for slot in self._open_slots[row]
                if slot < count
            ]
            for counts in self.counts
        ]

    def blank(self) -> Rows:
        return [row[:] for row in self.empty]

    def spare(self, rows: Rows) -> list[int]:
        placed = {card for row in rows for card in row}
        return [card for card in self.cards if card not in placed]

    def allowed(self, card: int, row: int, slot: int) -> bool:
        """Whether the card may stand there, judged with no other offered card placed."""
        return bool(self.allowed_slots(card, row) >> slot & 1)

    def allowed_slots(self, card: int, row: int) -> int:
        """The same for a whole row, with a bit for each slot."""
        if card not in self._allowed[row]:
            self._allowed[row][card] = self._judge(card, row)
        return self._allowed[row][card]

    def _judge(self, card: int, row: int) -> int:
        state, place, fits, slots = self.state, self.places[row], self._fits, self._open_slots[row]
        if state.shapes[place].card_type not in (None, state.type[card]):
            return 0
        if fits is None or not slots:
            return sum(1 << slot for slot in slots)
        rows, verdicts = self.blank(), 0
        rows[row][slots[0]] = card
        with self.preview(rows), state.judging():
            if not state.shapes[place].slots:
                return sum(1 << slot for slot in slots) if fits(card) else 0
            cards = state.rows[place]
            cards[slots[0]] = None
            for slot in slots:
                cards[slot] = card
                verdicts |= fits(card) << slot
                cards[slot] = None
        return verdicts

    def filled(self, shape: Shape, order: Iterable[int]) -> Rows:
        """A legal answer: each slot in turn takes the first card left that may stand there."""
        rows, waiting = self.blank(), list(order)
        for row, slot in shape:
            for card in waiting:
                if self.allowed(card, row, slot):
                    rows[row][slot] = card
                    waiting.remove(card)
                    break
        return rows

    @contextmanager
    def trying(self) -> Iterator[Callable[[Rows], int]]:
        """Gives a function that scores rows by the advice. The table is as before afterwards."""

        def score(rows: Rows) -> int:
            assert self.advice
            self._lay(rows)
            return self.advice.score()

        try:
            yield score
        finally:
            self._put_back()

    @contextmanager
    def preview(self, rows: Rows) -> Iterator[None]:
        """Lay the rows on the table for a moment."""
        self._lay(rows)
        try:
            yield
        finally:
            self._put_back()

    def completed(self, rows: Rows) -> Rows:
        """Rows as people write them, with the empty slots at their ends added."""
        return [row + empty[len(row) :] for row, empty in zip(rows, self.empty, strict=False)] + rows[
            len(self.empty) :
        ]

    def problem(self, rows: Rows) -> str | None:
        """Why the rows are not a legal answer, if they are not."""
        if [len(row) for row in rows] != [len(row) for row in self.empty]:
            return f"that doesn't fit {', '.join(map(self.state.place_name, self.places))}"
        placed: dict[tuple[int, int], int] = {}
        for row, cards in enumerate(rows):
            for slot, card in enumerate(cards):
                if card == self.empty[row][slot]:
                    continue
                if card is None or self.empty[row][slot]:
                    return f"the card in {self._spot(row, slot)} has to stay there"
                if card not in self._origin:
                    return "one of those cards is not on offer"
                if card in placed.values():
                    return f"{self.state.name[card]} is there twice"
                if not self.allowed(card, row, slot):
                    return f"{self.state.name[card]} may not stand in {self._spot(row, slot)}"
                placed[row, slot] = card
        fitting = [counts for counts in self.counts if all(slot < counts[row] for row, slot in placed)]
        if not fitting:
            return "the counts must be one of " + ", ".join("-".join(map(str, each)) for each in self.counts)
        gaps = [self._gap(rows, counts) for counts in fitting]
        return gaps[0] if all(gaps) else None

    def _gap(self, rows: Rows, counts: list[int]) -> str | None:
        for row, count in enumerate(counts):
            for slot in [slot for slot, held in enumerate(rows[row][:count]) if held is None]:
                for card in [*rows[row][slot:], *self.spare(rows)]:
                    if card is not None and card in self._origin and self.allowed(card, row, slot):
                        return f"{self._spot(row, slot)} is empty, and {self.state.name[card]} could fill it"
        return None

    def _spot(self, row: int, slot: int) -> str:
        return f"slot {slot + 1} of {self.state.shapes[self.places[row]].name}"

    def apply(self, rows: Rows) -> None:
        state = self.state
        for card in self.cards:
            state.conceal(card)
        self._lay(rows)
        for card in self._lifted:
            if state.slot_of(card) is None:
                place = state.place[card]
                state.relocate(card, None)
                state.move(card, place)

    def _lay(self, rows: Rows) -> None:
        """Change only what differs from how the table lies, as a search calls this all the time."""
        state, places, home, moved = self.state, self.state.place, self._home, self._moved
        left: list[Any] = []
        changed = False
        for index, place, row, is_pile in self._targets:
            cards = rows[index]
            if row != cards:
                left += filter(None, row)
                row[:] = filter(None, cards) if is_pile else cards
                for card in cards:
                    if card and places[card] != place:
                        state.relocate(card, place)
                        moved.add(card)
                        changed = True
        for card in left:
            if card in home and card not in state.rows[places[card]]:
                state.relocate(card, home[card])
                moved.add(card)
                changed = True
        for place, row, start, is_pile in self._outside if changed else ():
            if is_pile:
                row[:] = [card for card in start if places[card] == place]
            else:
                row[:] = [card if card and places[card] == place else None for card in start]

    def _put_back(self) -> None:
        for place, cards in self._start.items():
            self.state.rows[place][:] = cards
        while self._moved:
            card = self._moved.pop()
            self.state.relocate(card, self._origin[card])
