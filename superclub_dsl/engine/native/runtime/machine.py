"""What the subset gets from the machine itself. The translator knows each of these by name.

Those that leave memory alone work in Python too.
"""

from typing import Any, NamedTuple, TypeVar, cast

from superclub_dsl.base import inline, wrapped

_Held = TypeVar("_Held")
_ALL_BITS = (1 << 64) - 1
LOW_HALF = (1 << 32) - 1


class RuleBroken(Exception):
    """The game has failed, as it will on the stepper."""


class Stopped(Exception):
    """The module can't go on, though no rule of the game is to blame."""


class Supplied(NamedTuple):
    type: Any
    name: str


def supplied(of: type[_Held], name: str) -> _Held:
    """A number, or a list or record at a fixed address, that each module settles for itself."""
    return cast(_Held, Supplied(of, name))


def size_of(record: type) -> int:
    raise NotImplementedError


def read_word(address: int) -> int:
    raise NotImplementedError


def read_half(address: int) -> int:
    raise NotImplementedError


def write_word(address: int, value: int) -> None:
    raise NotImplementedError


def write_half(address: int, value: int) -> None:
    raise NotImplementedError


def write_byte(address: int, value: int) -> None:
    raise NotImplementedError


def copy_bytes(target: int, source: int, size: int) -> None:
    raise NotImplementedError


def grow_memory(pages: int) -> int:
    """How many pages there were, or -1 if there can be no more."""
    raise NotImplementedError


def quotient(dividend: int, divisor: int) -> int:
    """Quicker than `//`, for numbers that aren't negative."""
    return wrapped((dividend & _ALL_BITS) // (divisor & _ALL_BITS))


def truncating_quotient(dividend: int, divisor: int) -> int:
    return abs(dividend) // abs(divisor) * (1 if (dividend < 0) == (divisor < 0) else -1)


def truncating_remainder(dividend: int, divisor: int) -> int:
    return dividend - divisor * truncating_quotient(dividend, divisor)


def is_below(number: int, limit: int) -> bool:
    """`0 <= number < limit`, in one comparison."""
    return number & _ALL_BITS < limit & _ALL_BITS


def rotate_half(number: int, bits: int) -> int:
    """The low 32 bits, rotated to the right."""
    return (number & LOW_HALF) * (LOW_HALF + 2) >> bits % 32 & LOW_HALF


class Floats:
    """32 singles, worked on together. They live only in locals, and are never passed or returned."""

    def __add__(self, other: "Floats") -> "Floats":
        raise NotImplementedError

    # `>` gives a mask, for `&`.
    __sub__ = __mul__ = __gt__ = __and__ = __add__


def read_floats(address: int) -> Floats:
    raise NotImplementedError


def write_floats(address: int, values: Floats) -> None:
    raise NotImplementedError


def spread(value: float) -> Floats:
    raise NotImplementedError


def total_of(values: Floats) -> float:
    raise NotImplementedError


def read_single(address: int) -> float:
    raise NotImplementedError


def write_single(address: int, value: float) -> None:
    raise NotImplementedError


def square_root(value: float) -> float:
    raise NotImplementedError


@inline
def floor_divide(dividend: int, divisor: int) -> int:
    """What `//` is translated to."""
    result = truncating_quotient(dividend, divisor)
    left = dividend - result * divisor
    return result - (int(left != 0) & int(left ^ divisor < 0))


@inline
def modulo(dividend: int, divisor: int) -> int:
    """What `%` is translated to."""
    left = truncating_remainder(dividend, divisor)
    return left + divisor if left != 0 and left ^ divisor < 0 else left
