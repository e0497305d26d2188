"""For a playtest: seats that may not take something, or must, and seats that play by habit alone."""

from typing import cast

from superclub_dsl.base import room_for
from superclub_dsl.engine.native.runtime.learning.diary import (
    ANSWERING,
    HIGHEST,
    LOWEST,
    TAKING,
    USING,
    diary,
    subject_of,
    write_pick,
)
from superclub_dsl.engine.native.runtime.learning.picking import NO_MORE, Picker
from superclub_dsl.engine.native.runtime.learning.recall import knows
from superclub_dsl.engine.native.runtime.learning.school import school
from superclub_dsl.engine.native.runtime.machine import supplied
from superclub_dsl.engine.native.runtime.mind import mixed
from superclub_dsl.engine.native.runtime.numbers import NONE
from superclub_dsl.engine.native.runtime.orders import orders
from superclub_dsl.engine.native.runtime.position import SEATS, card_at, game
from superclub_dsl.engine.native.runtime.text import CARD, MEMBER, NUMBER, SEAT

MOST_RESTRAINED = 60  # subjects in each list
_MOST_NUMBERS = 12  # of more, only the lowest and the highest are subjects

# How the seats of one game of habit behave
_AT_RANDOM, _NEVER_PASSING, _BY_RANK, _BY_RANK_NEVER_PASSING, _TAKING_AT_RANDOM, _TEMPERS = range(6)


class Restraints:
    is_on: bool
    by_habit: bool
    is_sampled: bool  # each seat of each game gets only one or two of its `once`
    # Subjects: first for the usual seats, and then for the odd one
    banned: list[list[int]]
    always: list[list[int]]
    once: list[list[int]]  # to be taken at the first chance
    due: list[int]  # by seat, a bit for each of those that it has yet to take
    luck: int  # of this game


restraints = supplied(Restraints, "restraints")


def restrain_game() -> None:
    restraints.luck = mixed(mixed(orders.seed_end + orders.games_done, 1), 2)
    diary.first_bite = 0
    for seat in range(1, SEATS + 1):
        count = len(restraints.once[int(seat == school.odd_seat)])
        restraints.due[seat] = (1 << count) - 1
        if restraints.is_sampled and count:
            restraints.due[seat] = 1 << _drawn(seat, count) | 1 << _drawn(-seat, count)


def _drawn(key: int, below: int) -> int:
    return (mixed(mixed(restraints.luck, key), 1) & 0xFFFFFFFF) % below


class Offer:
    """The options of one pick. Each has a subject, and a number at either end has a second; 0 is none."""

    picker: Picker
    positions: list[int]
    subjects: list[int]
    ends: list[int]
    habits: list[int]  # what a seat's habit goes by. A card is liked alike, to take and to use
    is_taking: bool

    def __init__(
        self, picker: Picker, piece: int, values: list[int], positions: list[int], wording: int
    ) -> None:
        self.picker, self.positions, self.is_taking = picker, positions, False
        self.subjects, self.ends = [0] * len(positions), [0] * len(positions)
        self.habits = [mixed(picker.key, at) for at in positions]
        for at, position in enumerate(positions):
            value = NONE if position == NO_MORE else values[position]
            if value != NONE and wording == CARD:
                self._name_card(at, piece, value)
            elif value == NONE or (
                wording <= MEMBER
                and wording != SEAT
                and (wording != NUMBER or len(positions) <= _MOST_NUMBERS)
            ):
                self.subjects[at] = self.habits[at] = self._subject(ANSWERING, piece, value)
        if wording == NUMBER:
            self._name_ends(piece, values)

    def _subject(self, way: int, piece: int, value: int) -> int:
        return subject_of(way, self.picker.key, self.picker.decision, piece, value)

    def _name_card(self, at: int, piece: int, number: int) -> None:
        card, seat = card_at(number), self.picker.seat
        if knows(seat, card) and (card.owner == NONE or card.owner == seat):
            self.is_taking |= card.owner == NONE
            self.subjects[at] = self._subject(
                USING if card.owner == seat else TAKING, piece, cast(int, card.name)
            )
            self.habits[at] = card.sort

    def _name_ends(self, piece: int, values: list[int]) -> None:
        low, high = -1, -1
        for at, position in enumerate(self.positions):
            if position != NO_MORE and values[position] != NONE:
                low = at if low < 0 or values[position] < values[self.positions[low]] else low
                high = at if high < 0 or values[position] > values[self.positions[high]] else high
        if low != high:
            self.ends[low] = self.habits[low] = self._subject(LOWEST, piece, NONE)
            self.ends[high] = self.habits[high] = self._subject(HIGHEST, piece, NONE)

    def _is_among(self, at: int, subjects: list[int]) -> bool:
        return self.subjects[at] in subjects or self.ends[at] in subjects

    def _has_choice(self) -> bool:
        return any(each == 0 or each != self.subjects[0] for each in self.subjects) and len(self.subjects) > 1

    def allowed(self) -> list[int]:
        """The positions that are left, of which there is always one."""
        seat, every = self.picker.seat, len(self.positions)
        side = int(seat == school.odd_seat)
        once = restraints.once[side]
        due = [once[at] for at in range(len(once)) if restraints.due[seat] >> at & 1]
        left = [
            at
            for at in range(every)
            if self._is_among(at, restraints.always[side]) or self._is_among(at, due)
        ]
        has_say = len(left) > 0
        if not left:
            left = [at for at in range(every) if not self._is_among(at, restraints.banned[side])]
            has_say = 0 < len(left) < every
        if not left:
            return self.positions
        if has_say and len(left) < every and not diary.first_bite and (side or not school.odd_seat):
            diary.first_bite = game.decisions
        if restraints.by_habit:
            left = self._by_habit(left)
        # The picker counts only those that it weighs, and a restrained seat may go round for ever too.
        school.game_picks += int(len(left) == 1 and every > 1)
        return [self.positions[at] for at in left]

    def _by_habit(self, left: list[int]) -> list[int]:
        temper = _drawn(0, _TEMPERS)
        may_pass = temper in [_AT_RANDOM, _BY_RANK]
        if not may_pass and len(left) > 1 and self.positions[left[len(left) - 1]] == NO_MORE:
            left.pop()
        if temper <= _NEVER_PASSING or (temper == _TAKING_AT_RANDOM and self.is_taking):
            return left
        best = left[0]
        for at in left:
            best = at if _drawn(self.habits[at], 1 << 30) > _drawn(self.habits[best], 1 << 30) else best
        return [best]

    def settle(self, position: int, was_weighed: bool) -> None:
        at, seat = self.positions.index(position), self.picker.seat
        once = restraints.once[int(seat == school.odd_seat)]
        for each in range(len(once)):
            if once[each] == self.subjects[at] and restraints.due[seat] >> each & 1:
                restraints.due[seat] ^= 1 << each
                break
        if diary.is_detailed and self._has_choice():
            offered: list[int] = room_for(len(self.subjects) + 2)
            for each in range(len(self.subjects)):
                for subject in [self.subjects[each], self.ends[each]]:
                    if subject and subject not in offered:
                        offered.append(subject)
            expected = cast(int, school.expected_payoff) if was_weighed else NONE
            write_pick(seat, self.picker.decision, expected, [self.subjects[at], self.ends[at]], offered)
