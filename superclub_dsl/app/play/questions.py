"""A pending decision as plain data, and the way back from a person's answer to the engine's."""

import copy
from collections.abc import Callable, Sequence
from dataclasses import asdict, dataclass, field
from decimal import Decimal
from typing import Any, TypeVar

from superclub_dsl.app.play.host import GameFailed
from superclub_dsl.app.play.plain import decimal
from superclub_dsl.app.play.session import Session
from superclub_dsl.app.play.views import CardView, Viewer, ZoneView, unseen_card
from superclub_dsl.engine.stepper.errors import PlayError
from superclub_dsl.engine.stepper.evaluator import cards_in
from superclub_dsl.kernel import arrangement as kernel
from superclub_dsl.kernel import requests
from superclub_dsl.kernel.layout import STRIDE, seat_name
from superclub_dsl.program.types import CARD, Tag, Type, innermost

_Result = TypeVar("_Result")


class IllegalAnswer(ValueError):
    """The answer is not one that the pending decision allows. The game is as it was."""


@dataclass(frozen=True)
class Option:
    """One thing on offer. It is a handle: answer with the very object, for this decision only."""

    label: str
    value: Any
    card: CardView | None = None
    position: int = field(default=0, repr=False)  # keeps options that look alike apart


@dataclass(frozen=True)
class Choice:
    """Answered with one of the options or, if it is optional, with None."""

    seat: str
    name: str
    prompt: str
    options: tuple[Option, ...]
    optional: bool


Rows = Sequence[Sequence[Option | None]]
"""For each zone, the offered cards slot by slot. None leaves a slot as it is."""


@dataclass(frozen=True)
class Arrangement:
    """Answered with `Rows`, such as its `example`."""

    seat: str
    name: str
    prompt: str
    cards: tuple[Option, ...]
    zones: tuple[str, ...]
    counts: tuple[tuple[int, ...], ...]
    example: Rows


def positions(answer: Option | Sequence[Any] | None) -> Any:
    """An answer as JSON data."""
    return answer and (answer.position if isinstance(answer, Option) else list(map(positions, answer)))


class Question:
    """What choices and arrangements share. It is good until the decision is answered."""

    def __init__(self, session: Session, of: Type, offered: list[Any]) -> None:
        assert session.pending
        self.session, self.seat = session, session.pending.seat
        self.seat_name = seat_name(self.seat)
        self.decision = session.program.decisions[session.pending.decision]
        self.sight = Viewer(session, self.seat)
        self.type = of
        self._slots: dict[int | None, dict[int | None, int]] = {}  # by place and card
        # The order of unseen cards could tell on them, so they come last, in the order that they lie.
        self.values = sorted(offered, key=self._hidden_spots)
        self.blind = any(map(self._hidden_spots, offered))
        self.options = tuple(self._option(position, value) for position, value in enumerate(self.values))

    def _slot(self, card: int) -> int:
        """Without searching a long pile again for each of its cards."""
        state = self.session.state
        place = state.place[card]
        if place not in self._slots:
            self._slots[place] = {each: slot for slot, each in enumerate(state.rows.get(place, ()))}
        return self._slots[place].get(card, 0)

    def _hidden_spots(self, value: Any) -> list[tuple[int, int]]:
        state = self.session.state
        cards = cards_in(value) if innermost(self.type).tag == Tag.CARD else ()
        return [(state.place[c] or 0, self._slot(c)) for c in cards if not self.sight.sees(c)]

    def _option(self, position: int, value: Any) -> Option:
        sight, state = self.sight, self.session.state
        label = sight.spoken(self.type, value)
        card = sight.card(value) if self.type.tag == Tag.CARD and value else None
        if card and not card.seen and (place := state.place[value]):
            slot = f"slot {self._slot(value) + 1} of " if state.shapes[place].slots else ""
            label += f" in {slot}{state.place_name(place)}"
        return Option(label, sight.plain(self.type, value), card, position)

    def option_at(self, position: object) -> Option:
        if type(position) is not int or not 0 <= position < len(self.options):
            raise IllegalAnswer(f"no option has the position {position!r}")
        return self.options[position]

    def value_of(self, option: object) -> Any:
        position = option.position if isinstance(option, Option) else -1
        if not 0 <= position < len(self.options) or self.options[position] is not option:
            raise IllegalAnswer(f"{option!r} is not one of the pending decision's own options")
        return self.values[position]

    def _advice(self, ask: Callable[[Any], _Result]) -> _Result | None:
        """A person can decide without advice, so a mistake in it is only a warning."""
        assert self.session.pending
        if not self.session.pending.advised:
            return None
        try:
            return self.session.consult(ask, vital=False)
        except GameFailed as failure:
            self.session.warn(failure.diagnostics[0])
            return None

    def is_private(self) -> bool:
        """Whether putting this to its seat may show anything that the others shouldn't see."""
        state, onlooker = self.session.state, Viewer(self.session, None)
        if state.secrecy or any(
            state.size(place) and state.sees(self.seat, place) and not state.sees(None, place)
            for place in state.rows
        ):
            return True
        try:
            with onlooker.free():
                for expr in filter(None, (self.decision.prompt, self.decision.options)):
                    onlooker.evaluator.evaluate(expr, dict(self.session.stepper.scope))
        except PlayError:
            return True
        return False


class Choosing(Question):
    def __init__(self, session: Session, request: requests.Choice) -> None:
        decision = session.program.decisions[request.decision]
        super().__init__(session, decision.options.type.of, request.options)
        self.question = Choice(self.seat_name, decision.name, request.prompt, self.options, request.optional)
        self.offers_names = self.type.tag in (Tag.KIND, Tag.ZONE)  # as the rules spell them

    def to_json(self) -> dict[str, Any]:
        options = [asdict(option) | {"note": self.note(option)} for option in self.distinct()]
        return {"kind": "choice"} | vars(self.question) | {"options": options}

    def from_positions(self, answer: object) -> Option | None:
        return None if answer is None else self.option_at(answer)

    def distinct(self) -> list[Option]:
        """The first option of each value."""
        firsts: dict[str, Option] = {}
        for value, option in zip(self.values, self.options, strict=True):
            firsts.setdefault(repr(value), option)
        return list(firsts.values())

    def note(self, option: Option) -> str:
        """What the display hints say of the card, zone or seat."""
        value = self.value_of(option)
        if option.card or value is None:
            return option.card.note if option.card else ""
        if self.type.tag == Tag.ZONE:
            owner = value % STRIDE or (None if value in self.session.state.rows else self.seat)
            return self.sight.hint("zone_text", owner, value - value % STRIDE) or ""
        return (self.sight.hint("seat_text", value) or "") if self.type.tag == Tag.SEAT else ""

    def answer(self, option: object) -> None:
        if option is None and not self.question.optional:
            raise IllegalAnswer("this choice can't be declined")
        self.session.answer(None if option is None else self.value_of(option))

    def ranking(self) -> list[tuple[Decimal, Option]] | None:
        """Each option with its score, the best first; none without advice."""

        def scored(request: requests.Choice) -> list[tuple[Decimal, Option]]:
            assert request.scores
            pairs = zip(request.scores(), request.options, strict=True)
            shown = sorted(pairs, key=lambda pair: self._hidden_spots(pair[1]))
            return [(decimal(score), option) for (score, _), option in zip(shown, self.options, strict=True)]

        found = self._advice(scored)
        return found and sorted(found, key=lambda pair: -pair[0])

    def suggestion(self) -> Option | None:
        """What the advice would take; without advice, the first option."""
        score, best = (self.ranking() or [(Decimal(1), self.options[0])])[0]
        return None if self.question.optional and score <= 0 else best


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
        if not _is_sequence(rows) or len(rows) != len(self.places) or not all(map(_is_sequence, rows)):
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

    def drawing_order(self) -> list[int]:
        """The rows in the order that their zones are declared, as a screen draws them."""
        return sorted(range(len(self.places)), key=lambda row: self.places[row] // STRIDE)


def _is_sequence(rows: object) -> bool:
    return isinstance(rows, list | tuple)


def asking(session: Session) -> Choosing | Arranging | None:
    request = session.pending
    if request is None:
        return None
    return Choosing(session, request) if isinstance(request, requests.Choice) else Arranging(session, request)
