"""Which of two declarations a name means."""

from itertools import combinations

import pytest

from superclub_dsl.base.diagnostics import Source
from superclub_dsl.base.numbers import ONE
from superclub_dsl.program.code import Field
from superclub_dsl.program.types import fits
from superclub_dsl.rulesets.ruleset import unpack
from superclub_dsl.syntax.parser import parse
from tests.support import ROOT, loaded, validated

ADVICE = (ROOT / "rules" / "football" / "advice.rules").as_posix()
PLAYERS = ADVICE.replace("advice", "players")
GAME = 'game mine "Mine" for 2 seats\nuse rivals\n'


def passes(**files):
    report = validated(**files)
    assert [each.message for each in report.diagnostics if each.severity == "error"] == []
    return (report.passed, report.failed) == (1, 0)


def test_your_declaration_beats_a_bundled_one_that_is_as_near_and_leaves_it_be():
    assert passes(
        extra=f"""
        expansion extra "Extra" for rivals
        use own
        use "{ADVICE}"
        example "E" {{ expect dice_reach == 99 and advice.dice_reach != 99 and battle_chance(0.5) == 0.5563 }}
        """,
        own='module own "Own" for rivals\nvalue dice_reach = 99',
    )


def test_your_declaration_beats_a_bundled_one_that_is_nearer():
    assert passes(
        mine=GAME + "value dice_reach = 99",
        extra=f'expansion extra "Extra" for mine\nuse "{ADVICE}"\nexample "E" {{ expect dice_reach == 99 }}',
    )


def test_a_bundled_file_never_means_your_declaration():
    """They call the built-in `count`, and the game is nearer to them than the built-ins are."""
    game = f'game mine "M" for 2 seats\nuse "{PLAYERS}"\nvalue count = 7\nexample "E" {{ expect count == 7 }}'
    assert passes(mine=game)


def test_two_of_your_own_that_are_as_near_are_an_error():
    modules = {name: f'module {name} "M"\nvalue size = 1' for name in ("one", "two")}
    report = validated(both='module both "B"\nuse one\nuse two\nvalue twice = 2 * size', **modules)
    assert "ambiguous-name" in [each.code for each in report.diagnostics]


@pytest.mark.parametrize(
    ("file", "declared", "expected"),
    [
        ("luck", "extend Seat { charm: number = 3 }", "A.luck.charm == 3"),
        ("next", "extend Seat { creds: number = 3 }", "A.next.creds == B.creds"),
        ("squad", "value size(cards: list of Player) = count(cards)", "A.squad.size == 0"),
    ],
)
def test_between_two_dots_a_field_comes_before_a_file(file, declared, expected):
    text = f'expansion {file} "X" for rivals\n{declared}\nexample "E" {{\nB.creds = 8\nexpect {expected}\n}}'
    assert passes(**{file: text})


@pytest.mark.parametrize("game", ["rivals", "superclub"])
def test_no_two_bundled_files_declare_one_name(game):
    paths = [path for folder in ("rules", "expansions") for path in (ROOT / folder).glob("*.rules")]
    headers = [parse(Source(path.name, path.read_text(encoding="utf-8")))[0].header for path in paths]
    uses = "".join(f"use {each.name.text}\n" for each in headers if game in (on.text for on in each.games))
    assert "use wildcards" in uses
    names = loaded(mine=f'game mine "M" for 2 seats\nuse {game}\n{uses}').context.names
    clashes = [
        (name, one.name, other.name)
        for space in names.values()
        for name, found in space.items()
        for (one, first), (other, second) in combinations(found, 2)
        if not isinstance(first, Field) or fits(first.owner, second.owner) or fits(second.owner, first.owner)
    ]
    assert len(names["term"]) > 200
    assert clashes == []


def test_a_save_keeps_what_names_meant_when_it_was_written():
    files = {
        "mine": 'game mine "M" for 2 seats\nuse part\nvalue stand_in_xp = 50\nmeasure seen = near',
        "part": f'module part "P" for mine\nuse "{PLAYERS}"\nvalue near = stand_in_xp',
    }

    def seen(rules):
        return rules.evaluator(rules.bare_state(2)).evaluate(rules.program.measures[0].formula, {}) // ONE

    packed = loaded(**files).pack()
    assert seen(unpack(packed)) == 50
    del packed["files"]["nearest_first"]
    assert seen(unpack(packed)) == seen(unpack(unpack(packed).pack())) == 1
