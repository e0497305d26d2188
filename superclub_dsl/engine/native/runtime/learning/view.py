"""All that a seat knows at a decision, in parts. Most of a table is as it was at the last decision, so a
large part is kept under a hash of what it was made from, with its rows already summed."""

from typing import cast

from superclub_dsl.base import ONE, inline, room_for, wrapped
from superclub_dsl.engine.native.runtime.learning import network
from superclub_dsl.engine.native.runtime.learning.inputs import (
    Clue,
    note_cards,
    note_sums,
    note_value,
    place_key,
    seat_fields,
    zone_keys,
)
from superclub_dsl.engine.native.runtime.learning.network import ViewPart
from superclub_dsl.engine.native.runtime.learning.recall import (
    CARDS_CHANGE,
    LearnerInput,
    card_types,
    from_seat,
    holder_of,
    knows,
    recalls,
    reckon_all,
    sort_of,
)
from superclub_dsl.engine.native.runtime.learning.school import (
    LEARNING,
    TAPE_START,
    has_spare_tape,
    school,
    taped,
)
from superclub_dsl.engine.native.runtime.learning.terms import add, clear_notes, count, notes, take_terms
from superclub_dsl.engine.native.runtime.machine import read_word, size_of, supplied
from superclub_dsl.engine.native.runtime.memory import WORD, is_pointer
from superclub_dsl.engine.native.runtime.mind import mixed
from superclub_dsl.engine.native.runtime.numbers import NONE
from superclub_dsl.engine.native.runtime.position import (
    BENDS_SIGHT,
    CARD_SIZE,
    PLACE_COUNT,
    PLACES,
    SEATS,
    Card,
    Place,
    card_at,
)
from superclub_dsl.engine.native.runtime.rows import OWN, SLOW, brain
from superclub_dsl.engine.native.runtime.text import CARD, LIST, NUMBER
from superclub_dsl.engine.native.runtime.thought.sight import fingerprint
from superclub_dsl.kernel import STRIDE

_SIZE, _FIRST, _LAST, _LEAD, _HELD, _SEAT, _NEWS = range(3001, 3008)
_LARGE = 6  # cards or fields, in a part that is worth keeping
_SMALL_PILE = 12  # where sorts are many, a larger shared pile is known only by its size and its ends
_MOST_POSITIONS = 64
_KEPT_PARTS = 128
_PLAYING_TAPE = 1 << 19

states = supplied(list[LearnerInput], "states")


class PartShelf:
    parts: list[ViewPart | None]  # by their marks
    last: ViewPart | None  # of all in this game


shelf = supplied(PartShelf, "partshelf")


class Look:
    """A holder is a seat or a shared zone, and 0 stands for the seats' fields."""

    seat: int
    table: int
    parts: list[ViewPart]
    leads: list[float]  # by a card's field: the seat's sum, less the mean of its rivals'
    mark: int
    size: int

    def __init__(self, key: int, seat: int, table: int, clues: list[Clue]) -> None:
        _find_room()
        if BENDS_SIGHT:
            reckon_all(1 << seat)
        holders = SEATS + 1 + PLACE_COUNT // (SEATS + 1)
        self.seat, self.table, self.leads = seat, table, [0.0] * (CARD_SIZE // WORD)
        self.parts = cast(list[ViewPart], taped(0, holders + 1))
        small: list[int] = room_for(holders)
        for at in range(holders):
            holder = at if at <= SEATS else (at - SEATS) * STRIDE
            self._measure(holder)
            if self.size >= _LARGE:
                self._add_kept_part(holder)
            else:
                small.append(holder)
        for holder in small:
            self._note_holder(holder)
        count(key, 1.0)
        self._note_the_rest(clues)
        self.parts.append(self._new_part())

    def _measure(self, holder: int) -> None:
        seat = self.seat
        self.mark, self.size = mixed(mixed(self.table, seat), holder), 0
        if not holder:
            for field in seat_fields:
                for other in range(1, SEATS + 1):
                    self._mix(read_word(field.at + other * WORD))
            self.size = len(seat_fields) * SEATS
            return
        for at in range(_places_of(holder)):
            place = _place(holder, at)
            self.mark = mixed(self.mark, place.size)
            if place.size and self._looks_into(place):
                self._measure_row(place.row)
            elif place.size and self._sees_ends(place):
                self._measure_end(place.row[0])
                self._measure_end(place.row[len(place.row) - 1])
        for held in recalls[seat].cards:
            if holder_of(held) == holder:
                self._measure_cards(held, held.sort, 1)

    def _measure_end(self, card: int) -> None:
        if knows(self.seat, card_at(card)):
            self._measure_cards(card_at(card), sort_of(card_at(card)), 1)
        self._mix(0)

    def _measure_row(self, row: list[int]) -> None:
        at = 0
        while at < len(row):
            copies = _run_at(row, at, self.seat)
            if copies:
                self._measure_cards(card_at(row[at]), sort_of(card_at(row[at])), copies)
            else:
                self._mix(0)
            at += max(copies, 1)

    def _measure_cards(self, card: Card, sort: int, copies: int) -> None:
        self.size += 1
        share, leads = copies * _share(card.owner, self.seat), self.leads
        mark = sort + copies ^ (fingerprint(cast(int, card.traits)) if card.traits else 0)
        for field in card_types[card.type].fields:
            value = read_word(cast(int, card) + field.at)
            mark = wrapped(mark * 1_000_003 + (fingerprint(value) if is_pointer(value) else value))
            if field.wording == NUMBER and value != NONE:
                leads[field.at // WORD] += share * value
        self.mark = mixed(self.mark, mark)
        notes.work += 2

    def _mix(self, value: int) -> None:
        self.mark = mixed(self.mark, fingerprint(value) if is_pointer(value) else value)

    def _add_kept_part(self, holder: int) -> None:
        slot = self.mark & _KEPT_PARTS - 1
        part = shelf.parts[slot]
        if part is None or part.mark != self.mark:
            self._note_holder(holder)
            part = self._new_part()
            if has_spare_tape():
                part.mark, shelf.parts[slot], school.kept = self.mark, part, school.top
        self.parts.append(part)

    def _new_part(self) -> ViewPart:
        part = cast(ViewPart, taped(0, size_of(ViewPart) // WORD))
        part.noted, part.gradient = notes.mark, 0
        part.terms = take_terms()
        part.total = network.summed(part.terms, self.table)
        if school.mode == LEARNING and self.table == OWN:
            part.slow_total = network.summed(part.terms, SLOW) if school.pull > 0 else 0
            part.gradient = network.zeros()
            if has_spare_tape():
                part.earlier, shelf.last, school.kept = shelf.last, part, school.top
        return part

    def _sees_ends(self, place: Place) -> bool:
        return place.shape.owner == NONE and not place.shape.slots

    def _looks_into(self, place: Place) -> bool:
        if not (BENDS_SIGHT or place.shape.seen_by >> self.seat & 1):
            return False
        return (
            brain.counts_sorts
            or place.size <= _SMALL_PILE
            or place.shape.in_play
            or not self._sees_ends(place)
        )

    def _note_holder(self, holder: int) -> None:
        seat = self.seat
        for field in seat_fields:
            for other in range(1, 1 if holder else SEATS + 1):
                if field.wording % LIST != CARD:
                    _note_seat_field(field, other, seat)
        if not holder:
            return
        held = mixed(_HELD, from_seat(holder, seat) if holder <= SEATS else zone_keys[holder // STRIDE])
        for at in range(_places_of(holder)):
            if _place(holder, at).size:
                self._note_place(_place(holder, at), held)
        for card in recalls[seat].cards:
            if holder_of(card) == holder:
                note_cards(held, card, card.sort, seat, 1.0)

    def _note_place(self, place: Place, held: int) -> None:
        """A seat's cards also count among all that it has, with those that are out of sight."""
        seat, shape, row = self.seat, place.shape, place.row
        key = place_key(shape.zone, shape.owner, seat)
        add(mixed(key, _SIZE), float(place.size))
        if self._sees_ends(place) and (BENDS_SIGHT or shape.seen_by >> seat & 1):
            note_value(mixed(key, _FIRST), row[0], CARD, seat)
            note_value(mixed(key, _LAST), row[len(row) - 1], CARD, seat)
        is_brief = not brain.counts_sorts and shape.owner != NONE and shape.seen_by != 1 << seat
        has_positions = brain.counts_sorts and (shape.slots != 0 or not shape.seen_by >> seat & 1)
        at, end = 0, len(row) if self._looks_into(place) else 0
        while at < end:
            copies = _run_at(row, at, seat)
            if copies:
                card = card_at(row[at])
                for position in range(at, min(at + copies, _MOST_POSITIONS) if has_positions else 0):
                    count(mixed(mixed(key, position), card.sort), 1.0)
                if is_brief:
                    note_sums(key, card, float(copies), shape.in_play)
                else:
                    note_cards(key, card, card.sort, seat, float(copies))
                if shape.owner != NONE:
                    note_cards(held, card, card.sort, seat, float(copies))
            at += max(copies, 1)

    def _note_the_rest(self, clues: list[Clue]) -> None:
        seat, recall = self.seat, recalls[self.seat]
        count(mixed(_SEAT, seat), 1.0)
        for clue in clues:
            note_value(clue.key, clue.value, clue.wording, seat)
        for each in states:
            note_value(each.key, read_word(each.at), each.wording, seat)
        for each in seat_fields:
            for other in range(1, SEATS + 1 if each.wording % LIST == CARD else 1):
                _note_seat_field(each, other, seat)
        for of in card_types:
            for each in of.fields:
                if each.wording == NUMBER:
                    add(mixed(mixed(each.key, _LEAD), of.key), self.leads[each.at // WORD] / ONE)
        for at, heard in enumerate(recall.news):
            count(mixed(mixed(_NEWS, at), heard), 1.0)
        for at in range(len(recall.told) // 2):
            count(mixed(recall.told[2 * at], recall.told[2 * at + 1]), 1.0)


def _find_room() -> None:
    """The host clears `kept` when the weights change."""
    if not school.kept or (school.mode != LEARNING and school.kept > TAPE_START + _PLAYING_TAPE):
        school.top = TAPE_START
        shelf.parts, shelf.last = cast(list[ViewPart | None], taped(_KEPT_PARTS, _KEPT_PARTS)), None
        for at in range(_KEPT_PARTS):
            shelf.parts[at] = None
        school.kept = school.top
    school.top = school.kept
    clear_notes()


@inline
def _places_of(holder: int) -> int:
    return PLACE_COUNT // (SEATS + 1) if holder <= SEATS else 1


@inline
def _place(holder: int, at: int) -> Place:
    """A gap is empty."""
    number = at * (SEATS + 1) + holder if holder <= SEATS else (holder // STRIDE - 1) * (SEATS + 1)
    return cast(Place, PLACES + number * size_of(Place))


@inline
def _share(owner: int, seat: int) -> float:
    """In a lead, which is usually the score."""
    return 1.0 if owner == seat else 0.0 if owner == NONE else -1 / max(SEATS - 1, 1)


def _note_seat_field(field: LearnerInput, other: int, seat: int) -> None:
    if other == seat or not field.is_private:
        value = read_word(field.at + other * WORD)
        note_value(mixed(field.key, from_seat(other, seat)), value, field.wording, seat)
        if field.wording == NUMBER and value != NONE and not field.is_private:
            add(mixed(field.key, _LEAD), _share(other, seat) * value / ONE)


def _run_at(row: list[int], start: int, seat: int) -> int:
    """How many cards from there on the seat sees to be alike."""
    if not row[start] or not knows(seat, card_at(row[start])):
        return 0
    sort, end = sort_of(card_at(row[start])), start + 1
    while (
        not CARDS_CHANGE
        and end < len(row)
        and row[end]
        and knows(seat, card_at(row[end]))
        and sort_of(card_at(row[end])) == sort
    ):
        end += 1
    return end - start
