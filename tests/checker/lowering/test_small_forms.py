"""Moving and copying several cards, rolling lists, `break`, shared wins and names for types."""

import pytest

from tests.checker.arena import assert_passes, assert_reports, in_example

DECK = "for n in 1..4 { new Unit { power: n } into deck };"


@pytest.mark.parametrize(
    "body",
    [
        DECK
        + "move take(3, deck) to A.hand;expect [u.power for u in A.hand] == [1, 2, 3] and count(deck) == 1",
        DECK + "move [deck[4], deck[3]] to deck[1];expect [u.power for u in deck] == [4, 3, 1, 2]",
        DECK + "move take(2, deck) to A.row[2];expect A.row[1] == none and A.row[3].power == 2",
        DECK + "move deck to pile;move pile to pile;expect count(pile) == 4",
        "new Spell { cost: 3 } into pile;let c = new copy of pile[1] into pile;expect Spell(c).cost == 3",
        "dice 2;let seat = roll seats;expect seat == B",
        DECK + "dice 3;expect (roll deck).power == 3",
        "let sides = 3;dice 3, 2, 1;expect [roll 1..sides, 1 + roll 1..2, roll bonus..sides] == [3, 3, 1]",
        "let faces = [2];dice 2;expect (roll faces..3) == [2, 3]",
        'for i in 1..3 {;for j in 1..3 {;if j > i { break };log += "{j}";};};expect log == "112123"',
        'expect distinct([2, 1, 2]) == [2, 1] and distinct(["a", "a"]) == ["a"]',
        "expect A.previous == B and B.previous == A",
        "end game with [B, none, A, B];expect winners == [B, A] and winner == none and payoff(A) == 1",
        "end game with B;expect winners == [B] and winner == B and payoff(A) == 0",
        "end game with [];expect game_over and winners == []",
    ],
)
def test_it_does_what_it_says(body):
    assert_passes("", body)


def test_a_copy_has_the_fields_and_traits_of_expansions_too():
    declared = 'extend Unit { age: number = 0 };trait old(n: number) "Old." for Unit'
    body = (
        'let u = new Unit { name: "U", age: 9, traits: [old(2)] } into deck;let c = new copy of u into deck;'
    )
    assert_passes(declared, body + 'expect c != u and c.name == "U" and c.age == 9 and c.traits == [old(2)]')


def test_shared_winners_outlast_a_finally_hook():
    declared = 'phase close() { end game with [A, B] };rule r { finally close() { log = "{winners}" } }'
    assert_passes(declared, 'close();expect winners == [A, B] and log == "A, B"')


def test_a_type_may_have_a_name():
    declared = "type Lines = list of Line;type Line = Zone of Unit;value widest(lines: Lines) = lines[1]"
    assert_passes(declared, "expect widest([rear, row]) == rear")


@pytest.mark.parametrize(
    ("text", "code", "words"),
    [
        (in_example("@break"), "misplaced", "in none"),
        (in_example("for s in seats secretly { @break }"), "secretly", "every seat must finish"),
        ("phase p() -> number { while true { break } }".replace("p()", "@p()"), "missing-return", "return"),
        (in_example("move @seats to deck"), "wrong-type", "what is moved"),
        (in_example("move A.book to @deck"), "wrong-type", "can't go there"),
        (in_example("new copy of @A into deck"), "wrong-type", "what is copied"),
        (in_example("end game with @[1]"), "wrong-type", "the winner"),
        (in_example("show deck to @3"), "wrong-type", "who is shown it"),
        (in_example('say "x" to @deck'), "wrong-type", "who hears it"),
        ("type Loop = list of @Loop", "cycle", "made of itself"),
    ],
)
def test_refused(text, code, words):
    assert_reports(text, code, words)


@pytest.mark.parametrize("roll", ["roll 1..6 + 1", "roll bonus..6 + 1"])
def test_a_sum_after_a_rolled_range_needs_brackets(roll):
    assert_reports(f"phase p() {{ let n = @{roll} }}", "roll-range", "(roll|roll (")
