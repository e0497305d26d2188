"""Decimals exact to four places, held as whole numbers of ten-thousandths."""

import re
from itertools import accumulate

from superclub_dsl.base import limits
from superclub_dsl.base.faults import Fault

ONE = 10_000
HALF = ONE // 2
LARGEST = limits.NUMBER * ONE
LARGEST_PART_SUM = 100 * LARGEST  # on the way through a list

_DECIMAL = re.compile(r"([+-]?)([0-9]*)(?:\.([0-9]*))?")


def bounded(number: int) -> int:
    if -LARGEST <= number <= LARGEST:
        return number
    raise _too_large()


def _too_large() -> Fault:
    return Fault("limit", f"this number is past the limit of {limits.NUMBER:,} (10^12)")


def total(items: list[int]) -> int:
    if len(items) > LARGEST_PART_SUM // LARGEST and max(map(abs, accumulate(items))) > LARGEST_PART_SUM:
        raise _too_large()
    return bounded(sum(items))


def rounded(numerator: int, denominator: int) -> int:
    """The nearest whole quotient, halves away from zero. The denominator is positive."""
    size = (2 * abs(numerator) + denominator) // (2 * denominator)
    return bounded(size if numerator >= 0 else -size)


def multiply(left: int, right: int) -> int:
    product = left * right
    product = (product + HALF) // ONE if product >= 0 else -((HALF - product) // ONE)
    return product if -LARGEST <= product <= LARGEST else bounded(product)


def scale(number: int, factors: list[int]) -> int:
    """Multiply by every factor, rounding once."""
    for factor in factors:
        number *= factor
    return rounded(number, ONE ** len(factors))


def divide(left: int, right: int) -> int:
    if right == 0:
        raise Fault("division-by-zero", "this divides by zero")
    return rounded(left * ONE if right > 0 else -left * ONE, abs(right))


def remainder(left: int, right: int) -> int:
    if right == 0:
        raise Fault("division-by-zero", "this divides by zero")
    return left % right


def whole(number: int, role: str) -> int:
    """The number as a plain count, for a `role` such as "an index" that takes no fractions."""
    if number % ONE:
        raise Fault("fraction", f"{role} must be a whole number, but this is {to_text(number)}")
    return number // ONE


def from_text(text: str) -> int:
    """Read plain decimal notation, such as `-2.5`."""
    match = _DECIMAL.fullmatch(text)
    if match is None or not (match[2] or match[3]):
        raise Fault("bad-number", f"`{text}` is not a number")
    units, places = match[2].lstrip("0"), (match[3] or "").rstrip("0")
    if len(places) > 4:
        raise Fault("bad-number", f"`{text}` has more than four decimal places", "round it to four places")
    if len(units) > len(str(limits.NUMBER)):
        raise _too_large()
    size = int(units or "0") * ONE + int(places.ljust(4, "0"))
    return bounded(-size if match[1] == "-" else size)


def to_text(number: int) -> str:
    units, places = divmod(abs(number), ONE)
    return f"{'-' if number < 0 else ''}{units}.{places:04}".rstrip("0").rstrip(".")


def to_plain(number: int) -> int | float:
    """The number as Python and JSON write it."""
    return number / ONE if number % ONE else number // ONE
