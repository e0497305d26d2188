"""What a cell's sentences mean in play."""

import pytest

from superclub_dsl.program import Invoke, statements, worded
from superclub_dsl.rulesets.ruleset import unpack
from tests.checker.sentences.skirmish import assert_plays, problems, rules_with
from tests.engine.test_agreement import FAULT, check_agreement

PLAYS = {
    "in order, and twice": (
        ['Shout "a". Shout "b", then shout "a". Shout "a" and shout Big Words.'],
        'play(A, u1);expect log == "abaaBig Words"',
    ),
    "however it is typed": (
        ["gain  THREE coin", "Earn a gold (or two, if you like).", "+0,5 gold\n+2 Gold"],
        "play(A, u1);play(B, u2);play(C, u3);expect [A.gold, B.gold, C.gold] == [3, 1, 2.5]",
    ),
    "alike but for their numbers": (
        [
            "Gain 7 gold. Strong 7, +8 gold.",
            "Gain 30 gold. Strong 9, +8 gold.",
            "Units have -7 might.",
            "Units have +8 might.",
        ],
        "play(A, u1);play(B, u2);play(C, u3);play(C, u4);"
        "expect [A.gold, B.gold, u1.might, u2.might] == [15, 38, 9, 11]",
    ),
    "for other seats": (
        ["Each rival gains 2 gold. +1 gold."],
        "play(B, u1);expect [A.gold, B.gold, C.gold] == [2, 1, 2]",
    ),
    "a gap at the end takes all up to the full stop": (
        ["You may gain 1 gold and gain 2 gold twice. Gain 10 gold."] * 2,
        "answers true, false;play(A, u1);play(B, u2);expect [A.gold, B.gold] == [15, 10]",
    ),
    "a trigger takes the rest of its line": (
        ["When this dies, gain 1 gold. Gain 2 gold.\nGain 10 gold."],
        "play(A, u1);expect A.gold == 10;die(u1);expect A.gold == 13",
    ),
    "what was chosen carries on": (
        ["", "", "You may slay each enemy unit. If you do, gain that much gold. Gain 5 gold."],
        "move [u1, u2] to B.row;answers false, true;play(A, u3);expect A.gold == 5;do u3;expect A.gold == 12",
    ),
    "phrases nest, and name members": (
        ["", "", "Other enemy units of the sea have -2 might. Units of deep water have +10 might."],
        "u1.element = deep_water;move [u1, u2] to B.row;play(A, u3);expect [u1.might, u2.might] == [9, 1]",
    ),
    "computed numbers": (
        ["", "Gain as much as there are other units with might 1 gold."],
        "move u1 to B.row;play(A, u2);expect A.gold == 1",
    ),
    "a trait as a gift": (
        [
            "",
            "Pick an enemy unit. It gains “When this dies, gain 4 gold.” It gains strong 2. It gains Taunt.",
        ],
        "move u1 to B.row;play(A, u2);expect u1.might == 3 and guard in u1.traits;die(u1);expect B.gold == 4",
    ),
    "names beside sentences": (
        ["Strong 2, +1 gold. Guard (It is hit first.)", "strong(3); adds 1 to its might"],
        "play(A, u1);play(A, u2);expect [u1.might, u2.might, A.gold] == [3, 5, 1] and guard in u1.traits",
    ),
    "a cell in the rules": (
        [""],
        'let it = new Unit { traits: "When this dies, gain 7 gold." } into A.row;die(it);expect A.gold == 7',
    ),
}


@pytest.mark.parametrize("name", PLAYS)
def test_sentences_play(name):
    assert_plays(*PLAYS[name])


def test_the_engines_agree():
    rules = rules_with(*(cell for cells, _ in PLAYS.values() for cell in cells))
    found = check_agreement(rules, rules.new_state(3), rules.program.main, ["random"] * 3, range(1, 25))
    assert FAULT not in found


def test_an_effect_that_runs_itself_stops_at_the_limit():
    rules = rules_with(*["Do this again."] * 2)
    assert check_agreement(rules, rules.new_state(2), rules.program.main, ["random"] * 2, [1]) == [FAULT]


def test_what_no_card_says_is_not_in_the_program():
    program = rules_with("Gain 2 gold.").program
    assert [each.name for each in program.traits] == ["strong", "guard", "earn"]  # a keyword has a name
    assert [each.rule.name for value in program.values for each in value.modifiers] == ["strong"]
    assert [each.rule.name for each in program.procedures if each.rule] == ["earn"]


def test_a_trait_that_only_the_rules_name_is_in_the_program():
    more = """
    trait late "Late." or "Tardy." for Unit { before die(self) { log += "late " } }
    rule giving { after play(any, any unit) { unit.traits += [late] }
      before die(any) { log += "rule" } }
    phase trial(unit: Unit) { play(A, unit)
      die(unit) }"""
    program = rules_with("", more=more).program
    assert "late" in [each.name for each in program.traits]
    hooks = [
        each.procedure.name for each in _calls(next(it for it in program.procedures if it.name == "die"))
    ]
    assert hooks[:2] == ["late", "giving"]


def _calls(procedure):
    return [each for each in statements(procedure.body) if isinstance(each, Invoke)]


def test_each_card_keeps_its_own_words_in_a_save_too():
    cells = ["Gain two gold (at once), then earn 1 coin. Guard.", "+2 gold", "Strong 2, +2 GOLD!"]
    rules = unpack(rules_with(*cells).pack())
    state = rules.new_state(2)
    assert [[it for _, it in worded(rules.program, state.traits[n], f"U{n}")] for n in (1, 2, 3)] == [
        ["Gain two gold (at once), then earn 1 coin.", "Guard."],
        ["+2 gold"],
        [None, "+2 GOLD!"],
    ]


def test_an_error_in_play_names_the_cell():
    cells = ["You may split your gold 0 ways."] * 2
    (found,) = problems(*cells, more='example "E" { answers true\nplay(A, called("U2"))\nexpect true }')
    assert "in “split your gold 0 ways” (units.csv:3)" in found.notes
