"""A pending decision as plain data, and the way back from a person's answer to the engine's."""

from collections.abc import Callable, Sequence
from dataclasses import asdict, dataclass, field
from decimal import Decimal
from functools import cached_property
from itertools import count, islice
from typing import Any, TypeVar

from superclub_dsl.base.diagnostics import GameFailed
from superclub_dsl.engine.stepper.errors import PlayError
from superclub_dsl.kernel import requests
from superclub_dsl.kernel.layout import STRIDE, seat_name
from superclub_dsl.match.plain import cards_among, decimal
from superclub_dsl.match.session import Session
from superclub_dsl.match.views import CardView, Viewer
from superclub_dsl.program.types import BOOL, Tag, Type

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
    parts: tuple["Option", ...] = ()  # in a choice with several; equal ones have the same position


@dataclass(frozen=True)
class Choice:
    """Answered with one of the options or, if it is optional, with None; or if `taking`, with a list."""

    seat: str
    name: str
    prompt: str
    options: tuple[Option, ...]
    optional: bool
    taking: tuple[int, int] | None = None  # the fewest and the most
    parts: tuple[str, ...] = ()  # their names, if each option has several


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
        self._parts: dict[int, dict[str, Option]] = {}
        self.options = tuple(self._option(position, value, of) for position, value in enumerate(self.values))

    def _slot(self, card: int) -> int:
        """Without searching a long pile again for each of its cards."""
        state = self.session.state
        place = state.place[card]
        if place not in self._slots:
            self._slots[place] = {each: slot for slot, each in enumerate(state.rows.get(place, ()))}
        return self._slots[place].get(card, 0)

    def _hidden_spots(self, value: Any) -> list[tuple[int, int]]:
        state = self.session.state
        cards = cards_among(self.type, value)
        return [(state.place[c] or 0, self._slot(c)) for c in cards if not self.sight.sees(c)]

    def _part(self, at: int, value: Any) -> Option:
        known = self._parts.setdefault(at, {})
        if repr(value) not in known:
            known[repr(value)] = self._option(len(known), value, self.type.of[at])
        return known[repr(value)]

    def _option(self, position: int, value: Any, of: Type) -> Option:
        sight, state = self.sight, self.session.state
        if of.tag == Tag.PARTS:
            parts = tuple(map(self._part, count(), value))
            label = ", ".join(each.label for each in parts)
            return Option(label, [each.value for each in parts], None, position, parts)
        label = sight.spoken(of, value)
        card = sight.card(value) if of.tag == Tag.CARD and value else None
        if card and not card.seen and (place := state.place[value]):
            slot = f"slot {self._slot(value) + 1} of " if state.shapes[place].slots else ""
            label += f" in {slot}{state.place_name(place)}"
        return Option(label, sight.plain(of, value), card, position)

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
        if state.secrecy or any(self.sight.sees(card) and not onlooker.sees(card) for card in state.cards):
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
        taking = request.taking and (request.taking[0], request.taking[-1])
        self.question = Choice(
            self.seat_name,
            decision.name,
            request.prompt,
            self.options,
            request.optional,
            taking or None,
            decision.part_names,
        )

    @property
    def offers_names(self) -> bool:
        """As the rules spell them."""
        return self.type.tag in (Tag.KIND, Tag.ZONE)

    @property
    def is_yes_or_no(self) -> bool:
        asked = self.question
        return (
            self.type == BOOL and set(self.values) == {True, False} and not (asked.optional or asked.taking)
        )

    def to_json(self) -> dict[str, Any]:
        options = [asdict(option) | {"note": self.note(option)} for option in self.distinct()]
        return {"kind": "choice"} | vars(self.question) | {"options": options, "yes_or_no": self.is_yes_or_no}

    def from_positions(self, answer: object) -> Any:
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

    def judged(self, option: Option) -> object:
        """What the advice is given, to score this option."""
        return self.value_of(option)

    def ranking(self) -> list[tuple[Decimal, Option]] | None:
        """Each option with its score, the best first; none without advice."""
        return self._ranking

    @cached_property
    def _ranking(self) -> list[tuple[Decimal, Option]] | None:
        def scored(request: requests.Choice) -> list[tuple[Decimal, Option]]:
            assert request.scores
            pairs = zip(request.scores(), request.options, strict=True)
            shown = sorted(pairs, key=lambda pair: self._hidden_spots(pair[1]))
            return [(decimal(score), option) for (score, _), option in zip(shown, self.options, strict=True)]

        found = self._advice(scored)
        return found and sorted(found, key=lambda pair: -pair[0])

    def suggestion(self) -> Any:
        """What the advice would take; without advice, the first option."""
        score, best = (self.ranking() or [(Decimal(1), self.options[0])])[0]
        return None if self.question.optional and score <= 0 else best

    def expert_suggestion(self) -> Any:
        """Where the expert has no thought of its own, it does as the advice says."""
        thought = self.session.consult(self.session.thought)
        return self._meant(thought[0]) if thought else self.suggestion()

    def _meant(self, value: Any) -> Any:
        is_declined = value is None and self.question.optional
        return None if is_declined else self.options[self.values.index(value)]


class Taking(Choosing):
    """A choice of several."""

    def __init__(self, session: Session, request: requests.Choice, counts: range) -> None:
        super().__init__(session, request)
        self.counts, self._request = counts, request

    def distinct(self) -> list[Option]:
        return list(self.options)

    def from_positions(self, answer: Any) -> Any:
        return [*map(self.option_at, answer)] if is_sequence(answer) else answer

    def answer(self, option: Any) -> None:
        fewest, most = self.counts[0], self.counts[-1]
        if not is_sequence(option) or len(option) not in self.counts:
            raise IllegalAnswer(f"this takes a list of {fewest}{f' to {most}' * (most > fewest)}")
        values = [*map(self.value_of, option)]
        if len({each.position for each in option}) < len(option):
            raise IllegalAnswer("an option can be taken only once")
        self.session.answer(self._request.in_order(values))

    def _meant(self, value: Any) -> list[Option]:
        left = list(zip(self.values, self.options, strict=True))
        taken = [left.pop([each for each, _ in left].index(wanted))[1] for wanted in value]
        return sorted(taken, key=lambda each: each.position)

    def suggestion(self) -> list[Option]:
        ranked = self.ranking() or [(Decimal(0), each) for each in self.options]
        best = (each for at, (score, each) in enumerate(ranked) if at < self.counts[0] or score > 0)
        return sorted(islice(best, self.counts[-1]), key=lambda each: each.position)


def is_sequence(rows: object) -> bool:
    return isinstance(rows, list | tuple)
