"""Shuffled piles, whose order is settled only as it is looked at.

A shuffle leaves a pile's cards *unplaced*. They are a *lot*: they lie in the positions that they hold between
them, in any order with the same chance. Work that depends on that order stops with `Unsettled`, and is done
again for each kind of card that may lie there.

A card that moves unseen *spreads* its lot over several piles. Nothing may refer to a card of such a lot.
"""

from superclub_dsl.engine.odds.forks import Fork
from superclub_dsl.engine.odds.likeness import NO_PINS, Likeness, Pins
from superclub_dsl.engine.odds.worlds import SECRECY, World, Worlds
from superclub_dsl.kernel import NAME, OWNER, PLACE, TRAITS, ZONE

_IN_ONE_PILE = -1  # the lot that a shuffle made of its own pile; those that have spread count from 1


class Unsettled(Exception):
    def __init__(self, place: int, position: int) -> None:
        self.place = place
        self.position = position  # from 0


class Piles:
    def __init__(self, worlds: Worlds, likeness: Likeness, built_in: set[int]) -> None:
        self._worlds, self._likeness, self._state = worlds, likeness, worlds.state
        self._lots = worlds.unplaced
        # A move checks or changes these, so it can be made unseen only where all of a lot agree on them.
        columns = built_in.intersection(worlds.card_columns) - {NAME, TRAITS, PLACE, ZONE, OWNER}
        self._positional = [self._state.columns[column] for column in sorted(columns)]

    # Shuffling

    def prepare_shuffle(self, place: int) -> None:
        """Raises Unsettled if cards that may be in other piles would be mixed with different ones."""
        row = self._state.rows[place]
        lots = {self._lots.get(card or 0, _IN_ONE_PILE) for card in row}
        if len(lots) > 1:
            self._worlds.footprint = self._worlds.everything
            if any(lot in lots - {_IN_ONE_PILE} and card not in row for card, lot in self._lots.items()):
                self.require_contents(place)

    def shuffle(self, cards: list[int]) -> None:
        lots = {self._lots.get(card, _IN_ONE_PILE) for card in cards}
        if len(cards) > 1 and (len(lots) > 1 or _IN_ONE_PILE in lots):
            self._lots.update(dict.fromkeys(cards, _IN_ONE_PILE))

    # Looking

    def require(self, place: int, positions: slice = slice(None)) -> None:
        """Raises Unsettled unless it is known which card lies in each position."""
        lots, row = self._lots, self._state.rows.get(place, [])
        self._worlds.footprint |= self._worlds.place_bits.get(place, 0)
        if lots and not lots.keys().isdisjoint(row[positions]):
            raise Unsettled(place, next(at for at in range(len(row))[positions] if row[at] in lots))

    def require_contents(self, place: int) -> None:
        """Raises Unsettled unless it is known which cards are there."""
        for at, card in enumerate(self._state.rows.get(place, [])):
            if self._lots.get(card or 0, _IN_ONE_PILE) != _IN_ONE_PILE:
                raise Unsettled(place, at)

    # Moving

    def release(self, card: int) -> None:
        """Before a known card moves. Where it lay makes no difference if its lot lies all together."""
        lots, place = self._lots, self._state.place[card]
        if card in lots:
            row = self._state.rows[place]
            positions = [at for at, each in enumerate(row) if lots.get(each or 0) == _IN_ONE_PILE]
            if self._state.secrecy or positions[-1] - positions[0] >= len(positions):
                self.require(place)

    def lot_to_spread(self, card: int, place: int, pins: Pins) -> list[int]:
        """An unplaced card's lot, if the card may go to that place unseen."""
        state, cards = self._state, self._lot_of(card)
        shape = state.shapes.get(place)
        if shape is None or shape.slots or not pins.isdisjoint(cards):
            return []
        if any(column[each] != column[card] for column in self._positional for each in cards):
            return []
        carriers = {each for live in state.live for each, _ in live}
        if any(state.traits[each] and (shape.in_play or each in carriers) for each in cards):
            return []
        return cards

    def spread(self, cards: list[int]) -> None:
        """After the move."""
        lots, worlds = self._lots, self._worlds
        lot = max(lots.get(card, _IN_ONE_PILE) for card in cards)
        lot = lot if lot != _IN_ONE_PILE else max([0, *lots.values()]) + 1
        for card in cards:
            if lots.get(card) != lot:
                lots[card] = lot
                worlds.changed_card(card)
        worlds.footprint = worlds.everything

    def _lot_of(self, card: int) -> list[int]:
        lots, state = self._lots, self._state
        among = state.contents(state.place[card]) if lots[card] == _IN_ONE_PILE else sorted(lots)
        return [each for each in among if lots.get(each) == lots[card]]

    # Drawing

    def draw(self, world: World, held: Pins, wanted: Unsettled) -> Fork:
        """The worlds in which that position is settled."""
        worlds, likeness, found = self._worlds, self._likeness, []
        worlds.load(world)
        displaced = self._state.rows[wanted.place][wanted.position]
        assert displaced
        cards, is_spread = self._lot_of(displaced), self._lots[displaced] != _IN_ONE_PILE
        pins = NO_PINS if is_spread else likeness.pins(world, held)
        kinds: dict[int, list[int]] = {}
        for card in cards:
            kinds.setdefault(likeness.kind(worlds.faces[card], pins), []).append(card)
        if is_spread:
            worlds.footprint = worlds.everything
            in_order = [card for kind in sorted(kinds) for card in kinds[kind]]
            members = set(cards) - {displaced}
            others = [card for row in self._state.rows.values() for card in row if card and card in members]
        for card, *rest in kinds.values():
            worlds.load(world)
            if is_spread:  # the rest are laid out in one way, so that like worlds look alike
                left = [each for each in in_order if each != card]
                self._exchange(dict(zip([displaced, *others], [card, *left], strict=True)))
            else:
                self._exchange({displaced: card, card: displaced})
            del self._lots[card]
            worlds.changed_card(card)
            found.append((worlds.here(), 1 + len(rest)))
        return found, len(cards)

    def _exchange(self, substitutes: dict[int, int]) -> None:
        """Lay each card's substitute where that card lies."""
        worlds, state, secrecy = self._worlds, self._state, self._state.secrecy
        was = [
            (new, state.place[old], [column[old] for column in self._positional])
            for old, new in substitutes.items()
        ]
        places = {place for _, place, _ in was}
        for place in places:
            state.rows[place][:] = [substitutes.get(card or 0, card) for card in state.rows[place]]
            worlds.changed(worlds.place_bits[place])
        if secrecy:  # it keeps copies of piles, which have all the same unplaced cards
            secrecy.held = tuple(each._replace(rows=dict(each.rows)) for each in secrecy.held)
            for each in (secrecy.before, *secrecy.held):
                for place in places.intersection(each.rows):
                    each.rows[place] = [substitutes.get(card or 0, card) for card in each.rows[place]]
            worlds.changed(1 << SECRECY)
        for card, place, values in was if self._lots[was[0][0]] != _IN_ONE_PILE else ():
            if state.place[card] != place or values != [column[card] for column in self._positional]:
                state.relocate(card, place)
                for column, value in zip(self._positional, values, strict=True):
                    column[card] = value
                worlds.changed_card(card)
