"""Choices with several parts, and choices of several."""

from collections import Counter

import pytest

from superclub_dsl.bots.choosing import any_several
from superclub_dsl.kernel.chance import Stream
from tests.checker.arena import assert_passes, assert_reports, check, in_example

BID = 'A chooses amount from 1..2, face from amount..3 "Bid?" where amount + face > 2 prefer face - amount;'


@pytest.mark.parametrize(
    ("answers", "bid"), [("", "1, 3"), ("answers 2, 3;", "2, 3"), ("answers [1, 2];", "1, 2")]
)
def test_parts_are_one_decision(answers, bid):
    assert_passes("", f"{answers}{BID}expect [amount, face] == [{bid}]")


def test_parts_may_differ_in_type_and_may_be_declined():
    asked = "A may choose unit from A.row, target from seats, marks from [[1], [2, 3]];"
    body = f"let u = new Unit {{}} into A.row;answers u, B, [2, 3];{asked}"
    assert_passes("", body + "expect unit == u and target == B and marks == [2, 3]")
    assert_passes("", f"new Unit {{}} into A.row;answers none;{asked}expect unit == none and marks == []")


@pytest.mark.parametrize(
    ("counts", "advice", "taken"),
    [
        ("2", "-n", [2, 1]),
        ("1..3", "3 - n", [2, 1]),
        ("0..2", "-1", []),
        ("1..2", "n", [4, 5]),
        ("9", "0", [4, 2, 5, 1]),
    ],
)
def test_greedy_takes_the_best_in_the_options_order(counts, advice, taken):
    assert_passes(
        "", f"A chooses n from [4, 2, 5, 1] taking {counts} as ns prefer {advice};expect ns == {taken}"
    )


def test_where_judges_each_item_and_no_options_give_an_empty_list():
    assert_passes(
        "", "answers [5, 4];A chooses n from [4, 2, 5] taking 2 as ns where n > 2;expect ns == [4, 5]"
    )
    assert_passes("", "A chooses n from [4] taking 1 as ns where n > 9;expect ns == []")


def test_random_picks_a_count_evenly_and_then_the_items():
    draws = Stream(1)
    taken = Counter(tuple(any_several(draws, 3, 1, 2)) for _ in range(6000))
    assert len(taken) == 6 and all(880 < times < 1120 for times in taken.values())


@pytest.mark.parametrize(
    ("body", "words"),
    [
        ("answers 1, 1;" + BID, "the options are [[1, 2], [1, 3], [2, 2], [2, 3]]"),
        ("answers A, B;" + BID, "the options are"),
        ("answers [1];A chooses n from 1..3 taking 2..3 as ns", "a list of 2 to 3"),
        ("answers 1;A chooses n from 1..3 taking 1 as ns", "a list of 1"),
        ("answers [1, 1];A chooses n from 1..3 taking 2 as ns", "the options are [1, 2, 3]"),
        ("A chooses n from 1..3 taking 2..1 as ns", "nobody can take 2..1"),
        ("A chooses n from 1..3 taking 0.5 as ns", "whole number"),
    ],
)
def test_a_wrong_answer_or_count_is_explained(body, words):
    (found,) = check(in_example(body)).diagnostics
    assert words in found.message and found.location


@pytest.mark.parametrize(
    ("body", "code", "words"),
    [
        ("A may choose n from 1..3 taking @2 as ns", "misplaced", "taking 0..2"),
        ("A chooses n from 1..3, m from 1..2 taking @2 as ns;expect ns == []", "misplaced", "several parts"),
        ("A chooses n from 1..3, @n from 1..2", "duplicate", "two parts"),
        ("A chooses n from 1..3, m from 1..@roll d6", "dice-in-value", "several parts"),
        ('A chooses n from 1..3 taking 2 @"Which?"', "syntax", "needs a name"),
        ("A chooses n from 1..3 taking 2 as ns;expect @n == 1", "unknown-name", "`n`"),
    ],
)
def test_refused(body, code, words):
    assert_reports(in_example(body), code, words)
