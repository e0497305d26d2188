"""Which of the real game's dice and choices each local and private field came from, and who has been told.

A frame has a slot here for each of its words. They are written only while the real game is being recorded.
A *source* is a local's offset in its frame, or below 0, a private field of every seat.
"""

from typing import cast

from superclub_dsl.engine.native.runtime.machine import read_word, size_of, supplied, write_word
from superclub_dsl.engine.native.runtime.memory import WORD
from superclub_dsl.engine.native.runtime.mind import mind
from superclub_dsl.engine.native.runtime.position import FRAMES, SEATS, game
from superclub_dsl.engine.native.runtime.thought.record import (
    MARKING,
    RECORD_START,
    Trace,
    add_event,
    blank,
    record,
    was_seen_since,
)

PRIVATE_BYTES = supplied(int, "private bytes")
EVERYONE = -1
_IN_HAND, _ON_A_CARD = 1, 2


def local_slot(frame: int, offset: int) -> int:
    return RECORD_START + PRIVATE_BYTES + frame - FRAMES + offset


def field_slot(source: int, seat: int) -> int:
    return RECORD_START + ((-source - 1) * SEATS + seat - 1) * WORD


def held_in(slot: int) -> Trace | None:
    return cast(Trace | None, read_word(slot))


def hold(slot: int, trace: Trace | None) -> None:
    record.slots_end = max(record.slots_end, slot + WORD)
    write_word(slot, cast(int, trace))


def _new(first: Trace | None, second: Trace | None) -> Trace:
    trace = cast(Trace, blank(size_of(Trace)))
    trace.first, trace.second, trace.older = first, second, record.newest
    record.newest = trace
    return trace


def mixed_with(trace: Trace | None, more: Trace | None) -> Trace | None:
    """To be told the outcome is not to be told what went into it."""
    return trace if more is None or record.is_full else _new(trace, more)


def gathered(frame: int, sources: list[int]) -> Trace | None:
    found: Trace | None = None
    for source in sources:
        if source >= 0:
            found = mixed_with(found, held_in(local_slot(frame, source)))
        for seat in range(1, SEATS + 1 if source < 0 else 0):
            found = mixed_with(found, held_in(field_slot(source, seat)))
    return found


def expect(slot: int, is_strict: bool, is_veiled: bool, knowers: int) -> None:
    """The next event goes into this local."""
    trace = record.awaited = _new(None, None)
    trace.is_strict, trace.is_veiled, trace.told = is_strict, is_veiled, knowers
    hold(slot, trace)


def enter(frame: int, size: int, result_slot: int) -> None:
    """The frame's first slot says where its result goes, as a negative number, which no trace is."""
    for at in range(size // WORD):
        hold(local_slot(frame, at * WORD), None)
    write_word(local_slot(frame, 0), -result_slot)


def give_back(frame: int, trace: Trace | None) -> None:
    slot = -read_word(local_slot(frame, 0))
    if slot > 0:
        hold(slot, trace)


def bits_of(seats: list[int] | None) -> int:
    if seats is None:
        return EVERYONE
    bits = 0
    for seat in range(1, SEATS + 1):
        bits |= int(seat in seats) << seat
    return bits


def _hearers(seats: int) -> int:
    return seats if game.secrecy is None else seats & 1 << game.secrecy.seat


def tell(trace: Trace | None, seats: int) -> None:
    if trace is not None:
        trace.told |= _hearers(seats)


def touch(trace: Trace | None, seats: int) -> None:
    """Those seats notice something that came of it."""
    if trace is not None:
        trace.touched |= _hearers(seats)


def stow(source: int, owner: int, value: Trace | None, cause: Trace | None) -> None:
    """`cause` settled whose field it was, or that it was written at all, so every seat's rests on it."""
    own = mixed_with(value, cause)
    for seat in range(1, SEATS + 1):
        slot = field_slot(source, seat)
        hold(slot, own if seat == owner else mixed_with(held_in(slot), cause))
    if value is not None:
        value.told |= 1 << owner


def mark(trace: Trace | None, card: int) -> None:
    if trace is not None and not record.is_full:
        add_event(MARKING, 0, card).trace = trace


def find_hidden_events() -> None:
    """Those that still matter by way of a local, a private field or an unseen card, untold all the way.

    The rest are kept as they were: they have had their effect, and the seat has seen it.
    """
    seat = 1 << mind.seat
    for at in range((min(record.slots_end, local_slot(game.frame_top, 0)) - RECORD_START) // WORD):
        slot = RECORD_START + at * WORD
        if read_word(slot) > 0:
            cast(Trace, held_in(slot)).reached |= _IN_HAND
    event = record.last
    while event is not None:
        marked = event.trace
        if marked is not None and was_seen_since(event.value, event):
            marked.told |= seat
        elif marked is not None:
            marked.reached |= _ON_A_CARD
        event = event.earlier
    trace = record.newest
    while trace is not None:
        trace.touched |= trace.told
        reached, trace.reached = 0 if trace.told & seat else trace.reached, 0
        _pass_on(trace.first, reached, trace.touched)
        _pass_on(trace.second, reached, trace.touched)
        if trace.event is not None:
            is_kept_back = trace.is_strict or not trace.touched & seat
            trace.event.is_hidden = reached & _ON_A_CARD != 0 or (reached != 0 and is_kept_back)
            trace.event.is_hidden |= trace.is_veiled and not trace.touched & seat
        trace = trace.older


def _pass_on(trace: Trace | None, reached: int, touched: int) -> None:
    if trace is not None:
        trace.reached |= reached
        trace.touched |= touched
