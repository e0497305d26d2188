"""Sentences where designers meet them: on paper, in lists, in sweeps and in the editor."""

import csv
import io

import pytest

from superclub_dsl.cards.numbers import card_numbers, set_card_number, with_card_number
from superclub_dsl.ide.completion import complete
from superclub_dsl.ide.hover import hover_at
from superclub_dsl.ide.outlines import outline
from superclub_dsl.ide.project import Project
from superclub_dsl.ide.renaming import rename
from superclub_dsl.publish.card_data import CardData
from superclub_dsl.rulesets.catalogue import names_mentioning
from superclub_dsl.rulesets.choice import RuleChoice
from superclub_dsl.rulesets.loading import load
from superclub_dsl.scenarios.situations import LaidCard, Side, Situation
from superclub_dsl.workspace.workspace import Workspace
from tests.checker.sentences.skirmish import rules_with, workspace
from tests.support import cli

CELL = "Strong 2, gain a coin (or 9). Slay a unit with might three. Other units have -0,5 might."


@pytest.fixture
def on_disk(folder):
    for name in ("skirmish.rules", "units.csv"):
        (folder / name).write_bytes(
            workspace([CELL, "When this dies, +4 gold\nEARN 1 COIN, Guard"]).read(name)
        )
    return Workspace(folder)


def cells_of(data):
    return [row["traits"] for row in csv.DictReader(io.StringIO(data.decode("utf-8-sig")))]


def test_each_number_in_a_sentence_can_be_changed(on_disk):
    rules = load(RuleChoice("skirmish.rules"), on_disk)
    before = {each.key: each.value for each in card_numbers(rules, "U1")}
    assert before == {"U1.traits.1": 2, "U1.traits.2": 1, "U1.traits.3": 3, "U1.traits.4": -0.5}
    for key in before:
        changed = with_card_number(rules, key, "7")
        assert {each.key: each.value for each in card_numbers(changed, "U1")} == before | {key: 7}
    for key, value, was, now in [("2", "3", "a coin", "3 coins"), ("4", "2", "-0,5", "+2")]:
        change = set_card_number(rules, f"U1.traits.{key}", value).change
        assert cells_of(on_disk.after(change).read("units.csv"))[0] == CELL.replace(was, now)


def test_a_card_is_printed_and_exported_in_its_own_words(on_disk):
    printed = CardData(load(RuleChoice("skirmish.rules"), on_disk)).for_printing().cards[1]
    assert [(each.name, each.description) for each in printed.traits] == [
        ("", "When this dies, +4 gold"),
        ("", "EARN 1 COIN,"),
        ("guard", "Guard."),
    ]
    assert cli("cards", "skirmish.rules", "--out", "all.csv").status == 0
    assert cells_of(on_disk.read("all.csv"))[1] == "When this dies, +4 gold\nEARN 1 COIN, Guard."


def test_a_card_on_a_table_may_say_what_no_listed_card_does(on_disk):
    made = LaidCard("Unit", {"traits": "Enemy units have -3 might."})
    laid = Situation([Side({}, {}), Side({"row": [made]}, {}), Side({}, {})], [], [])
    assert laid.scenario(laid.rules(RuleChoice("skirmish.rules"), on_disk)).state.traits[-1]


def test_names_lists_the_phrasebook():
    listed = [(each.kind, each.signature) for each in names_mentioning(rules_with(""), "sentences")[0]]
    assert {("sentence", "{who} have +{n} might."), ("effect", "Gain {n} gold.")} <= set(listed)
    at = listed.index(("gap", "Filter(unit: Unit) -> bool"))
    assert listed[at + 1 : at + 3] == [("phrase", "unit"), ("phrase", "enemy {rest}")]


def test_the_editor_knows_the_declarations(on_disk):
    key, text = "skirmish.rules", on_disk.read("skirmish.rules").decode()
    project = Project(on_disk, {})
    assert {"effect", "gap", "phrase"} <= {each.kind for each in outline(project.source(key))}
    hovered = hover_at(project, key, text.index("Victims) "))
    assert hovered.meanings[0].signature == "gap Victims -> list of Unit"
    typing = Project(on_disk, {key: text.replace("them = whom()", "d")})
    offered = {each.label for each in complete(typing, key, text.index("them = whom()") + 1).items}
    assert {"do", "whom", "you"} <= offered
    for old, new, file, after in [
        ("whom: Victims", "prey", key, 'slay(prey: Victims) "Slay {prey}." {\n  them = prey()'),
        ("Filter(unit", "Sieve", key, '(rest: Sieve) "enemy {rest}" for Sieve'),
        ("strong(n", "mighty", "units.csv", "Mighty 2, gain a coin"),
    ]:
        change = rename(project, key, text.index(old), new).change(project)
        assert after in on_disk.after(change).read(file).decode()
