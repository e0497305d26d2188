"""Shuffled piles, whose order is settled only as it is looked at.

A shuffle leaves a pile's cards *unplaced*: they lie in the positions that they hold between them, in any
order with the same chance. Work that depends on that order stops with `Unsettled`, and is done again for each
kind of card that may lie there.
"""

from superclub_dsl.app.scenarios.odds.forks import Fork
from superclub_dsl.app.scenarios.odds.likeness import Likeness, Pins
from superclub_dsl.app.scenarios.odds.worlds import SECRECY, World, Worlds


class Unsettled(Exception):
    def __init__(self, place: int, position: int) -> None:
        self.place = place
        self.position = position  # from 0


class Piles:
    def __init__(self, worlds: Worlds, likeness: Likeness) -> None:
        self._worlds, self._likeness, self._state = worlds, likeness, worlds.state
        self._parts = {place: at for at, place in worlds.places.items()}

    def shuffle(self, place: int, cards: list[int], is_lazy: bool) -> None:
        self._worlds.changed(self._worlds.place_bits[place])
        if is_lazy and len(cards) > 1:
            self._worlds.unplaced.update(cards)
        for card in cards:
            self._worlds.changed_card(card)

    def require(self, place: int, positions: slice = slice(None)) -> None:
        """Raises Unsettled unless it is known which cards lie there."""
        unplaced, row = self._worlds.unplaced, self._state.rows.get(place, [])
        self._worlds.footprint |= self._worlds.place_bits.get(place, 0)
        if unplaced and not unplaced.isdisjoint(row[positions]):
            raise Unsettled(place, next(at for at in range(len(row))[positions] if row[at] in unplaced))

    def release(self, card: int) -> None:
        """Before a card moves. Where it lay makes no difference if no placed card parts the unplaced."""
        unplaced, place = self._worlds.unplaced, self._state.place[card]
        if card in unplaced:
            positions = [at for at, each in enumerate(self._state.rows[place]) if each in unplaced]
            if self._state.secrecy or positions[-1] - positions[0] >= len(positions):
                self.require(place)

    def draw(self, world: World, held: Pins, wanted: Unsettled) -> Fork:
        """The worlds in which that position is settled."""
        worlds, pins = self._worlds, self._likeness.pins(world, held)
        faces = [face for face in world[self._parts[wanted.place]].content if face.is_unplaced]
        kinds: dict[int, list[int]] = {}
        for face in faces:
            kinds.setdefault(self._likeness.kind(face, pins), []).append(face.card)
        found = []
        for cards in kinds.values():
            worlds.load(world)
            self._settle(cards[0], wanted)
            found.append((worlds.here(), len(cards)))
        return found, len(faces)

    def _settle(self, card: int, wanted: Unsettled) -> None:
        worlds, secrecy, place = self._worlds, self._state.secrecy, wanted.place
        rows = [self._state.rows[place]]
        displaced = rows[0][wanted.position]
        if secrecy:  # it keeps copies of the pile, which have all the same unplaced cards
            secrecy.held = tuple(each._replace(rows=dict(each.rows)) for each in secrecy.held)
            for each in (secrecy.before, *secrecy.held):
                if place in each.rows:
                    each.rows[place] = each.rows[place][:]
                    rows.append(each.rows[place])
            worlds.changed(1 << SECRECY)
        for row in rows:
            here, there = row.index(displaced), row.index(card)
            row[here], row[there] = card, displaced
        worlds.unplaced.remove(card)
        worlds.changed_card(card)
