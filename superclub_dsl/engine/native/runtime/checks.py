"""What a checked build has in place of plain arithmetic and fields. Each stops where Python would differ."""

from superclub_dsl.base import inline, wrapped
from superclub_dsl.engine.native.runtime.machine import is_below, read_word, truncating_quotient

UNSET = -0x5EED_0F_0DD_B175  # in a field that `__init__` has yet to assign
_NARROW = 1 << 31


@inline
def add(left: int, right: int) -> int:
    result = wrapped(left + right)
    assert (left ^ result) & (right ^ result) >= 0
    return result


@inline
def subtract(left: int, right: int) -> int:
    result = wrapped(left - right)
    assert (left ^ right) & (left ^ result) >= 0
    return result


@inline
def multiply(left: int, right: int) -> int:
    result = wrapped(left * right)
    if not is_below(wrapped(left + _NARROW | right + _NARROW), 2 * _NARROW):
        assert left == 0 or truncating_quotient(result, left) == right
    return result


@inline
def shift_left(left: int, right: int) -> int:
    result = wrapped(left << right)
    assert result >> right == left
    return result


@inline
def record(address: int) -> int:
    assert address
    return address


@inline
def field(address: int, offset: int) -> int:
    value = read_word(wrapped(record(address) + offset))
    assert value != UNSET
    return value
