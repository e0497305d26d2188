"""What is valid but probably not meant, and the hints for slips that designers really make."""

import pytest

from tests.checker.arena import assert_passes, assert_reports, check, in_example
from tests.support import validated


@pytest.mark.parametrize(
    ("text", "code", "words"),
    [
        ("variant @bonus = 2", "hides-name", "the game|set bonus to"),
        ("value @might(unit: Unit) = 2", "hides-name", "set might(any unit) to"),
        ("phase @rest() { }", "hides-name", "instead of rest()"),
        (
            "extend Unit { @power: number = 2 };rule r { after rest() { deck[1].power = 1 } }",
            "hides-name",
            "take this",
        ),
        (
            "phase duel() -> Seat { return A };rule r { after duel() { @winner.gold += 1 } }",
            "game-winner",
            "result",
        ),
        ("trait t for Unit { add 1 to might(self) when @self.zone == hand }", "never-active", "always"),
    ],
)
def test_a_slip(text, code, words):
    may_be_meant = code == "hides-name"
    assert_reports(text, code, words, "warning" if may_be_meant else "error")


@pytest.mark.parametrize(
    ("hook", "codes"),
    [("after main()", []), ("after main", []), ("before duel", []), ("after duel", ["game-winner"])],
)
def test_winner_is_doubted_only_after_a_phase_within_the_game(hook, codes):
    game = f"""
        game toy "Toy" for 2 seats
        phase duel() -> Seat {{ return A }}
        phase main() -> Seat {{ return duel() }}
        rule r {{ {hook} {{ say "{{winner}}" }} }}
    """
    assert [each.code for each in validated(toy=game).diagnostics] == codes


def test_a_name_of_the_games_that_the_file_uses_for_itself_is_no_trouble():
    assert_passes("value price = 3", "expect price == 3 and arena.price == 10")
    assert_passes(
        "extend Unit { power: number = 7 }", "let unit = new Unit { } into deck;expect unit.power == 7"
    )
    assert check("trait t for Unit always { add 1 to might(self) when self.zone == hand }").diagnostics == []


@pytest.mark.parametrize(
    ("text", "code", "words"),
    [
        ("rule r { add 1 to might(@unit) when unit.power > 1 }", "unknown-name", "any unit"),
        ("rule r { after @strike { } }", "arguments", "write `any`"),
        ("rule r { forbid @rest() }", "wrong-target", "before rest|cancel"),
        ("value v = count(A.row @where power > 1)", "syntax", "for x in"),
        ("extend Seat { @used = false }", "syntax", "used: bool"),
        ("phase p() { for @each seat in seats { } }", "syntax", "leave it out"),
        ("@deck events of Unit", "syntax", "zone name of"),
    ],
)
def test_a_hint(text, code, words):
    assert_reports(text, code, words)


def test_a_none_that_was_passed_on_is_named_as_the_caller_wrote_it():
    (found,) = check(in_example("let x = leader.total")).diagnostics
    assert "`leader` is none" in found.message


def test_a_name_that_one_game_lacks_says_which_has_it():
    (found,) = validated(mine='expansion mine "M" for rivals, superclub\nvalue v = A.creds').diagnostics
    assert "for rivals {" in found.notes[0]


def test_a_game_built_on_another_runs_only_its_own_examples():
    report = validated(
        solo='game solo "S" for 1 seat\nuse superclub\nexample "E" { expect count(seats) == 1 }'
    )
    assert (report.diagnostics, report.passed) == ([], 1)


def test_a_seats_zone_shows_its_cards_and_a_rated_trait_has_an_index():
    body = (
        "let a = new Unit { traits: [t(2)] } into A.row;expect "
        '"{A.row} {row}" == "a row" and index(a.traits, t) == 1'
    )
    assert_passes("trait t(n: number) for Unit { }", body)


@pytest.mark.parametrize(
    "text",
    [
        in_example(
            "let a0 = [1, 1];" + "".join(f"let a{n + 1} = [a{n}, a{n}];" for n in range(60)).rstrip(";")
        ),
        in_example("let y = [1..100000 for a in 1..1000]"),
        in_example(f'let t = "{"a" * 90_000}";while true {{ say t + "x" }}'),
        "rule r {;" + "set price to 1;" * 501 + "}",
    ],
    ids=["shared lists", "large lists", "long texts", "many sets"],
)
def test_what_would_fill_the_memory_or_never_end_meets_a_limit(text):
    assert [each.code for each in check(text).diagnostics] == ["limit"]


def test_two_files_that_set_one_value_are_warned_of_when_both_are_given():
    files = {
        name: f'expansion {name} "T" for rivals\nrule r {{ set out_of_position to {n} }}'
        for n, name in enumerate(["one", "two"])
    }
    assert [each.code for each in validated(**files).diagnostics] == ["conflict"]
    assert validated(one=files["one"]).diagnostics == []


def test_a_zone_of_an_unknown_type_is_one_error_wherever_it_is_used():
    text = (
        "zone shelf of @Nothing: per seat, 2 slots;phase p() { A arranges it from A.hand into shelf as [2] }"
    )
    assert_reports(text, "unknown-name", "Nothing")
