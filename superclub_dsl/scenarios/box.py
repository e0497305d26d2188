"""The cards that a table can call by name: those of the card lists, and those that set-up makes."""

from contextlib import suppress
from functools import cached_property
from typing import NamedTuple

from superclub_dsl.base import Location, did_you_mean
from superclub_dsl.checker import refuse
from superclub_dsl.engine import WAIT, PlayError, Stepper
from superclub_dsl.files import Cell, fold, quoted
from superclub_dsl.kernel import NAME, TRAITS, TYPE, Roll, Shuffle, State
from superclub_dsl.program import Tag, Type, fits, innermost
from superclub_dsl.rulesets import Ruleset
from superclub_dsl.seating import Responder

Labels = dict[str, list[int]]
"""The copies of each card. Where cards of one name differ, they are `Name (1)`, `Name (2)` and so on."""


class CardOrigin(NamedTuple):
    called: str | None  # its name in the box
    face: dict[int, object]  # what it has without being told
    location: Location | None = None


class Box:
    def __init__(self, rules: Ruleset, seats: int) -> None:
        self.rules, self.start = rules, rules.bare_state(seats)

    @cached_property
    def opened(self) -> State:
        """The game, played up to its first decision."""
        state = self.start.copy()
        stepper = Stepper(self.rules.evaluator(state))
        chance = Responder(stepper, 1).reply
        if self.rules.program.main:
            with suppress(PlayError):  # it is reported where the game is played
                stepper.start(self.rules.program.main)
                stepper.run(lambda request: chance(request) if isinstance(request, Roll | Shuffle) else WAIT)
        return state

    @cached_property
    def listed(self) -> Labels:
        return self._labelled(self.start, self.start.cards)

    @cached_property
    def made(self) -> Labels:
        state, taken = self.opened, set(self.start.name)
        cards = state.cards[len(self.start.cards) :]
        return self._labelled(state, [card for card in cards if state.name[card] not in taken])

    def face(self, state: State, card: int) -> dict[int, object]:
        """By column, what goes with a card from one game to another."""
        fields = self.rules.program.fields_of(self.type_of(state, card))
        own = (each.column for each in fields if innermost(each.type).tag != Tag.CARD)
        return {column: state.columns[column][card] for column in (TYPE, NAME, TRAITS, *own)}

    def type_of(self, state: State, card: int) -> Type:
        number: int = state.type[card]
        return self.rules.program.card_types[number].type

    def _labelled(self, state: State, cards: range | list[int]) -> Labels:
        found: dict[str, dict[str, list[int]]] = {}
        for card in cards:
            found.setdefault(state.name[card], {}).setdefault(repr(self.face(state, card)), []).append(card)
        return {
            f"{name} ({number})" if len(sorts) > 1 else name: copies
            for name, sorts in found.items()
            for number, copies in enumerate(sorts.values(), 1)
        }

    @cached_property
    def _label_of(self) -> dict[int, str]:
        return {card: label for label, copies in self.listed.items() for card in copies}

    def origin(self, state: State, card: int) -> CardOrigin:
        """For a card of a game that began as the box does."""
        if card in self._label_of:
            return CardOrigin(self._label_of[card], self.face(self.start, card))
        now, opened = self.face(state, card), self.opened
        namesakes = (
            CardOrigin(label, self.face(opened, first))
            for label, (first, *_) in self.made.items()
            if (opened.name[first], opened.type[first]) == (now[NAME], now[TYPE])
        )
        return min(namesakes, key=lambda each: each.face != now, default=CardOrigin(None, {}))

    def find(self, name: Cell, wanted: Type) -> tuple[State, list[int]]:
        """The cards of that name or label, and the state that they are in. Raises RulesError."""
        with suppress(LookupError):
            return self.start, self.called(name, wanted, self.start, self.start.cards)
        for state, labels in ((self.start, self.listed), (self.opened, self.made)):
            with suppress(LookupError):
                cards = [card for copies in labels.values() for card in copies]
                return state, labels.get(name.text or "") or self.called(name, wanted, state, cards)
        message = f"this game has no {wanted} called {quoted(name.text or '')}"
        raise refuse(name, "unknown-name", message, did_you_mean(name.text or "", self.listed | self.made))

    def called(self, name: Cell, wanted: Type, state: State, among: range | list[int]) -> list[int]:
        """Raises LookupError."""
        fitting, text = [card for card in among if fits(self.type_of(state, card), wanted)], name.text or ""
        for spelt in (str, fold):
            if found := [card for card in fitting if spelt(state.name[card]) == spelt(text)]:
                return found
        raise LookupError
