"""A small game, and short ways to test an expansion of it. In these sources `;` stands for a new line."""

import re

from superclub_dsl.validation.validation import validate
from superclub_dsl.workspace.library import Library
from superclub_dsl.workspace.workspace import Workspace

ARENA = """\
game arena "Arena" for 2..4 seats
kind Suit = sun, moon
card Unit { power: number = 1, suit: Suit = sun }
card Spell { cost: number }
extend Seat { gold: number = 0 }
zone row, rear of Unit: per seat, 3 slots, in play
zone hand of Unit: per seat, private
zone book of Spell: per seat, in play
zone deck of Unit: hidden
zone pile of Card
state log: text = ""
state leader: Seat = none
variant bonus "Extra power." = 0 in 0..3
value might(unit: Unit) = unit.power + bonus
value total(seat: Seat, zone: Zone of Unit = row) = sum(might(unit) for unit in seat[zone])
value ready(unit: Unit) = unit.power > 1
value price = 10
rule sunny { add 100 to price when leader == B }
phase strike(seat: Seat, amount: number = 1) -> number {
  log += "body "
  return amount
}
phase rest() { log += "rest " }
"""


def expansion(name, text):
    return f'expansion {name} "Title" for arena\n' + re.sub(r"; ?", "\n", text) + "\n"


def check(text, **others):
    """Validate `mine.rules`, whose text starts on line 2. Other expansions are there to be used."""
    files = {f"{name}.rules": expansion(name, each) for name, each in (others | {"mine": text}).items()}
    return validate(["mine.rules"], library=Library(Workspace().with_unsaved(files | {"arena.rules": ARENA})))


def assert_passes(declarations, body, setting="", **others):
    report = check(f'{declarations};example "E" {setting} {{;{body};}}', **others)
    assert (report.diagnostics, report.passed) == ([], 1), report.diagnostics


def assert_reports(text, code, words, severity="error", **others):
    """Exactly one thing is reported, at the `@` in the text, and it says each of the `|`-separated words."""
    before = expansion("mine", text).partition("@")[0]
    found = check(text.replace("@", ""), **others).diagnostics
    assert [(each.code, each.severity) for each in found] == [(code, severity)], [
        each.message for each in found
    ]
    (only,) = found
    said = "\n".join([only.message, only.help or "", *only.notes])
    assert all(word in said for word in words.split("|")), said
    assert only.location[:3] == ("mine.rules", before.count("\n") + 1, len(before.rpartition("\n")[2]) + 1), (
        said
    )


def in_example(body, declarations=""):
    return f'{declarations};example "E" {{;{body};expect true;}}'
