from pathlib import Path

import pytest

from superclub_dsl.base.diagnostics import RulesError
from superclub_dsl.ide.moving import Referrer, delete, deletion, move
from superclub_dsl.ide.project import Project
from superclub_dsl.rulesets.choice import RuleChoice
from superclub_dsl.workspace.workspace import Workspace
from tests.publish.album import album
from tests.support import cli

MORE = {
    "duel/cards.html": '{% include "duel/face.html" %}',
    "duel/face.html": "{{ game.title }}",
    "more.rules": """\
expansion more "More" for duel
use extra
value extra_power = duel.bonus + 1  # duel.bonus
rule late overrides extra.night { add 1 to might(any unit) when playing extra and unit.duel.power > 5 }
for duel { cards duel.Unit from "lists/more.csv" into deck }
""",
    "lists/more.csv": "name,duel.power,traits\r\nduel,2,duel.brave\r\n",
    "tables/t.yaml": 'game: "../duel.rules"  # duel\nwith: [../more.rules]\nshow: [duel.bonus]\n',
    "house.yaml": "with: extra, more\n",
}


@pytest.fixture(autouse=True)
def more(desk):
    for name, text in MORE.items():
        desk.write(name, text)


def everything(desk):
    files = (each for each in desk.folder.rglob("*") if each.is_file())
    return {each.relative_to(desk.folder).as_posix(): each.read_bytes() for each in files}


@pytest.mark.parametrize(
    ("old", "new", "texts"),
    [
        (
            "duel.rules",
            "clash.rules",
            {
                "clash.rules": 'game clash "Duel" for 2 seats\nuse "clash/parts.rules"',
                "clash/cards.html": '"clash/face.html"',
                "more.rules": "clash.bonus + 1  # duel.bonus",
                "lists/more.csv": "name,clash.power,traits\nduel,2,clash.brave",
                "tables/t.yaml": "game: ../clash.rules  # duel",
            },
        ),
        ("duel.rules", "games/old/duel.rules", {"extra.rules": 'for duel\nuse "games/old/duel.rules"\n'}),
        ("extra.rules", "night.rules", {"more.rules": "playing night", "house.yaml": "with: night, more"}),
        ("more.rules", "lists/more.rules", {"lists/more.rules": 'use "../extra.rules"'}),
        ("units.csv", "lists/Les unités.csv", {"duel.rules": 'from "lists/Les unités.csv"'}),
        ("duel/parts.rules", "limits.rules", {"duel.rules": 'use "limits.rules"'}),
        ("lists", "my cards/lists", {"more.rules": '"my cards/lists/more.csv"'}),
        ("tables/t.yaml", "t.yaml", {"t.yaml": "game: duel.rules  # duel\nwith: [more.rules]"}),
    ],
)
def test_every_reference_follows_and_one_undo_takes_it_all_back(desk, old, new, texts):
    before = everything(desk)
    applied = desk.revise(move, old, new)
    for file, text in texts.items():
        assert text in desk.read(file)
    assert not (desk.folder / old).exists()
    table, house = (next(desk.folder.rglob(name)) for name in ("t.yaml", "house.yaml"))
    assert list(cli("run", table, "--house", house, "--allow", ".", "--json").json["show"].values()) == [1]
    assert cli("validate", ".", "--json").status == 0
    Workspace().undo(applied)
    assert everything(desk) == before


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ("extra.rules", "more.rules", "is there already"),
        ("units.csv", "Units.csv", "only its capitals"),
        ("units.csv", "units.yaml", "must still end in `.csv`"),
        ("units.csv", "what?.csv", "don't allow"),
        ("units.csv", "../units.csv", "outside"),
        ("units.csv", "house.yaml/units.csv", "not a folder"),
        ("extra.rules", "my rules.rules", "one word"),
        ("extra.rules", "rivals.rules", "would hide it"),
        ("duel.rules", "unit.rules", "That would"),
        ("duel", "parts", "how `duel.rules` is printed"),
        ("lists", "lists/inner", "inside itself"),
        ("absent.rules", "other.rules", "no file"),
    ],
)
def test_a_move_that_would_lose_something_or_change_a_meaning_is_refused(desk, old, new, words):
    desk.write("unit.txt", "")
    desk.write("late.rules", "expansion late for duel\nvalue v(unit: Unit) = duel.bonus\n")
    before = everything(desk)
    with pytest.raises(RulesError, match=words):
        desk.revise(move, old, new)
    assert everything(desk) == before


@pytest.mark.parametrize("name", ["late (old.rules", "late [2.rules", "late (1).rules"])
def test_a_file_with_brackets_in_its_name_can_be_given_a_sound_one(desk, name):
    desk.write(name, "expansion late for duel\n")
    desk.revise(move, name, "late.rules")
    assert desk.read("late.rules") == "expansion late for duel\n" and not (desk.folder / name).exists()


def test_a_name_that_would_change_the_order_of_hooks_is_refused(desk):
    desk.write("twice.rules", "expansion twice for duel\nrule r { after fight(any) { result *= 2 } }\n")
    together = RuleChoice("duel.rules", ("extra.rules", "twice.rules"))
    with pytest.raises(RulesError, match="order in which `extra` and `double` act on `fight`"):
        desk.revise(move, "twice.rules", "double.rules", together)
    desk.revise(move, "twice.rules", "two_fold.rules", together)


def test_a_reference_in_a_broken_line_is_not_left_behind(desk):
    desk.write("late.rules", 'expansion late for duel\ncards Unit "units.csv" deck\n')
    with pytest.raises(RulesError, match=r"mend the mistake at late.rules:2"):
        desk.revise(move, "units.csv", "troops.csv")
    desk.revise(move, "late.rules", "early.rules")


def test_a_deletion_says_what_still_refers_to_the_file(desk):
    assert deletion(desk.project, "extra.rules").referrers == [
        Referrer("house.yaml", 1),
        Referrer("more.rules", 2),
    ]
    before, applied = everything(desk), desk.revise(delete, "duel")
    assert not (desk.folder / "duel").exists()
    Workspace().undo(applied)
    assert everything(desk) == before


@pytest.mark.parametrize(
    ("old", "new", "list_file", "cell"),
    [
        ("art/phone.jpg", "art/me.jpg", "album.csv", "art/me.jpg"),
        ("art", "looks", "album.csv", "looks/phone.jpg"),
        ("album.csv", "lists/album.csv", "lists/album.csv", "../art/phone.jpg"),
    ],
)
def test_cells_follow_their_pictures(folder, old, new, list_file, cell):
    album()
    workspace = Workspace(confined=True)
    project = Project(workspace)
    assert [(each.file, each.line) for each in deletion(project, "art/phone.jpg").referrers] == [
        ("album.csv", 2)
    ]
    workspace.apply(move(project, old, new).change(project))
    assert f",{cell},1" in Path(list_file).read_text(encoding="utf-8")
    assert cli("validate", "album.rules").status == 0
