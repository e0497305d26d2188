"""Values, cards and options, as counts and numbers. Other seats are counted on from it."""

from typing import cast

from superclub_dsl.base import ONE, room_for
from superclub_dsl.engine.native.runtime.decisions import Decision
from superclub_dsl.engine.native.runtime.learning.recall import (
    LearnerInput,
    card_types,
    from_seat,
    knows,
    member_keys,
    recalls,
    sort_of,
)
from superclub_dsl.engine.native.runtime.learning.terms import add, count
from superclub_dsl.engine.native.runtime.machine import read_word, supplied
from superclub_dsl.engine.native.runtime.memory import WORD
from superclub_dsl.engine.native.runtime.mind import mixed
from superclub_dsl.engine.native.runtime.numbers import NONE
from superclub_dsl.engine.native.runtime.position import (
    Card,
    card_at,
)
from superclub_dsl.engine.native.runtime.rows import brain
from superclub_dsl.engine.native.runtime.text import CARD, LIST, MEMBER, NUMBER, SEAT, TRAIT, ZONE
from superclub_dsl.engine.native.runtime.thought.sight import fingerprint
from superclub_dsl.kernel import STRIDE

# What is said of a thing, mixed into its key.
_NOTHING, _SIZE, _LAST, _EXACTLY, _UNSEEN, _WHERE, _SLOT, _OFFSET, _RIVALS = range(1001, 1010)
_MOST_ITEMS = 64  # of a list
_MOST_CLUES = 4
_NAME_WEIGHT = 0.3  # where sorts are many, each is met too seldom to count for more

seat_fields = supplied(list[LearnerInput], "seat fields")
zone_keys = supplied(list[int], "zone keys")
trait_keys = supplied(list[int], "trait keys")


class Clue:
    """A local, or a value in the prompt."""

    key: int
    value: int
    wording: int

    def __init__(self, key: int, value: int, wording: int) -> None:
        self.key, self.value, self.wording = key, value, wording


def clues_for(decision: Decision, frame: int, seat: int) -> list[Clue]:
    known, prompted = cast(list[LearnerInput], decision.known), cast(list[LearnerInput], decision.prompted)
    clues: list[Clue] = room_for(len(known) + len(prompted))
    for each in prompted:
        clues.append(Clue(each.key, recalls[seat].prompt[each.at], each.wording))
    for each in known:
        clues.append(Clue(each.key, read_word(frame + each.at), each.wording))
    return clues


def place_key(zone: int, owner: int, seat: int) -> int:
    key = zone_keys[zone // STRIDE]
    return key if owner == NONE else mixed(key, from_seat(owner, seat))


def note_cards(key: int, card: Card, sort: int, seat: int, copies: float) -> None:
    """Counts and sums, over all that are noted under one key."""
    of = card_types[card.type]
    count(mixed(key, sort if brain.counts_sorts else of.key), copies)
    for field in of.fields:
        value, about = read_word(cast(int, card) + field.at), mixed(key, field.key)
        if field.wording == NUMBER and value != NONE:
            add(about, copies * value / ONE)
            if field.is_written and value % ONE == 0 and abs(value) < 16 * ONE:
                count(mixed(about, value), copies)
        elif field.wording % LIST == CARD:
            count(about, copies * int(value != NONE))
        elif field.wording < LIST:
            count(_plain_key(about, value, field.wording, seat), copies)
        else:
            note_value(about, value, field.wording, seat)
    for trait in card.traits:
        count(mixed(key, trait_keys[trait[0]]), copies)


def note_sums(key: int, card: Card, copies: float, with_traits: bool) -> None:
    for field in card_types[card.type].fields:
        value = read_word(cast(int, card) + field.at)
        if field.wording == NUMBER and value != NONE:
            add(mixed(key, field.key), copies * value / ONE)
    for at in range(len(card.traits) if with_traits else 0):
        count(mixed(key, trait_keys[card.traits[at][0]]), copies)


def _plain_key(key: int, value: int, wording: int, seat: int) -> int:
    if value == NONE:
        return mixed(key, _NOTHING)
    if wording == MEMBER:
        return mixed(key, member_keys[value])
    if wording == SEAT:
        return mixed(key, from_seat(value, seat))
    if wording == ZONE:
        return mixed(key, place_key(value, value % STRIDE or NONE, seat))
    return mixed(key, trait_keys[cast(list[int], value)[0]] if wording == TRAIT else fingerprint(value))


def note_value(key: int, value: int, wording: int, seat: int) -> None:
    if value == NONE or (wording < LIST and wording != NUMBER and wording != CARD):
        count(_plain_key(key, value, wording, seat), 1.0)
    elif wording == NUMBER:
        add(key, value / ONE)
    elif wording != CARD:
        _note_list(key, cast(list[int], value), wording - LIST, seat)
    elif knows(seat, card_at(value)):
        note_cards(key, card_at(value), sort_of(card_at(value)), seat, 1.0)
    else:
        count(mixed(key, _UNSEEN), 1.0)


def _note_list(key: int, items: list[int], wording: int, seat: int) -> None:
    add(mixed(key, _SIZE), float(len(items)))
    for at in range(min(len(items), _MOST_ITEMS)):
        if wording != CARD:
            note_value(mixed(key, at), items[at], wording, seat)
        if wording < LIST:
            note_value(key, items[at], wording, seat)


def note_option(key: int, options: list[int], at: int, wording: int, seat: int, clues: list[Clue]) -> None:
    """Also whose it is and how it compares with the clues, so that a new card starts from its likes."""
    value = options[at]
    if wording == CARD and value != NONE and card_at(value).owner != NONE and card_at(value).owner != seat:
        key = mixed(key, _RIVALS)  # what is good in a friend is bad in a foe
        count(key, 1.0)
    note_value(key, value, wording, seat)
    if value == NONE:
        return
    if wording == NUMBER:
        count(mixed(mixed(key, _OFFSET), min(at, 4)), 1.0)
        if at == len(options) - 1:
            count(mixed(key, _LAST), 1.0)
        if brain.counts_sorts:
            count(mixed(mixed(key, _EXACTLY), value), 1.0)
    elif wording == SEAT:
        for field in seat_fields:
            if not field.is_private:
                note_value(mixed(key, field.key), read_word(field.at + value * WORD), field.wording, seat)
    elif wording == CARD:
        _note_card_option(key, card_at(value), at, seat)
    compared = 0
    for clue in clues:
        if clue.wording == wording and clue.value != NONE and compared < _MOST_CLUES:
            compared += 1
            _compare(mixed(key, clue.key), value, clue.value, wording, seat)


def _note_card_option(key: int, card: Card, at: int, seat: int) -> None:
    if card.place is not None:
        count(mixed(mixed(key, _WHERE), place_key(card.zone, card.owner, seat)), 1.0)
        if card.place.shape.slots:
            count(mixed(mixed(key, _SLOT), card.slot), 1.0)
    if not knows(seat, card):
        count(mixed(mixed(key, _OFFSET), at), 1.0)
        return
    if not brain.counts_sorts:
        count(mixed(key, sort_of(card)), _NAME_WEIGHT)
    for trait in card.traits:
        if len(trait) > 1 and abs(trait[1]) >= ONE and abs(trait[1]) < 1000 * ONE:
            add(mixed(key, trait_keys[trait[0]]), trait[1] / ONE)


def _compare(key: int, value: int, other: int, wording: int, seat: int) -> None:
    if wording == NUMBER:
        gap = value - other
        count(mixed(key, max(-2, min(gap // ONE + int(gap > 0 and gap % ONE != 0), 2))), 1.0)
    elif wording != CARD:
        count(mixed(key, int(value == other)), float(int(SEAT <= wording <= MEMBER)))
    elif knows(seat, card_at(value)) and knows(seat, card_at(other)):
        mine, theirs = card_at(value), card_at(other)
        for field in card_types[mine.type].fields:
            if mine.type == theirs.type and (field.wording == NUMBER or field.wording == MEMBER):
                first, second = read_word(cast(int, mine) + field.at), read_word(cast(int, theirs) + field.at)
                _compare(mixed(key, field.key), first, second, field.wording, seat)
