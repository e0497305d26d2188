"""The editor follows names through the forms for card games."""

import pytest

from superclub_dsl.ide.renaming import rename
from tests.support import cli

FORMS = """expansion forms "Forms" for duel
phase cheer(who: Seat, n: number) {
  who chooses target from who.row + seats where target is Unit {
    add n to might(target) until fight
    add brave to target.traits until fight
    swap target.power with target.hit_points
  }
}
rule tidy { after any unit: Unit leaves row when printed(unit.power) > 1 { reset unit.power } }
"""


@pytest.mark.parametrize(
    ("file", "marked", "new", "uses"),
    [
        ("duel.rules", "phase |fight", "clash", 2),
        ("duel.rules", "value |might", "force", 1),
        ("duel.rules", "card |Unit", "Troop", 2),
        ("duel.rules", "zone |row", "rank", 2),
        ("duel.rules", "|power: number", "brawn", 3),
        ("forms.rules", "might(|target", "aimed", 6),
    ],
)
def test_a_rename_reaches_into_them(desk, file, marked, new, uses):
    desk.write("forms.rules", FORMS)
    desk.revise(rename, *desk.at(file, marked), new)
    assert desk.read("forms.rules").count(new) == uses
    assert cli("validate", desk.folder).status == 0


@pytest.mark.parametrize(
    ("typed", "offered", "left_out"),
    [
        ("phase p(c: Card) { if c is Unit { c.| } }", "power", "next"),
        ("phase p(t: Target) { if t is Seat { t.| } }", "next", "power"),
        ("phase p(c: Unit) { add 1 to might(c) until | }", "fight", "might"),
        ("phase p(c: Card) { if c is | }", "Unit", "might"),
        ("rule r { after any c enters | }", "row", "after"),
    ],
)
def test_what_fits_is_offered(desk, typed, offered, left_out):
    labels = {each["label"] for each in desk.ask("complete", *desk.typing(typed))["items"]}
    assert offered in labels and left_out not in labels
