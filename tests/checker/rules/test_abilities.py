"""`agrees`, `once per` and `resets after`."""

import pytest

from tests.checker.arena import assert_passes, assert_reports, in_example

ROUND = "phase round() {;strike(A);strike(A);};"
KEEN = 'trait keen "Keen." for Unit { after strike(self.owner, any) CLAUSE { log += "{self.power} " } };'


def keen(clause):
    return ROUND + KEEN.replace("CLAUSE", clause)


def test_once_per_counts_for_each_card_and_starts_again_when_the_phase_ends():
    cards = (
        "new Unit { power: 1, traits: [keen] } into A.row;new Unit { power: 2, traits: [keen] } into A.row;"
    )
    assert_passes(
        keen("once per round"), cards + 'round();round();expect log == "body 1 2 body " + "body 1 2 body "'
    )


def test_a_card_that_leaves_play_is_reset_all_the_same():
    body = """let unit = new Unit { traits: [keen] } into A.row;strike(A);move unit to deck;round()
    move unit to A.row;log = "";strike(A);expect log == "body 1 \""""
    assert_passes(keen("once per round"), body)


def test_a_copy_has_not_used_its_ability():
    body = (
        "let unit = new Unit { traits: [keen] } into A.row;strike(A);new copy of unit into A.row;strike(A);"
    )
    assert_passes(keen("once per round"), body + 'expect log == "body 1 body 1 "')


def test_declining_keeps_it_and_a_used_one_is_not_offered():
    body = "new Unit { traits: [keen] } into A.row;answers false, true;strike(A);strike(A);strike(A);"
    assert_passes(
        keen('once per round if self.owner agrees "Now?"'), body + 'expect log == "body body 1 body "'
    )


def test_a_declined_instead_of_hook_leaves_the_phase_to_run():
    rule = 'rule swap { instead of rest() if A agrees "Swap?" { log += "swapped " } }'
    assert_passes(rule, 'answers false, true;rest();rest();expect log == "rest swapped "')


def test_a_rule_s_hook_runs_once_for_the_whole_table():
    rule = ROUND + 'rule first { before strike(any, any) once per round { log += "first " } }'
    assert_passes(rule, 'strike(B);round();strike(B);expect log == "first body body body first body "')


@pytest.mark.parametrize(
    ("advice", "agreed"),
    [("1", True), ("0.0001", True), ("0", False), ("-1", False), ("true", True), ("1 > 2", False)],
)
def test_a_bot_agrees_above_zero_or_if_the_condition_holds(advice, agreed):
    body = f'if A agrees "Go?" prefer {advice} {{ log = "yes" }} else {{ log = "no" }};'
    assert_passes("", body + f'expect log == "{"yes" if agreed else "no"}"')


def test_fields_reset_after_every_hook_and_not_when_cancelled():
    fields = """extend Seat { mood: number = 2 resets after rest }
    extend Unit { scars: list of number = [] resets after rest }
    state calm: bool = true resets after rest
    rule watching {;finally rest() { log = "{B.mood} {calm}" };before rest() when leader == A { cancel };}"""
    body = """let unit = new Unit { scars: [1] } into deck;B.mood = 5;calm = false;leader = A;rest()
    expect B.mood == 5;leader = B;rest()
    expect log == "5 false" and B.mood == 2 and calm and unit.scars == []"""
    assert_passes(fields, body)


def test_a_seat_acting_secretly_may_use_and_reset_what_is_its_own():
    rules = (
        keen("once per turn")
        .replace('log += "{self.power} "', "self.owner.gold += 1")
        .replace("strike(self.owner, any)", "aim(self.owner)")
    )
    rules += "phase aim(seat: Seat) {};phase turn(seat: Seat) {;aim(seat);aim(seat);}"
    body = "for s in seats { new Unit { traits: [keen] } into s.row };"
    body += "for s in seats secretly {;turn(s);turn(s);};"
    assert_passes(rules, body + "expect A.gold == 2 and B.gold == 2")


@pytest.mark.parametrize(
    ("text", "code", "words"),
    [
        ("rule r { after rest() once per @rset { } }", "unknown-name", "`rest`"),
        ("rule r { after rest() once per @price { } }", "wrong-target", "only a phase ends"),
        ("rule r { after rest() once @rest { } }", "syntax", "once per"),
        ("rule r { after rest() once per rest @when true { } }", "syntax", "comes too late"),
        ("rule r { after rest() @if leader == A { } }", "syntax", "`when`"),
        ("rule r { add 1 to price @once per rest }", "syntax", "only a hook"),
        ("card Gem { cut: number resets after @rest }", "missing-default", "no default"),
        ("kind Tone { pitch: number = 1 resets after @rest }", "misplaced", "never change"),
        ("phase p(n: number = 1 resets after @rest) { }", "misplaced", "parameter"),
        ("state s: number = 0 resets @rest", "syntax", "resets after"),
        (in_example('let yes = A @agrees "Go?"'), "syntax", "whole condition"),
        (in_example('if @leader == A and A agrees "Go?" { }'), "misplaced", "whole condition"),
        (in_example('if @3 agrees "Go?" { }'), "wrong-type", "who agrees"),
        (in_example('if A agrees "Go?" prefer @"yes" { }'), "wrong-type", "unless it is a condition"),
    ],
)
def test_refused(text, code, words):
    assert_reports(text, code, words)
