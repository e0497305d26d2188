"""From counts and numbers, by key, to terms: a list of rows, each followed by how much of it to take."""

from typing import cast

from superclub_dsl.base import inline, wrapped
from superclub_dsl.engine.native.runtime.learning.school import PLAYING, SURVEYING, school, taped
from superclub_dsl.engine.native.runtime.machine import read_word, square_root, supplied, write_word
from superclub_dsl.engine.native.runtime.memory import address_of
from superclub_dsl.engine.native.runtime.mind import mixed
from superclub_dsl.engine.native.runtime.rows import (
    GRADIENT,
    MOST_ROWS,
    WeightRow,
    brain,
    found_row,
    new_row,
    row_at,
)

_EVEN_STEPS = 8.0  # either side of the centre. Past them the steps grow longer.
_MOST_STEPS = 24.0
_LARGEST = 4.0
_SEVERAL = 3.0  # a count that is usually more hardly shows one less, so its last few are told apart


class Notes:
    stamp: int
    mark: int  # equal where the same was noted, known to the bot or not
    work: int


class Sample:
    """What a survey has seen of one key. It lies where the row's gradient will."""

    times: int
    total: float
    squares: float
    has_fractions: bool


notes = supplied(Notes, "notes")
noted = supplied(list[WeightRow], "noted rows")


def clear_notes() -> None:
    write_word(cast(int, noted), MOST_ROWS << 32)
    notes.stamp += 1
    notes.mark = 0


@inline
def count(key: int, times: float) -> None:
    _note(key & -2, times)


@inline
def add(key: int, amount: float) -> None:
    """To a number. What is added under one key is summed."""
    _note(key | 1, amount)


@inline
def _row_for(key: int) -> WeightRow | None:
    row = found_row(key)
    return new_row(key) if row is None and school.mode != PLAYING else row


def _note(key: int, amount: float) -> None:
    notes.mark = wrapped(notes.mark + mixed(key, cast(int, amount) >> 20))
    notes.work += 1
    row = _row_for(key)
    if row is None:
        return
    if row.stamp == notes.stamp:
        row.amount += amount
    else:
        row.stamp, row.amount = notes.stamp, amount
        noted.append(row)


def take_terms() -> list[int]:
    """Of all that has been noted since the last."""
    terms = taped(0, 6 * len(noted))
    for row in noted:
        if school.mode == SURVEYING:
            _sample(cast(Sample, cast(int, row) + GRADIENT), row.amount)
        elif row.key & 1:
            _add_number(terms, row)
        else:
            add_term(terms, row, min(row.amount / max(row.step, 1), _LARGEST))
            if row.step > _SEVERAL and row.amount <= _EVEN_STEPS:
                add_term(terms, _row_for(mixed(row.key, int(row.amount)) & -2), 1.0)
    school.top = address_of(terms, len(terms))
    notes.work += len(terms)
    clear_notes()
    return terms


@inline
def add_term(terms: list[int], row: WeightRow | None, amount: float) -> None:
    if row is not None and amount != 0:
        terms.append(cast(int, row))
        terms.append(cast(int, amount))


@inline
def row_in(terms: list[int], term: int) -> WeightRow:
    return cast(WeightRow, read_word(address_of(terms, 2 * term)))


@inline
def amount_in(terms: list[int], term: int) -> float:
    return cast(float, read_word(address_of(terms, 2 * term + 1)))


@inline
def _add_number(terms: list[int], row: WeightRow) -> None:
    """Both as a size, and spread over its two nearest steps."""
    steps = (row.amount - row.centre) / (row.step if row.step > 0 else 1.0)
    if steps == 0 and row.step == 0:
        return
    if abs(steps) > _EVEN_STEPS:
        far = min(_EVEN_STEPS - 2 + 2 * square_root(abs(steps) - _EVEN_STEPS + 1), _MOST_STEPS)
        steps = far if steps > 0 else -far
    add_term(terms, row, max(-_LARGEST, min(steps / 2, _LARGEST)))
    below = int(steps + _MOST_STEPS)
    past = steps + _MOST_STEPS - below
    add_term(terms, _row_for(mixed(row.key, below) & -2), 1 - past)
    if past > 0:
        add_term(terms, _row_for(mixed(row.key, below + 1) & -2), past)


def _sample(sample: Sample, amount: float) -> None:
    sample.times += 1
    sample.total += amount
    sample.squares += amount * amount
    sample.has_fractions |= amount != int(amount)


def set_scales() -> None:
    """From a survey, for the rows that have learnt nothing yet."""
    for number in range(brain.rows):
        row = row_at(number)
        sample = cast(Sample, cast(int, row) + GRADIENT)
        if sample.times and not row.uses:
            mean = sample.total / sample.times
            deviation = square_root(max(sample.squares / sample.times - mean * mean, 0))
            if not row.key & 1:
                row.step = mean
            elif sample.has_fractions:
                row.centre, row.step = mean, deviation / 2 if deviation > 1e-6 * abs(mean) else 0.0
            else:
                row.centre = _nearest(mean)
                row.step = max(_nearest(deviation / 2), 1) if deviation > 0 else 0.0
        sample.times, sample.total, sample.squares, sample.has_fractions = 0, 0.0, 0.0, False


def _nearest(number: float) -> float:
    return float(int(number + (0.5 if number > 0 else -0.5)))
