from decimal import Decimal

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from superclub_dsl.base import numbers
from superclub_dsl.base.diagnostics import Location, RulesError
from superclub_dsl.files.data import (
    Cell,
    Items,
    Record,
    fold,
    from_plain,
    read_bool,
    read_number,
    split_list,
)

HERE = Location("f", 2, 3)
NUMBERS = {
    "3": ["3", " 3 ", "+3", "003", "3.0", "3,00", "3.", "3.0000000", "\u00a03\u200b", "30e-1", "３"],
    "0.5": ["0.5", "0,5", ".5", ",5", "0,500", "½", "5E-1"],
    "-1": ["-1", "−1", "–1", "- 1", "(1)", "1-"],
    "-1.5": ["-1,5", "−1½"],
    "1000": ["1 000", "1\u202f000", "1'000", "1’000", "1_000", "1e3", "1,00E+03", "1,000.00"],
    "1234.5": ["1.234,5", "1,234.5", "1 234,5"],
    "1234567": ["1,234,567", "1.234.567"],
    "1.234": ["1.234", "1,2340"],
    "0.3": ["0.30000000000000004", "0.29999999999999999"],
    "1000000000000": ["1e12"],
}


@pytest.mark.parametrize(
    ("written", "meant"), [(form, meant) for meant in NUMBERS for form in NUMBERS[meant]]
)
def test_numbers_as_people_write_them(written, meant):
    assert numbers.to_text(read_number(Cell(written, HERE))) == meant


@pytest.mark.parametrize(
    ("written", "code", "words"),
    [
        ("1,234", "ambiguous-number", "could be 1234 or 1.234"),
        ("-12,500", "ambiguous-number", "write `-12500`, or `-12,5000`"),
        ("0.12345", "bad-number", "round it to `0.1235`"),
        ("999999999.00001", "bad-number", "four decimal places"),
        ("1e-9", "bad-number", "four decimal places"),
        ("1e13", "limit", "10^12"),
        ("9" * 300, "limit", "10^12"),
        ("9" * 5_000, "bad-number", "..."),
        ("#DIV/0!", "bad-number", "showed an error"),
        ("50%", "bad-number", "percentage"),
        ("=1+1", "bad-number", "formula"),
        ("01.May", "bad-number", "date"),
        ("1.5.2024", "bad-number", "date"),
        ("5M", "bad-number", "no unit"),
        ("3 4", "bad-number", "one number"),
        ("1,2,3", "bad-number", "one number"),
        ("nan", "bad-number", "digits"),
        ("²", "bad-number", "not a number"),
        (".", "bad-number", "not a number"),
        (None, "bad-number", "missing"),
    ],
)
def test_what_is_not_one_clear_number_is_refused_with_its_cause(written, code, words):
    with pytest.raises(RulesError) as raised:
        read_number(Cell(written, HERE))
    [found] = raised.value.diagnostics
    assert (found.code, found.location) == (code, HERE)
    assert words in f"{found.message} {found.help}"


@settings(derandomize=True, database=None, deadline=None)
@given(st.integers(-numbers.LARGEST, numbers.LARGEST))
def test_every_number_reads_back(number):
    assert read_number(Cell(numbers.to_text(number), HERE)) == number


def test_yes_and_no():
    for word in ("on", "Yes", " TRUE ", "x", "1", "y", "WAHR", "VRAI", "ИСТИНА"):
        assert read_bool(Cell(word, HERE)) is True
    for word in ("off", "No", "false", "0", "n", "FALSCH", "FAŁSZ", "YANLIŞ", "-"):
        assert read_bool(Cell(word, HERE)) is False
    with pytest.raises(RulesError, match="f:2:3: `maybe` is neither yes nor no"):
        read_bool(Cell("maybe", HERE))


@pytest.mark.parametrize(
    "written",
    ["Dark stars", " DARK  STARS ", "dark-stars", "Dark\u00a0stars", "Dark\nstars", "\ufeffdark_stars"],
)
def test_folding(written):
    assert fold(written) == "dark_stars"


@pytest.mark.parametrize(
    ("text", "items"),
    [
        ("a, b;c\nd,", ["a", "b", "c", "d"]),
        ("[a, coach(attack, 2)]", ["a", "coach(attack, 2)"]),
        ("[1, 2], [3]", ["[1, 2]", "[3]"]),
        ("[[1, 2], [3]]", ["[1, 2]", "[3]"]),
        ("Playmaker 2", ["Playmaker 2"]),
        ("[]", []),
        (" ", []),
    ],
)
def test_splitting(text, items):
    assert split_list(text) == items


def test_python_data_becomes_text():
    where = Location("api")
    cells = [Cell(text, where) for text in ("1", "0.5", "2.5", "true", None, "007")]
    assert from_plain({"a": (1, 0.5, Decimal("2.5"), True, None, "007")}, "api") == Record(
        [(Cell("a", where), Items(cells, where))], where
    )


def test_python_data_is_bounded():
    loop = []
    loop.append(loop)
    wide = ["x" * 100]
    for _ in range(40):
        wide = [wide, wide]
    for value, words in ((loop, "100 levels"), (wide, "2 MB"), (10**5_000, "10\\^12"), ({1}, "Python `set`")):
        with pytest.raises(RulesError, match=words):
            from_plain(value, "api")
