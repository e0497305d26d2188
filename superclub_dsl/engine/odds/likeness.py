"""Worlds that no rule can tell apart, as they differ only in which of some like cards lies where.

A card that a local or a field refers to is *pinned*: it is like no other.
"""

from collections.abc import Hashable
from typing import Any

from superclub_dsl.engine.odds.frozen import numbers_in
from superclub_dsl.engine.odds.orders import OrderNeeds
from superclub_dsl.engine.odds.relevance import Relevance, may_hold_cards
from superclub_dsl.engine.odds.worlds import SECRECY, Face, World, WorldPart, Worlds
from superclub_dsl.kernel import OWNER, PLACE, TRAITS, ZONE
from superclub_dsl.program import TRAIT, Program

Pins = frozenset[int]
NO_PINS: Pins = frozenset()

Look = tuple[int, ...]
"""A number for each part of a world. Parts with the same number are alike."""


class _Memo(dict[Any, Any]):
    def __init__(self, work_out: Any) -> None:
        self._work_out = work_out

    def __missing__(self, key: Any) -> Any:
        self[key] = found = self._work_out(key)
        return found


class Likeness:
    def __init__(self, program: Program, worlds: Worlds, relevance: Relevance, orders: OrderNeeds) -> None:
        self._worlds, self._relevance, self._orders = worlds, relevance, orders
        types = {field.column: field.type for field in program.fields} | {TRAITS: TRAIT}
        self._referring = {column for column, of in types.items() if may_hold_cards(program, of)}
        columns, holders = worlds.state.columns, program.layout.columns
        constant = self._referring - {*worlds.card_columns, *worlds.columns.values()}
        self._always = frozenset(numbers_in([columns[column] for column in constant]))
        on_cards = any(holders[column] == "card" for column in self._referring)
        self._holding = [at for at, column in worlds.columns.items() if column in self._referring]
        self._holding += worlds.places if on_cards else ()
        self._numbers: dict[Hashable, int] = {}
        self._gists = _Memo(self._gist)
        self._references = _Memo(self._referred_to)
        self._anonymous = _Memo(lambda part: self._look(part, NO_PINS))
        self._looks = _Memo(lambda pins: _Memo(lambda part: self._pinned_look(part, pins)))
        self._looks[NO_PINS] = self._anonymous
        self.stored = 0  # looks and their cards, in all

    def pins(self, world: World, held: Pins) -> Pins:
        """Those that locals hold, and those that the world's own fields do."""
        if world[SECRECY].content:  # changes that are off the table go by the cards' numbers
            return frozenset(range(1, world[0].content))
        for at in self._holding:
            if referred := self._references[world[at]]:
                held |= referred
        return held | self._always if self._always else held

    def look(self, world: World, held: Pins) -> Look:
        return tuple(map(self._looks[self.pins(world, held)].__getitem__, world))

    def kind(self, face: Face, pins: Pins) -> int:
        """The same for cards that can stand in for one another."""
        kind: int = -face.card if face.card in pins else self._gists[face]
        return kind

    def _number(self, key: Hashable) -> int:
        return self._numbers.setdefault(key, len(self._numbers) + 1)

    def _gist(self, face: Face) -> int:
        gist, pairs = self._relevance.gist, zip(self._worlds.card_columns, face.fields, strict=True)
        fields = [each for each in pairs if each[0] not in (PLACE, ZONE, OWNER)]  # its part says where it is
        return self._number((face.lot, *[gist(column, face.card, value) for column, value in fields]))

    def _referred_to(self, part: WorldPart) -> Pins:
        if part.at in self._worlds.columns:
            return frozenset(numbers_in(part.content))
        referring = [at for at, column in enumerate(self._worlds.card_columns) if column in self._referring]
        return frozenset(numbers_in([face.fields[at] for face in part.content if face for at in referring]))

    def _pinned_look(self, part: WorldPart, pins: Pins) -> int:
        self.stored += 1
        is_pinned = part.at in self._worlds.places and any(
            face and face.card in pins for face in part.content
        )
        look: int = self._look(part, pins) if is_pinned else self._anonymous[part]
        return look

    def _look(self, part: WorldPart, pins: Pins) -> int:
        if part.at not in self._worlds.places:
            return self._number(part)
        place, faces, gists = self._worlds.places[part.at], part.content, self._gists
        if pins:
            kinds = [
                self._number((face.card, gists[face]))
                if face and face.card in pins
                else gists[face]
                if face
                else 0
                for face in faces
            ]
        else:
            kinds = [gists[face] if face else 0 for face in faces]
        if place and not self._worlds.state.shapes[place].slots and not self._orders.of_pile(place):
            kinds.sort()
        else:
            for lot in {face.lot for face in faces if face and face.lot}:
                positions = [at for at, face in enumerate(faces) if face.lot == lot]
                for at, kind in zip(positions, sorted([kinds[at] for at in positions]), strict=True):
                    kinds[at] = kind
        self.stored += len(kinds)
        return self._number(("place", *kinds))
