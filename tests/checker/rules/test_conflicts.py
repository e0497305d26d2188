"""The order of files and rules, and which `set` wins."""

from itertools import permutations

import pytest

from superclub_dsl.rulesets.choice import RuleChoice
from superclub_dsl.validation.validation import validate
from superclub_dsl.workspace.library import Library
from superclub_dsl.workspace.workspace import Workspace
from tests.checker.arena import ARENA, assert_passes, assert_reports, expansion


def together(body, variants=(), **files):
    """Check an example beside some expansions."""
    texts = {f"{name}.rules": expansion(name, text) for name, text in files.items()}
    selection = RuleChoice(expansions=tuple(texts), variants=dict(variants))
    texts |= {"arena.rules": ARENA, "test.rules": expansion("test", f'example "E" {{;{body};}}')}
    return validate(["test.rules"], selection, library=Library(Workspace().with_unsaved(texts)))


def logs(name, mark=""):
    return f'rule {name} {mark} {{ after rest() {{ log += "{name} " }} }};'


def sets(name, number, mark=""):
    return f"rule {name} {mark} {{ set price to {number} }};"


@pytest.mark.parametrize(
    ("files", "order"),
    [
        ({"a": logs("a2") + logs("a1"), "b": logs("b"), "c": logs("c")}, "a2 a1 b c"),
        ({"a": "use c;" + logs("a"), "b": logs("b"), "c": logs("c")}, "b c a"),
        ({"a": logs("a", "overrides b.b"), "b": logs("b"), "c": logs("c")}, "b a c"),
        ({"a": logs("a", "overrides absent.b"), "b": logs("b")}, "a b"),
    ],
)
def test_order_never_depends_on_the_command_line(files, order):
    for names in permutations(files):
        report = together(f'rest();expect log == "rest {order} "', **{name: files[name] for name in names})
        assert (report.diagnostics, report.passed) == ([], 1)


@pytest.mark.parametrize(
    ("files", "price"),
    [
        ({"a": sets("one", 1) + sets("two", 2)}, 2),
        ({"a": "use b;" + sets("a", 1), "b": sets("b", 2)}, 1),
        ({"a": sets("a", 1, "overrides b.b"), "b": sets("b", 2)}, 1),
        ({"a": sets("a", 1), "b": sets("b", 2, "overrides a.a")}, 2),
        ({"a": sets("a", 1), "b": sets("b", 1)}, 1),
        ({"a": sets("a", 1, "overrides b.b"), "b": sets("b", 2, "overrides c.c"), "c": sets("c", 3)}, 1),
        ({"a": "variant v = on overrides b.b { set price to 1 }", "b": sets("b", 2)}, 1),
        ({"a": sets("one", 1, "overrides two") + sets("two", 2)}, 1),
        # Overriding a third file's rule gives no rank over anything else.
        ({"a": sets("a", 1, "overrides z.z"), "b": "use a;" + sets("b", 2), "z": logs("z")}, 2),
        ({"a": sets("one", 1, "overrides z.z") + sets("two", 2), "z": logs("z")}, 2),
        ({"a": sets("a", 1, "overrides z.z"), "b": "use a;" + sets("b", 2), "z": sets("z", 3)}, 2),
    ],
)
def test_settled(files, price):
    report = together(f"expect price == {price}", **files)
    assert (report.diagnostics, report.passed) == ([], 1)


def test_a_users_choice_beats_every_rule():
    report = together("expect bonus == 1", [("bonus", 1)], a="rule a { set bonus to 2;add 1 to bonus }")
    assert (report.diagnostics, report.passed) == ([], 1)


def test_an_example_sets_variants_and_seats():
    assert_passes(
        "variant v = off { add bonus to price }",
        "expect price == 12 and D.next == A",
        "with 4 seats, v, bonus = 2",
    )


def test_unsettled_is_a_warning_and_an_error_only_once_they_disagree():
    files = {"a": sets("one", 1), "b": "rule two { set price to 2 when leader == A }"}
    (warning,) = together("expect price == 1", **files).diagnostics
    assert (warning.code, warning.severity) == ("conflict", "warning") and "overrides a.one" in warning.help
    (error,) = [
        each
        for each in together("leader = A;expect price == 1", **files).diagnostics
        if each.severity == "error"
    ]
    assert "`two` sets it to 2, and `one` sets it to 1" in error.message


def test_sets_that_can_never_meet_are_no_conflict():
    report = together(
        "expect A.total == 1", a="rule a { set total(A) to 1 }", b="rule b { set total(B) to 2 }"
    )
    assert (report.diagnostics, report.passed) == ([], 1)


@pytest.mark.parametrize(
    ("outer", "warnings"),
    [
        ("rule b { instead of rest() {} }", 1),
        ("rule b { instead of rest() { rest() } }", 0),
        ("rule b overrides a.a { instead of rest() {} }", 0),
    ],
)
def test_shutting_out_an_unrelated_replacement(outer, warnings):
    found = together("expect true", a="rule a { instead of rest() {} }", b=outer).diagnostics
    assert ["shuts out `a`" in each.message for each in found] == [True] * warnings


def test_an_override_of_a_rule_for_another_game_does_nothing():
    other = 'expansion other "O" for arena, rivals\nfor rivals { rule away {} }'
    mine = expansion("mine", "use other;rule r overrides other.away {}")
    library = Library(
        Workspace().with_unsaved({"arena.rules": ARENA, "other.rules": other, "mine.rules": mine})
    )
    assert validate(["mine.rules"], library=library).diagnostics == []


@pytest.mark.parametrize(
    ("text", "code", "words"),
    [
        ("rule r overrides arena.@suny {}", "unknown-name", "`sunny`"),
        ("rule a overrides b {};rule b overrides @a {}", "cycle", "override one another"),
    ],
)
def test_refused(text, code, words):
    assert_reports(text, code, words)
