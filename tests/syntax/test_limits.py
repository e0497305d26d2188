import pytest

from superclub_dsl.base import limits
from superclub_dsl.base.diagnostics import Source
from superclub_dsl.syntax.parser import parse

NESTED = {
    "brackets": lambda n: "value v = " + "(" * n + "1" + ")" * n,
    "lists": lambda n: "value v = " + "[" * n + "1" + "]" * n,
    "sums": lambda n: "value v = 1" + " + 1" * n,
    "signs": lambda n: "value v = " + "not " * n + "x",
    "fields": lambda n: "value v = x" + ".next" * n,
    "conditions": lambda n: "value v = " + "if a then 1 else " * n + "2",
    "loops": lambda n: "value v = [x" + " for x in xs" * n + "]",
    "texts": lambda n: "value v = " + '"{' * n + "1" + '}"' * n,
    "types": lambda n: "state s: " + "list of " * n + "number",
    "blocks": lambda n: "phase p() {" + " if a {" * (n - 1) + "}" * n,
    "branches": lambda n: "phase p() { if a {}" + " else if a {}" * (n - 1) + "}",
    "both": lambda n: "phase p() {" + " if a {" * 50 + "say 1" + " + 1" * (n - 50) + "}" * 51,
}


def errors(text):
    return parse(Source("mine.rules", "module mine\n" + text))[1]


@pytest.mark.parametrize("shape", NESTED)
def test_nesting_stops_at_a_hundred(shape):
    assert errors(NESTED[shape](100)) == []
    for depth in (101, 2_000):
        [error] = errors(NESTED[shape](depth))
        assert (error.code, error.location.line) == ("limit", 2)
        assert "100" in error.message


@pytest.mark.parametrize(
    ("fine", "past", "limit"),
    [
        ("value v = 1000000000000", "value v = 1000000000000.0001", "10^12"),
        ("value v = 0" + "0" * 5_000, "value v = 1" + "0" * 5_000, "10^12"),
        ("value v = roll 1000d6", "value v = roll 1001d6", "1,000"),
        ("value v = roll d100000", "value v = roll d" + "9" * 5_000, "100,000"),
        ("zone z of T: 1000 slots", "zone z of T: 1001 slots", "1,000"),
        ('example "E" with 26 seats {}', 'example "E" with 27 seats {}', "26"),
    ],
    ids=["number", "digits", "dice", "sides", "slots", "seats"],
)
def test_sizes(fine, past, limit):
    assert errors(fine) == []
    [error] = errors(past)
    assert error.code == "limit"
    assert limit in error.message


@pytest.mark.parametrize("junk", ["@\n", "rule\n", ")\n", '"{', "{", "([", "'a' "])
def test_reading_stops_after_a_hundred_mistakes(junk):
    found = errors(junk * 5_000)
    assert 1 <= len(found) <= 101
    assert found[-1].code == "limit"


def test_long_is_not_deep():
    assert errors("value v = [" + "1 + 1, " * 2_000 + "]") == []


def test_an_unfinished_line_is_split_off_once():
    assert [error.location.line for error in errors("value v =\n" + "a +\n" * 50 + "value w = 1")] == [52]


def test_a_written_list_has_the_limit_of_any_list(monkeypatch):
    monkeypatch.setattr(limits, "LIST_LENGTH", 3)
    assert errors("value v = [7, 8, 9]") == []
    assert [error.code for error in errors("value v = [6, 7, 8, 9]")] == ["limit"]


@pytest.mark.parametrize("item", ["1, ", "[1, 1],\n"])
def test_a_long_list_is_refused_before_it_is_all_read(item, monkeypatch):
    monkeypatch.setattr("superclub_dsl.base.limits.LIST_LENGTH", 10)
    found = parse(Source("m.rules", f"module m\nvalue v = [{item * 20}] $ $"))[1]
    assert [each.code for each in found] == ["limit"]
