"""States of the table, in a form that is quick to compare, to keep and to lay out again.

A world is made of *parts*: each place with its cards and all their fields, each field of the seats or the
table, and a few more. A *footprint* has a bit for each part that some work has read or changed.
"""

from collections.abc import Iterable
from functools import lru_cache
from itertools import compress, count
from operator import is_not
from typing import Any

from superclub_dsl.engine.odds.frozen import Freezer
from superclub_dsl.kernel import Secrecy, State

# The parts that come before the places and the fields. `WHEREABOUTS` says which places have a carrier of each
# trait, and a card for each reset to change, so that finding those cards needn't read every place.
CARD_COUNT, DICE_USED, WHEREABOUTS, SECRECY = range(4)


class Face:
    """One card, with every field that it has at the moment."""

    __slots__ = ("card", "fields", "has_traits", "lot", "place")

    def __init__(
        self, card: int, fields: tuple[Any, ...], place: int | None, has_traits: bool, lot: int | None
    ) -> None:
        self.card = card
        self.fields = fields
        self.place = place
        self.has_traits = has_traits
        self.lot = lot  # if it is unplaced


class WorldPart:
    __slots__ = ("at", "content")

    def __init__(self, at: int, content: Any) -> None:
        self.at = at
        self.content = content


World = tuple[WorldPart, ...]
Changes = tuple[WorldPart, ...]


class Worlds:
    """Whoever changes the table must say what changed."""

    def __init__(self, state: State, written: set[int], resets: set[int], freezer: Freezer) -> None:
        self.state, self._freezer = state, freezer
        self._resets, holders = sorted(resets), state.layout.columns
        self.card_columns = [column for column, holder in enumerate(holders) if holder == "card"]
        self._card_lists = [state.columns[column] for column in self.card_columns]
        # A card that was made in secret is nowhere while the other seats take their turns.
        self.places = dict(enumerate([None, *state.rows], SECRECY + 1))
        changing = [column for column in sorted(written) if holders[column] != "card"]
        self.columns = dict(enumerate(changing, SECRECY + 1 + len(self.places)))
        size = SECRECY + 1 + len(self.places) + len(self.columns)
        self.everything = (1 << size) - 1
        self.place_bits = {place: 1 << at for at, place in self.places.items()}
        self.column_bits = dict.fromkeys(range(len(holders)), 0) | {
            column: 1 << at for at, column in self.columns.items()
        }
        self.dice_used = 0  # of the table's own
        self.unplaced: dict[int, int] = {}  # each such card's lot; see `piles.py`
        self.footprint = 0
        self.stored = 0  # cards and parts, in all
        self.faces: dict[int | None, Any] = {None: None}  # as they lie on the table
        self._known_faces: dict[tuple[Any, ...], Face] = {}
        self._known_parts: list[dict[Any, WorldPart]] = [{} for _ in range(size)]
        self._laid: World = (WorldPart(0, None),) * size  # when last loaded or saved
        self._stale = 0  # the parts that may have changed since
        self._stale_cards: set[int] = set()
        self.changed_anything()

    # Changes

    def changed(self, parts: int) -> None:
        self._stale |= parts
        self.footprint |= parts

    def changed_card(self, card: int) -> None:
        face, bits = self.faces.get(card), self.place_bits
        self._stale_cards.add(card)
        self.changed(bits[self.state.place[card]] | (bits[face.place] if face else 1 << CARD_COUNT))
        if self._resets or self.state.traits[card] or (face and face.has_traits):
            self._stale |= 1 << WHEREABOUTS

    def changed_field(self, column: int, holder: int) -> None:
        if bit := self.column_bits[column]:
            self.changed(bit)
        else:
            self.changed_card(holder)

    def resetting(self, column: int) -> None:
        """Just before it is done."""
        self.footprint |= 1 << WHEREABOUTS
        for card in self.marked(column):
            self.changed_card(card)

    def marked(self, column: int) -> list[int]:
        state, values = self.state, self.state.columns[column]
        return [card for card in state.cards if values[card] != state.blanks[state.type[card]][column]]

    def changed_anything(self) -> None:
        self._stale_cards.update(self.state.cards)
        self.changed(self.everything)

    def changed_in_secret(self, secrecy: Secrecy) -> None:
        """What seats have done in secret has been taken off the table, or put back."""
        self.footprint = self.everything
        self._stale |= 1 << SECRECY
        for fields, rows in secrecy.held:
            for column, holder in fields:
                self.changed_field(column, holder)
            for place, row in rows.items():
                self._stale |= self.place_bits[place]
                for card in filter(None, row):
                    self.changed_card(card)

    def changes(self, before: World, after: World) -> Changes:
        return tuple(compress(after, map(is_not, before, after)))

    # Saving

    def here(self) -> World:
        """The world that is on the table."""
        if self._stale:
            for card in self._stale_cards:
                self.faces[card] = self._face(card)
            parts = list(self._laid)
            for at in bits_of(self._stale):
                parts[at] = self._part(at)
            if parts[WHEREABOUTS] is not self._laid[WHEREABOUTS]:
                self.footprint |= 1 << WHEREABOUTS
            self._stale_cards.clear()
            self._stale, self._laid = 0, tuple(parts)
        return self._laid

    def _face(self, card: int) -> Face:
        fields = self._freezer.all_frozen([column[card] for column in self._card_lists])
        key = card, fields, self.unplaced.get(card)
        face = self._known_faces.get(key)
        if face is None:
            state = self.state
            face = self._known_faces[key] = Face(
                card, fields, state.place[card], bool(state.traits[card]), key[2]
            )
            self.stored += len(fields)
        return face

    def _part(self, at: int) -> WorldPart:
        state = self.state
        key: Any
        if at in self.columns:
            key = self._freezer.all_frozen(state.columns[self.columns[at]])
        elif at in self.places:
            place = self.places[at]
            row = state.rows[place] if place else [card for card in state.cards if not state.place[card]]
            key = tuple(map(self.faces.__getitem__, row))
        elif at == WHEREABOUTS:
            sought = [[card for card, _ in live] for live in state.live] + [*map(self.marked, self._resets)]
            key = tuple([frozenset([state.place[card] for card in cards]) for cards in sought])
        elif at == SECRECY:
            key = state.secrecy and self._secrets(state.secrecy)
        else:
            key = len(state.type) if at == CARD_COUNT else self.dice_used
        part = self._known_parts[at].get(key)
        if part is None:
            content = state.secrecy.copy() if at == SECRECY and state.secrecy else key
            part = self._known_parts[at][key] = WorldPart(at, content)
            self.stored += len(key) if type(key) is tuple else 1
        return part

    def _secrets(self, secrecy: Secrecy) -> tuple[Any, ...]:
        frozen, both = self._freezer.frozen, (secrecy.before, *secrecy.held)
        fields = [tuple([(key, frozen(value)) for key, value in each.fields.items()]) for each in both]
        rows = [tuple([(place, *row) for place, row in each.rows.items()]) for each in both]
        return secrecy.seats, secrecy.created, *fields, *rows

    # Loading

    def load(self, world: World) -> None:
        laid, state = self.here() if self._stale else self._laid, self.state
        if laid is world:
            return
        for at in compress(count(), map(is_not, laid, world)):
            content = world[at].content
            if at in self.columns:
                state.columns[self.columns[at]][:] = content
            elif at in self.places:
                self._lay(self.places[at], content)
            elif at == CARD_COUNT:
                self._resize(content)
            elif at == DICE_USED:
                self.dice_used = content
            elif at == SECRECY:
                state.secrecy = content and content.copy()
        self._laid = world

    def _resize(self, size: int) -> None:
        state = self.state
        for card in range(size, len(state.type)):
            state.relocate(card, None)
            self.unplaced.pop(card, None)
            del self.faces[card]
        for column in self._card_lists:
            column[size:] = []
            column += [None] * (size - len(column))

    def _lay(self, place: int | None, faces: Iterable[Face | None]) -> None:
        state, laid = self.state, self.faces
        if place:
            state.rows[place][:] = [face.card if face else None for face in faces]
        for face in faces:
            if face is None or (before := laid.get(card := face.card)) is face:
                continue
            if face.has_traits or (before and before.has_traits):  # the kernel lists their carriers
                if before:
                    state.relocate(card, None)
                self._print(face)
                state.place[card] = None
                state.relocate(card, place)
            self._print(face)
            laid[card] = face
            if face.lot:
                self.unplaced[card] = face.lot
            elif before and before.lot:
                del self.unplaced[card]

    def _print(self, face: Face) -> None:
        card = face.card
        for column, value in zip(self._card_lists, face.fields, strict=False):
            column[card] = value


def with_changes(world: World, changes: Changes) -> World:
    if not changes:
        return world
    parts = list(world)
    for part in changes:
        parts[part.at] = part
    return tuple(parts)


@lru_cache(maxsize=4096)
def bits_of(footprint: int) -> tuple[int, ...]:
    found = []
    while footprint:
        found.append((footprint & -footprint).bit_length() - 1)
        footprint &= footprint - 1
    return tuple(found)
