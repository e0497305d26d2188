import pytest

from superclub_dsl.base.diagnostics import RulesError
from superclub_dsl.cards.editing import read_list
from superclub_dsl.cards.numbers import card_numbers, set_card_number, with_card_number
from superclub_dsl.rulesets.choice import RuleChoice
from superclub_dsl.rulesets.loading import load
from tests.cards.test_editing import FILES, duel, game

HEADINGS = ["Name", "element", "Might", "Traits"]
ROWS = [["St. Elmo 2", "fire", "-2.5", "Echo 2, split(1,3)"], ["Wave", "water", "", ""]]
SPLIT = 'trait split(a: number, b: number) "Splits." for Spell {}'


def values(rules):
    return {each.key: each.value for each in card_numbers(rules)}


@pytest.mark.parametrize("file", FILES)
def test_each_number_of_a_card_can_be_changed_alone(file):
    workspace, name = game(file, ROWS, HEADINGS, SPLIT)
    rules = duel(workspace)
    before = values(rules)
    assert list(before.values()) == [-2.5, 2, 1, 3]
    assert card_numbers(rules)[2].label == "Echo 2, split([1],3)"
    for key in before:
        assert values(with_card_number(rules, key, "7")) == before | {key: 7}
    assert values(with_card_number(rules, "wave.Power", "4"))["Wave.power"] == 4
    changing = set_card_number(rules, "St. Elmo 2.traits.3", "5")
    assert (changing.card, changing.field, changing.before) == ("St. Elmo 2", "traits", ROWS[0][3])
    assert read_list(workspace.after(changing.change), name).grid.rows[0][3] == "Echo 2, split(1,5)"


@pytest.mark.parametrize(
    ("key", "value", "reason"),
    [
        ("St. Elmo 2.traits", "1", "not one number"),
        ("St. Elmo 2.traits.0", "1", "not one number"),
        ("Wave.element", "1", "not one number"),
        ("Wave.power", "1, Echo 2", "takes a number"),
        ("Wave", "1", "CARD.FIELD"),
    ],
)
def test_what_is_not_one_number_is_refused(key, value, reason):
    with pytest.raises(RulesError, match=reason):
        with_card_number(duel(game("a.csv", ROWS, HEADINGS, SPLIT)[0]), key, value)


def test_a_bundled_card_can_be_tried_but_not_saved():
    rules = load(RuleChoice("rivals"))
    assert card_numbers(rules) == []
    changed = card_numbers(with_card_number(rules, "Dalquist.fee", "1"), "Dalquist")
    assert [(each.value, each.own) for each in changed if each.field == "fee"] == [(1, False)]
    with pytest.raises(RulesError, match="comes with the game"):
        set_card_number(rules, "Dalquist.fee", "1")
