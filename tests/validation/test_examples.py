import pytest

from tests.checker.arena import ARENA, assert_reports, check, expansion, in_example
from tests.support import validated


@pytest.mark.parametrize(
    ("text", "code", "words"),
    [
        ('example @"E" { rest() }', "no-expect", "expects nothing"),
        ('example @"E" with 5 seats { expect true }', "seats", "2 to 4"),
        ('example "E" with bonus = @9 { expect true }', "out-of-range", "0..3"),
        ('example "E" with @bonsu = 1 { expect true }', "unknown-name", "`bonus`"),
        ('example "E" with @price = 1 { expect true }', "not-a-variant", "a value"),
        (in_example("@return"), "misplaced", "runs to its end"),
        (in_example("let n = @roll d6"), "dice", "none left"),
        (in_example("dice 1, @2;let n = roll d6"), "dice", "1 die was never rolled"),
        (in_example("dice @7;let n = roll d6"), "dice", "can't show 7"),
        (in_example("dice @2;let n = roll [1, 3]"), "dice", "1, 3"),
        (in_example("answers @1"), "answers", "never asked"),
        (in_example("answers @4;A chooses n from 1..3"), "answers", "[1, 2, 3]"),
        (in_example("answers @none;A chooses n from 1..3"), "answers", "[1, 2, 3]"),
        (in_example("answers @A;A chooses n from [0.0001]"), "answers", "options"),
        (
            in_example("answers @1;new Unit {} into A.hand;A arranges u from A.hand into row"),
            "answers",
            "list of rows",
        ),
        (in_example("expect @price == A.gold + 1"), "example-failed", "`price` is 10|`A.gold + 1` is 1"),
        (in_example("expect true and @price < 3"), "example-failed", "expected `price < 3`"),
        (in_example("expect @B in [A]"), "example-failed", "[A]"),
        (in_example("expect @[true][2]"), "example-failed", "is none"),
        (in_example("dice 3;expect @roll d6 == 4"), "example-failed", "`roll d6` is 3"),
        (
            in_example("leader = B;expect @price == 1"),
            "example-failed",
            "10 from 10|+ 100 by sunny|arena.rules:18",
        ),
    ],
)
def test_failure(text, code, words):
    assert_reports(text, code, words)


def test_examples_start_afresh_and_one_mistake_stops_only_its_own():
    report = check(
        'example "A" {;A.gold = 1;new Unit {} into deck;expect false;expect price == 0;}'
        ';example "B" { expect nope };example "C" { expect A.gold == 0 and count(deck) == 0 }'
    )
    assert [each.location.line for each in report.diagnostics] == [5, 6, 8]
    assert (report.passed, report.failed) == (1, 1)


def test_an_expansions_examples_run_on_each_of_its_games():
    report = validated(
        one='game one "1" for 2 seats\nvalue n = 1',
        two='game two "2" for 2 seats\nvalue n = 2',
        mine='expansion mine "M" for one, two\nexample "Both" { expect n == 1 }\n'
        'example "Two" for two { expect n == 2 }',
    )
    (found,) = report.diagnostics
    assert (report.passed, report.failed, found.notes[-1]) == (2, 1, 'in the example "Both", playing two')


def test_a_mistake_in_bundled_rules_is_blamed_on_the_designers_line():
    (found,) = validated(
        mine='expansion mine "M" for rivals\nexample "E" {\n  expect strength(none) == 1\n}'
    ).diagnostics
    assert (found.code, found.location[:2]) == ("none", ("mine.rules", 3))
    assert "it went wrong at" in found.notes[0]


def test_a_mistake_in_play_shows_the_chain():
    mine = expansion(
        "mine", in_example("strike(A)", "rule r { after strike(any) { p() } };phase p { A.gold /= 0 }")
    )
    (found,) = validated(arena=ARENA, mine=mine).diagnostics
    assert found.notes[:3] == ("in phase p", "in rule r (mine.rules:2)", "in phase strike")
