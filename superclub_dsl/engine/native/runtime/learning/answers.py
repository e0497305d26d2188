"""The learner's answer to each kind of decision. What has parts or takes several is picked piece by piece."""

from typing import cast

from superclub_dsl.base import room_for
from superclub_dsl.bots import Puzzle, positions
from superclub_dsl.engine.native.runtime.decisions import Decision
from superclub_dsl.engine.native.runtime.learning.diary import TRAINS
from superclub_dsl.engine.native.runtime.learning.inputs import note_option, note_value
from superclub_dsl.engine.native.runtime.learning.picking import MOST_OPTIONS, NO_MORE, Picker, spread_over
from superclub_dsl.engine.native.runtime.learning.recall import EVERYONE, hear, recalls
from superclub_dsl.engine.native.runtime.learning.restraints import Offer, restraints
from superclub_dsl.engine.native.runtime.learning.terms import add, count
from superclub_dsl.engine.native.runtime.lists import same
from superclub_dsl.engine.native.runtime.memory import heap, release
from superclub_dsl.engine.native.runtime.mind import mixed
from superclub_dsl.engine.native.runtime.numbers import NONE
from superclub_dsl.engine.native.runtime.text import CARD, SEAT

_OPTION, _DECLINE, _PIECE, _PICKED, _LEFT, _SHAPE, _SLOT = range(2001, 2008)


def _pick(
    picker: Picker, piece: int, values: list[int], among: list[int], wording: int, may_stop: bool
) -> int:
    """One of the positions `among`, or no more."""
    mark, key = heap.top, mixed(mixed(picker.key, _OPTION), piece)
    weighed: list[int] = room_for(min(len(among), MOST_OPTIONS) + 1)
    for at in spread_over(len(among)):
        weighed.append(among[at])
    if may_stop:
        weighed.append(NO_MORE)
    offer = Offer(picker, piece, values, weighed, wording) if TRAINS and restraints.is_on else None
    if TRAINS and offer is not None:
        weighed = offer.allowed()
    count(mixed(mixed(picker.key, _PIECE), piece), 1.0)
    picker.begin(len(among))
    for at in weighed:
        if at == NO_MORE:
            count(mixed(key, _DECLINE), 1.0)
        else:
            note_option(key, values, at, wording, picker.seat, picker.clues)
        picker.offer(at)
    was_weighed = len(picker.options) > 1 and picker.is_trained
    picked = picker.pick()
    if TRAINS and offer is not None:
        offer.settle(picked, was_weighed)
    release(mark)
    return picked


def learnt_option(picker: Picker, decision: Decision, options: list[int]) -> int:
    if decision.part_depths:
        return _by_parts(picker, decision, cast(list[list[int]], options))
    at = _pick(picker, 0, options, positions(len(options)), decision.wordings[0], decision.optional)
    return len(options) if at == NO_MORE else at


def _by_parts(picker: Picker, decision: Decision, options: list[list[int]]) -> int:
    left = positions(len(options))
    for part, wording in enumerate(decision.wordings):
        for earlier in range(part):
            key = mixed(mixed(picker.key, _PICKED), earlier)
            note_value(key, options[left[0]][earlier], decision.wordings[earlier], picker.seat)
        values = _distinct([options[at][part] for at in left])
        at = _pick(picker, part, values, positions(len(values)), wording, decision.optional and part == 0)
        if at == NO_MORE:
            return len(options)
        left = [each for each in left if same(options[each][part], values[at])]
    return left[0]


def _distinct(values: list[int]) -> list[int]:
    found: list[int] = room_for(len(values))
    for value in values:
        recent = max(len(found) - MOST_OPTIONS, 0)
        if not any(same(found[at], value) for at in reversed(range(recent, len(found)))):
            found.append(value)
    return found


def learnt_several(
    picker: Picker, decision: Decision, options: list[int], fewest: int, most: int
) -> list[int]:
    is_taken, wording = [0] * len(options), decision.wordings[0]
    for taken in range(most):
        mark = heap.top
        for at, option in enumerate(options):
            if is_taken[at]:
                note_value(mixed(picker.key, _PICKED), option, wording, picker.seat)
        add(mixed(picker.key, _LEFT), float(most - taken))
        left = [at for at in range(len(options)) if not is_taken[at]]
        at = _pick(picker, 0, options, left, wording, taken >= fewest)
        release(mark)
        if at == NO_MORE:
            break
        is_taken[at] = 1
    return [at for at in range(len(options)) if is_taken[at]]


def learnt_layout(picker: Picker, puzzle: Puzzle, cards: list[int]) -> list[int]:
    """First how full each row is to be, and then a card for each slot in turn."""
    count(mixed(picker.key, _SHAPE), 1.0)
    picker.begin(len(puzzle.counts))
    for at in spread_over(len(puzzle.counts)):
        for number, size in enumerate(puzzle.counts[at]):
            add(mixed(mixed(picker.key, _SHAPE), number), float(size))
        picker.offer(at)
    counts, layout, is_placed = puzzle.counts[picker.pick()], puzzle.blank.copy(), [0] * len(cards)
    for number, row in enumerate(puzzle.rows):
        for slot in range(counts[number]):
            mark = heap.top
            left = [card for card in range(1, len(cards)) if not is_placed[card] and row.allowed[card][slot]]
            if left:
                _note_layout(picker, puzzle, layout, cards, row.start + slot)
                add(mixed(picker.key, _LEFT), float(counts[number] - slot))
                card = layout[row.start + slot] = _pick(picker, number, cards, left, CARD, False)
                is_placed[card] = 1
            release(mark)
    return layout


def _note_layout(picker: Picker, puzzle: Puzzle, layout: list[int], cards: list[int], spot: int) -> None:
    count(mixed(mixed(picker.key, _SLOT), spot), 1.0)
    if spot and layout[spot - 1] > 0:
        note_value(mixed(picker.key, _PICKED), cards[layout[spot - 1]], CARD, picker.seat)
    for number, row in enumerate(puzzle.rows):
        for at in range(row.start, row.start + row.size):
            if layout[at] > 0:
                note_value(mixed(mixed(picker.key, _PICKED), number), cards[layout[at]], CARD, picker.seat)


def hear_answer(decision: Decision, seat: int, options: list[int], answer: list[int]) -> None:
    """A seat knows its own answers. The others hear them where answers are the news."""
    recalls[seat].decisions += 1
    if decision.arranges:
        return
    mark, taken = heap.top, [options[at] if at < len(options) else NONE for at in answer]
    values, wordings = (
        room_for(1 + len(decision.wordings) + len(taken)),
        room_for(1 + len(decision.wordings) + len(taken)),
    )
    values.append(seat)
    wordings.append(SEAT)
    for option in taken:
        for part in range(len(decision.wordings) if option != NONE else 1):
            values.append(
                cast(list[int], option)[part] if decision.part_depths and option != NONE else option
            )
            wordings.append(decision.wordings[part])
    hear(decision.key, values, wordings, EVERYONE if decision.is_announced else 1 << seat)
    release(mark)
