"""Code in the subset means what it means in Python."""

import random

import pytest

from superclub_dsl.base import numbers
from superclub_dsl.base.faults import Fault
from superclub_dsl.base.subset import room_for
from superclub_dsl.engine.native.hosts import Trapped
from superclub_dsl.engine.native.listing import listing
from superclub_dsl.engine.native.runtime import machine
from superclub_dsl.engine.native.runtime import numbers as native_numbers
from superclub_dsl.engine.native.translator.types import OutsideSubset
from tests.engine.native.translating import build, translated


def arithmetic(a: int, b: int) -> int:
    return (
        a // (b or 3) * 7
        + a % (b or -5)
        - (a // 4 + a % 8 + (a >> 1 ^ b << 2))
        + abs(a) * min(a, b)
        - max(a, -b)
    )


def logic(a: int, b: int) -> int:
    return int(-3 < a <= b != 4) + 2 * int(not a) + 4 * (a and b) + 8 * (a if a > 2 or b < -1 else b)


def loops(a: int, b: int) -> int:
    total = 0
    for at in reversed(range(a, b)):
        if at % 3 == 0:
            continue
        while total > 50:
            total -= 17
            if total % 2:
                break
        total += at * at
    return total


def lists(a: int, b: int) -> int:
    squares = [at * at for at in range(a) if at != b]
    kept: list[int] = room_for(len(squares) + 1)
    for at, square in enumerate(squares.copy()):
        kept.append(square + at)
    kept.append(b)
    kept[0], kept[len(kept) - 1] = kept[len(kept) - 1], kept[0]
    grid = [[a] * 2, [b, a, 1]]
    return (
        sum(each for each in kept)
        + 100 * int(b in squares)
        + grid[1][2]
        + int(any(each > 9 for each in kept))
        + kept.pop()
    )


class Pair:
    left: int
    rest: "Pair | None"

    def __init__(self, left: int, rest: "Pair | None") -> None:
        self.left, self.rest = left, rest

    def total(self) -> int:
        return self.left + (0 if self.rest is None else 2 * self.rest.total())


def records(a: int, b: int) -> int:
    pair = Pair(a, Pair(b, None))
    pair.left += 1
    return pair.total()


def halved(value: float) -> float:
    return value / 2


def reals(a: int, b: int) -> int:
    parts = [halved(float(a)), -0.3 * b]
    total = min(parts[0], parts[1]) - max(abs(parts[1]), 1.5) + a / 7
    total *= -total if parts[0] >= b else 1.25
    return int(total * 1e9) + int(not total < 2)


@pytest.mark.parametrize("routine", [arithmetic, logic, loops, lists, records, reals])
def test_a_function_gives_what_it_gives_in_python(routine):
    call, pairs = translated(routine), [(a, b) for a in range(-9, 10) for b in range(-9, 10)]
    assert [call(*each) for each in pairs] == [routine(*each) for each in pairs]


def positive_squares(a: int, b: int) -> int:
    for at in range(32):
        machine.write_single(1024 + 4 * at, float(at - a))
    values = machine.read_floats(1024)
    values *= values & (values > machine.spread(0))
    machine.write_floats(2048, values + machine.spread(b) - machine.spread(0.5))
    return int(machine.total_of(machine.read_floats(2048)) + machine.square_root(a * a))


def test_floats_are_worked_on_together():
    expected = sum(max(at - 5, 0) ** 2 + 2.5 for at in range(32)) + 5
    assert translated(positive_squares)(5, 3) == expected


def scaled_twice(a: int, b: int) -> int:
    return native_numbers.scale(a, [b, 15_000, b])


@pytest.mark.parametrize(
    ("ours", "definition"),
    [
        (native_numbers.multiply, numbers.multiply),
        (native_numbers.divide, numbers.divide),
        (native_numbers.remainder, numbers.remainder),
        (scaled_twice, lambda a, b: numbers.scale(a, [b, 15_000, b])),
    ],
)
def test_wide_arithmetic_rounds_and_overflows_as_it_is_defined(ours, definition):
    call, chance = translated(ours), random.Random(1)

    def outcome(work, *arguments):
        try:
            return work(*arguments)
        except (Fault, Trapped):
            return "fails"

    for _ in range(1_500):
        a, b = (
            chance.choice([-1, 1]) * chance.choice([10**size, chance.randrange(10**size + 1)])
            for size in chance.choices(range(17), k=2)
        )
        assert outcome(call, a, b) == outcome(definition, a, b), (a, b)


def uses_a_dict(a: int, b: int) -> int:
    return {a: b}[a]


def mixes_floats(a: int, b: int) -> int:
    return a / b


def uses_a_slice(a: int, b: int) -> int:
    return len([a, b][1:])


@pytest.mark.parametrize("routine", [uses_a_dict, mixes_floats, uses_a_slice])
def test_code_outside_the_subset_is_refused_with_its_line(routine):
    with pytest.raises(OutsideSubset, match=rf"test_translator.py:{routine.__code__.co_firstlineno + 1}: `"):
        build(routine)


def test_a_listing_keeps_the_names():
    assert "total$" in listing(build(loops))
