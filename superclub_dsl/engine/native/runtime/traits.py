"""Which cards carry a trait where it could apply."""

from typing import cast

from superclub_dsl.base import inline, room_for
from superclub_dsl.engine.native.runtime.lists import same
from superclub_dsl.engine.native.runtime.machine import RuleBroken, supplied
from superclub_dsl.engine.native.runtime.memory import capacity_of, copy_with_room, heap, release
from superclub_dsl.engine.native.runtime.numbers import NONE, present
from superclub_dsl.engine.native.runtime.places import slot_from_zero
from superclub_dsl.engine.native.runtime.position import (
    ANY_TYPE,
    Place,
    card_at,
    live,
    spend_in_bulk,
    unsorted,
)

_SLOT_BITS = 16
_TRAIT_BITS = 20


class NativeTraitShape:
    card_type: int
    ratings: int
    defaults: list[int]  # of the last ratings
    roams: bool  # it may apply from a zone that is not in play


trait_shapes = supplied(list[NativeTraitShape], "trait shapes")


@inline
def relocate(number: int, place: Place | None) -> None:
    """Record where a card lies. The caller keeps the rows in step."""
    card = card_at(number)
    if card.traits:
        _move_traits(number, card.place, place)
    if place is not None:
        # A seat has drawn a card that comes into its sight, to or from a zone of its own.
        giver = 0 if card.place is None else card.place.shape.holder
        card.drawn_by |= (1 << giver | 1 << place.shape.holder) & place.shape.seen_by
        card.played_by |= int(place.shape.in_play) << place.shape.holder
    card.place = place
    if place is None:
        card.zone, card.owner, card.seen_by = NONE, NONE, 0
    else:
        shape = place.shape
        card.zone, card.owner, card.seen_by = shape.zone, shape.owner, shape.seen_by


@inline
def note_new_slot(card: int) -> None:
    for trait in card_at(card).traits:
        unsorted[trait[0]] = True


@inline
def _is_live(roams: bool, place: Place | None) -> bool:
    return place is not None and (roams or place.shape.in_play)


def _move_traits(card: int, origin: Place | None, place: Place | None) -> None:
    for trait in card_at(card).traits:
        roams = trait_shapes[trait[0]].roams
        was, now = _is_live(roams, origin), _is_live(roams, place)
        found, unsorted[trait[0]] = live[trait[0]], True
        if now and not was:
            if len(found) + 2 > capacity_of(found):
                found = live[trait[0]] = copy_with_room(found, 2 * len(found) + 8)
                heap.floor = heap.top  # this may be in the middle of a formula or a search
            found.append(card)
            found.append(cast(int, trait))
        elif was and not now:
            at = 0
            while found[at] != card or not same(found[at + 1], cast(int, trait)):
                at += 2
            found[at + 1], found[at] = found[len(found) - 1], found[len(found) - 2]
            found.pop()
            found.pop()


def store_traits(card: int, traits: list[list[int]]) -> None:
    place = card_at(card).place
    _move_traits(card, place, None)
    card_at(card).traits = traits
    _move_traits(card, None, place)


def fitted(traits: list[list[int]], card_type: int) -> list[list[int]]:
    """Each once, with all its ratings."""
    made: list[list[int]] = room_for(len(traits))
    for trait in traits:
        present(cast(int, trait))
        shape = trait_shapes[trait[0]]
        missing = shape.ratings + 1 - len(trait)
        if (shape.card_type != ANY_TYPE and shape.card_type != card_type) or missing > len(shape.defaults):
            raise RuleBroken
        if missing:
            trait = copy_with_room(trait, shape.ratings + 1)
            for at in range(len(shape.defaults) - missing, len(shape.defaults)):
                trait.append(shape.defaults[at])
        if not any(same(cast(int, trait), cast(int, other)) for other in made):
            made.append(trait)
    return made


@inline
def in_order(trait: int) -> list[int]:
    """`live` itself, by seat, zone and slot."""
    if unsorted[trait]:
        unsorted[trait] = False
        _sort(live[trait])
    return live[trait]


def _sort(found: list[int]) -> None:
    mark = heap.top
    keys = [0] * (len(found) // 2)
    for new in range(len(keys)):
        card, trait, at = found[2 * new], found[2 * new + 1], new
        key = _rank(card, trait)
        while at > 0 and keys[at - 1] > key:
            keys[at], found[2 * at], found[2 * at + 1] = keys[at - 1], found[2 * at - 2], found[2 * at - 1]
            at -= 1
        keys[at], found[2 * at], found[2 * at + 1] = key, card, trait
    release(mark)


def _rank(number: int, trait: int) -> int:
    card, among = card_at(number), 0
    while not same(cast(int, card.traits[among]), trait):
        among += 1
    where = cast(Place, card.place).shape.rank << _SLOT_BITS | max(slot_from_zero(number), 0)
    return (where << _TRAIT_BITS) + among


def carriers(trait: int) -> list[list[int]]:
    """For hooks: each as a list of the card and its trait."""
    found = in_order(trait)
    return [[found[2 * at], found[2 * at + 1]] for at in range(len(found) // 2)]


@inline
def carriers_in_play(trait: int) -> list[int]:
    """For modifiers, once it is known that there are some."""
    spend_in_bulk(len(live[trait]) // 2)
    return in_order(trait)


@inline
def has_carriers(trait: int) -> bool:
    return len(live[trait]) > 0
