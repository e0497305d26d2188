"""The numbers, held to Python's decimal arithmetic."""

from decimal import ROUND_HALF_UP, Decimal, localcontext

import pytest
from hypothesis import given
from hypothesis import strategies as st

from superclub_dsl.base import numbers
from superclub_dsl.base.faults import Fault

NUMBERS = st.integers(-(10**7), 10**7) | st.sampled_from(
    [1, -1, numbers.HALF, -numbers.HALF, 2 * numbers.ONE]
)


def exactly(work, *operands):
    with localcontext(prec=60):
        result = work(*(Decimal(each) / numbers.ONE for each in operands))
        return int((result * numbers.ONE).to_integral_value(ROUND_HALF_UP))


@given(NUMBERS, NUMBERS.filter(bool), NUMBERS)
def test_products_and_quotients_round_half_away_from_zero(a, b, c):
    assert numbers.multiply(a, b) == exactly(lambda a, b: a * b, a, b)
    assert numbers.divide(a, b) == exactly(lambda a, b: a / b, a, b)
    assert numbers.scale(a, [b, c]) == exactly(lambda a, b, c: a * b * c, a, b, c)


@given(st.integers(-numbers.LARGEST, numbers.LARGEST))
def test_text_comes_back(number):
    assert numbers.from_text(numbers.to_text(number)) == number


@pytest.mark.parametrize(("number", "text"), [(0, "0"), (1_000_000, "100"), (-5_000, "-0.5"), (1, "0.0001")])
def test_text_has_no_spare_zeros(number, text):
    assert numbers.to_text(number) == text


@pytest.mark.parametrize(
    ("text", "code"),
    [
        ("", "bad-number"),
        ("-.", "bad-number"),
        ("1e3", "bad-number"),
        ("0.00001", "bad-number"),
        ("1000000000000.0001", "limit"),
        pytest.param("9" * 5000, "limit", id="vast"),
    ],
)
def test_refused(text, code):
    with pytest.raises(Fault) as raised:
        numbers.from_text(text)
    assert raised.value.code == code
