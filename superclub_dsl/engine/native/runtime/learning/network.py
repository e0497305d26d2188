"""The network, forward and backward.

The inputs' rows are summed and normalised, and pass two rectified layers. An option's score is the sum of
its own rows times what comes out, and the seat's expected payoff is one more such row.
"""

from typing import cast

from superclub_dsl.base import inline
from superclub_dsl.engine.native.runtime.learning.school import taped
from superclub_dsl.engine.native.runtime.learning.terms import add_term, amount_in, notes, row_in
from superclub_dsl.engine.native.runtime.machine import (
    read_floats,
    read_single,
    size_of,
    spread,
    square_root,
    supplied,
    total_of,
    write_floats,
    write_single,
    write_word,
)
from superclub_dsl.engine.native.runtime.memory import WORD, address_of, set_length
from superclub_dsl.engine.native.runtime.rows import (
    BIAS,
    FLOATS_BYTES,
    GRADIENT,
    MOST_ROWS,
    OWN,
    PARTS,
    PAYOFF,
    ROW_SIZE,
    SINGLE,
    WIDTH,
    WeightRow,
    row_at,
    weights,
)

_GAIN = 0.25  # of every output
_FORGETTING = 0.02  # of a row's squared gradients, in each batch that changes it
_TINY = 1e-12

changed = supplied(list[WeightRow], "changed rows")  # those that have a gradient


class ViewPart:
    """Some inputs, which many picks may share."""

    earlier: "ViewPart | None"
    mark: int  # of what it was made from
    noted: int  # and of what was noted
    terms: list[int]
    total: int  # of their rows
    slow_total: int
    gradient: int  # of that total


class Layers:
    """One pass through the network. Each layer is the address of its numbers."""

    table: int
    normal: int
    shrinking: float  # what the sum was multiplied by
    active: list[int]  # the first layer, as terms for the second
    second: int
    out: int


def summed(terms: list[int], table: int) -> int:
    total = zeros()
    _add_rows(total, terms, table)
    return total


def forward(view: list[ViewPart], piece: list[int], table: int, is_slow: bool) -> Layers:
    layers = cast(Layers, taped(0, size_of(Layers) // WORD))
    normal, second, out = zeros(), zeros(), zeros()
    layers.table, layers.normal, layers.second, layers.out = table, normal, second, out
    for each in view:
        add_to(normal, each.slow_total if is_slow else each.total, 1.0)
    _add_rows(normal, piece, table)
    _centre(normal)
    layers.shrinking = 1 / square_root(_dot(normal, normal) / WIDTH + 1e-6)
    _scale(normal, layers.shrinking)
    active, length = taped(2 * WIDTH + 2, 2 * WIDTH + 2), 0
    for unit in range(WIDTH):  # with no branch, which would be guessed wrong half the time
        amount = read_single(normal + unit * SINGLE)
        active[length], active[length + 1] = cast(int, row_at(unit)), cast(int, amount)
        length += 2 * int(amount > 0)
    set_length(active, length)
    layers.active = active
    add_term(active, row_at(BIAS), 1.0)
    _add_rows(second, active, table)
    for part in range(PARTS):
        at = part * FLOATS_BYTES
        first, later = read_floats(normal + at), read_floats(second + at)
        write_floats(out + at, (first & (first > spread(0))) + (later & (later > spread(0))))
    notes.work += 2 * WIDTH
    notes.stamp += 1
    return layers


def score(layers: Layers, option: list[int]) -> float:
    """Options share most of their rows, so each is multiplied once."""
    total = 0.0
    for at in range(len(option) // 2):
        row = row_in(option, at)
        if row.stamp != notes.stamp:
            row.stamp, row.amount = notes.stamp, _dot(weights(row, layers.table), layers.out)
        total += row.amount * amount_in(option, at)
    return _GAIN * total


def expected_payoff(layers: Layers) -> float:
    return _GAIN * _dot(weights(row_at(PAYOFF), layers.table), layers.out)


def backward(layers: Layers, view: list[ViewPart], piece: list[int], outputs: list[int]) -> None:
    """`outputs` has each row that gave a score or the payoff, with how much more of it is wanted."""
    out, second, first = zeros(), zeros(), zeros()
    _add_rows(out, outputs, OWN)
    add_gradients(outputs, layers.out)
    for part in range(PARTS):
        at = part * FLOATS_BYTES
        write_floats(second + at, read_floats(out + at) & (read_floats(layers.second + at) > spread(0)))
    add_gradients(layers.active, second)
    for at in range(len(layers.active) // 2 - 1):
        row = cast(WeightRow, layers.active[2 * at])
        unit = (cast(int, row) - cast(int, row_at(0))) // ROW_SIZE * SINGLE
        write_single(first + unit, read_single(out + unit) + _dot(weights(row, OWN), second))
    _centre(first)
    add_to(first, layers.normal, -_dot(first, layers.normal) / WIDTH)
    _scale(first, layers.shrinking)
    for each in view:
        add_to(each.gradient, first, 1.0)
    add_gradients(piece, first)


def clear_changes() -> None:
    write_word(cast(int, changed), MOST_ROWS << 32)


def learn(rate: float) -> None:
    """RMSprop with one square for a whole row, and only for the rows that the batch used."""
    for row in changed:
        gradient = weights(row, GRADIENT)
        row.uses += 1
        row.square += max(1 / row.uses, _FORGETTING) * (_dot(gradient, gradient) / WIDTH - row.square)
        add_to(weights(row, OWN), gradient, rate / square_root(row.square + _TINY))
        clear(gradient)
        row.shares = 0
    notes.work += 4 * len(changed)
    clear_changes()


def zeros() -> int:
    made = address_of(taped(0, WIDTH * SINGLE // WORD), 0)
    clear(made)
    return made


@inline
def clear(target: int) -> None:
    for part in range(PARTS):
        write_floats(target + part * FLOATS_BYTES, spread(0))


@inline
def add_to(target: int, source: int, times: float) -> None:
    for part in range(PARTS):
        to, of = target + part * FLOATS_BYTES, source + part * FLOATS_BYTES
        write_floats(to, read_floats(to) + read_floats(of) * spread(times))


@inline
def _scale(target: int, times: float) -> None:
    for part in range(PARTS):
        at = target + part * FLOATS_BYTES
        write_floats(at, read_floats(at) * spread(times))


@inline
def _dot(first: int, second: int) -> float:
    total = spread(0)
    for part in range(PARTS):
        left, right = first + part * FLOATS_BYTES, second + part * FLOATS_BYTES
        total += read_floats(left) * read_floats(right)
    return total_of(total)


def _centre(target: int) -> None:
    mean = 0.0
    for part in range(PARTS):
        mean += total_of(read_floats(target + part * FLOATS_BYTES)) / WIDTH
    for part in range(PARTS):
        at = target + part * FLOATS_BYTES
        write_floats(at, read_floats(at) - spread(mean))


def _add_rows(target: int, terms: list[int], table: int) -> None:
    for part in range(PARTS):
        offset = part * FLOATS_BYTES
        total = read_floats(target + offset)
        for at in range(len(terms) // 2):
            source, times = weights(row_in(terms, at), table + offset), amount_in(terms, at)
            total += read_floats(source) * spread(times)
        write_floats(target + offset, total)


def add_gradients(terms: list[int], source: int) -> None:
    for at in range(len(terms) // 2):
        row = row_in(terms, at)
        if not row.shares:
            row.shares = 1
            changed.append(row)
    for part in range(PARTS):
        offset = part * FLOATS_BYTES
        more = read_floats(source + offset)
        for at in range(len(terms) // 2):
            target, times = (
                weights(row_in(terms, at), GRADIENT + offset),
                amount_in(terms, at),
            )
            write_floats(target, read_floats(target) + more * spread(times))
