"""The network's weights: one row for each key that has been met. A trained bot is a copy of these bytes."""

from typing import cast

from superclub_dsl.base import inline, seldom
from superclub_dsl.engine.native.runtime.machine import (
    copy_bytes,
    read_half,
    spread,
    supplied,
    write_floats,
    write_half,
    write_single,
    write_word,
)
from superclub_dsl.engine.native.runtime.memory import WORD
from superclub_dsl.engine.native.runtime.mind import mixed

WIDTH = 64  # weights in a row
SINGLE = 4
FLOATS_BYTES = 32 * SINGLE
PARTS = WIDTH * SINGLE // FLOATS_BYTES
WEIGHTS = 10 * WORD  # where they begin in a row
ROW_SIZE = WEIGHTS + WIDTH * SINGLE
MOST_ROWS = 24_000
SLOTS = 1 << 16

# Five tables lie one after another, so each of these leads from a row to its twin.
TABLE_SIZE = (MOST_ROWS + 1) * ROW_SIZE
OWN, SLOW, GRADIENT, INBOX, RIVAL = 0, TABLE_SIZE, 2 * TABLE_SIZE, 3 * TABLE_SIZE, 4 * TABLE_SIZE

# The first rows are the second layer's, its bias, and the expected payoff's.
BIAS, PAYOFF, FIXED_ROWS = WIDTH, WIDTH + 1, WIDTH + 2
_FIRST_WEIGHT, _FIRST_LAYER_WEIGHT = 0.05, 0.2


class Brain:
    """It lies just before the rows."""

    rows: int
    counts_sorts: bool  # there are few enough sorts of card to learn about each in each zone
    usual_payoff: float
    payoff_spread: float
    surprise: float  # the mean square of an advantage
    usual_gain: float  # the mean square of a change in prospects, but for the largest
    usual_decisions: float  # of one seat in one game


class WeightRow:
    """Its weights follow. A key is odd for a number, and even for a count."""

    key: int
    centre: float  # a number's usual value
    step: float  # what counts as one; 0 if it never varied
    square: float  # of its recent gradients
    uses: int  # batches that have changed it
    # These are 0 in a trained bot.
    stamp: int
    amount: float
    shares: int


LEARNS = supplied(int, "learns")
BRAIN = supplied(int, "brain")
brain = supplied(Brain, "brain")
ROW_SLOTS = supplied(int, "row slots")  # half a word each: the low half of a row's address, or 0


@inline
def row_at(number: int) -> WeightRow:
    return cast(WeightRow, BRAIN + (number + 1) * ROW_SIZE)


@inline
def weights(row: WeightRow, table: int) -> int:
    return cast(int, row) + table + WEIGHTS


@inline
def _slot_for(key: int) -> int:
    at = key >> 1 & SLOTS * SINGLE - SINGLE
    while read_half(ROW_SLOTS + at) and cast(WeightRow, read_half(ROW_SLOTS + at)).key != key:
        at = at + SINGLE & SLOTS * SINGLE - SINGLE
    return ROW_SLOTS + at


@inline
def found_row(key: int) -> WeightRow | None:
    return cast(WeightRow | None, read_half(_slot_for(key)))


@inline
def has_learnt(key: int) -> bool:
    row = found_row(key & -2) if LEARNS else None
    return row is not None and row.uses > 0


@seldom
def new_row(key: int) -> WeightRow | None:
    """Its first weights come from its key, so all who meet it start alike."""
    if brain.rows == MOST_ROWS:
        return None
    row, size = row_at(brain.rows), _FIRST_LAYER_WEIGHT if brain.rows < WIDTH else _FIRST_WEIGHT
    brain.rows += 1
    _blank(cast(int, row))
    row.key = key
    for at in range(WIDTH):
        drawn = mixed(mixed(key, at), 1) & 0xFFFF
        write_single(weights(row, OWN) + at * SINGLE, size * (drawn / 0x8000 - 1))
    copy_bytes(cast(int, row) + SLOW, cast(int, row), ROW_SIZE)
    _blank(cast(int, row) + GRADIENT)
    _blank(cast(int, row) + RIVAL)
    write_half(_slot_for(key), cast(int, row))
    return row


def _blank(start: int) -> None:
    for at in range(ROW_SIZE // WORD):
        write_word(start + at * WORD, 0)


def index_rows() -> None:
    """After the host has written a bot, which may have no rows yet."""
    for at in range(SLOTS * SINGLE // FLOATS_BYTES):
        write_floats(ROW_SLOTS + at * FLOATS_BYTES, spread(0))
    for number in range(brain.rows):
        write_half(_slot_for(row_at(number).key), cast(int, row_at(number)))
    for number in range(brain.rows, FIXED_ROWS):
        new_row(2 * number)


def tidy_rows() -> None:
    """Before the host reads one."""
    for number in range(brain.rows):
        row = row_at(number)
        row.stamp, row.amount, row.shares = 0, 0.0, 0
