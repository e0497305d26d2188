"""Declarations, names and files."""

import pytest

from superclub_dsl.rulesets.choice import RuleChoice
from superclub_dsl.validation.validation import validate
from superclub_dsl.workspace.library import Library
from superclub_dsl.workspace.workspace import Workspace
from tests.checker.arena import ARENA, assert_passes, assert_reports, check, expansion
from tests.support import write


@pytest.mark.parametrize(
    ("declarations", "body"),
    [
        ("value a = b + 1;value b = 2", "expect a == 3"),
        ("value w = v(1) + 1;value v(n: number = w + 1) = n", "expect v() == 3"),
        ("value price = 1", "expect price == 1 and arena.price == 10 and mine.price == 1"),
        ("value count = 7;value winner = 8", "expect count + winner == 15"),
        ("", "let price = 2;if true {;let price = 3;};expect price == 2"),
        (
            "value card = 1;value value = 2;value class = 3;value whenever = 4",
            "expect card + value + class + whenever == 10",
        ),
        (
            "value rule(zone: number, state: number = 5) = zone + state",
            "expect rule(1) == 6 and rule(1, 1) == 2",
        ),
        ("value sunny = 1;rule price {}", "expect sunny == 1"),
        ("Suit star {}", "expect Suit == [sun, moon, star]"),
        ('kind K { n: number, t: text = "x" };K k { n: 2 }', 'expect k.n == 2 and k.t == "x"'),
        (
            "extend Suit { heat: number = 1 };Suit star { heat: 9 }",
            "expect [s.heat for s in Suit] == [1, 1, 9]",
        ),
        (
            "extend Card { fee: number = bonus + 2 }",
            "let s = new Spell { cost: 1 } into pile;expect s.fee == 2",
        ),
        ("extend Seat { bag: list of number = [] }", "A.bag += [1];expect A.bag == [1] and B.bag == []"),
        (
            "extend Unit { power: number = 9 }",
            "let u = new Unit {} into deck;expect u.power == 9 and u.arena.power == 1 and u.might == 1",
        ),
        ("state best: Unit;state all: list of Unit", "expect best == none and all == []"),
        ("variant v = moon;variant w = [1, 2]", "expect v == moon and w == [1, 2]"),
        ("measure m = A.gold + 1", "expect m == 1"),
        ("for arena { value v = 1 }", "expect v == 1"),
        ("zone spot of Unit: 1 slot", "let u = new Unit {} into spot;expect spot[1] == u"),
    ],
)
def test_meaning(declarations, body):
    assert_passes(declarations, body)


@pytest.mark.parametrize(
    ("text", "code", "words"),
    [
        ("value v = 1;phase @v() {}", "duplicate", "line 2"),
        ("rule r {};rule @r {}", "duplicate", "line 2"),
        ("trait t for Unit {};trait @t for Unit {}", "duplicate", "line 2"),
        ("kind K = a, @a", "duplicate", "`a`"),
        ("card C2 { n: number, @n: number };phase p { new C2 { n: 1 } into pile }", "duplicate", "`n`"),
        ("card C2 { @name: text }", "duplicate", "every card"),
        ("value v(a: number, @a: number) = a", "duplicate", "two parameters"),
        ("value v(a: number = 1, @b: number) = a", "missing-default", "last"),
        ("extend Unit { @fee: number }", "missing-default", "fee: number ="),
        ("extend @Unti { fee: number = 0 };value v(u: Unit) = u.fee", "unknown-name", "`Unit`"),
        ("extend @number { fee: number = 0 }", "wrong-type", "has none"),
        ("value v(u: @Unti) = u.power + u.might", "unknown-name", "`Unit`"),
        ("value v(n: @int) = n", "unknown-name", "`number`"),
        ("state s: @list", "type", "list of"),
        ("state s: list of number = @none", "wrong-type", "never none"),
        ("state s: number = @A.gold", "not-constant", "A.gold"),
        ("zone z of @Suit;value v = count(z) + z[1].power", "wrong-type", "not a card"),
        ("zone @z of Unit: private", "zone", "per seat"),
        ("@Unit hero { power: 1 }", "wrong-type", "card list"),
        ("kind K { n: number };K @k {}", "missing-field", "`n`"),
        ("kind K { size: number };K k { @sise: 1 }", "unknown-field", "`size`"),
        ("value v -> text = @1", "wrong-type", "text"),
        ("measure m = @sun", "wrong-type", "number"),
        ("variant v = @9 in 0..3", "out-of-range", "0..3|9"),
        ("variant v = @3 in [1, 2]", "out-of-range", "1, 2"),
        ("variant v = @1 { add 1 to price }", "wrong-type", "`on` or `off`"),
        ("variant v = @none", "wrong-type", "doesn't say which"),
        ("variant v = @A.gold", "not-constant", "A.gold"),
        ("variant v = off { add 1 to @prise }", "unknown-name", "`price`"),
        ("rule r { set bonus to @7 }", "out-of-range", "0..3"),
        ("value v(n: number = @v()) = n", "cycle", "`n`"),
        ("value w = v() + 1;value v(n: number = @w + 1) = n", "cycle", "w"),
        ("value v(n: number = w + 1) = n;value w = @v() + 1", "cycle", "`n`"),
        ("trait t(@xs: list of number) for Unit {}", "wrong-type", "printed"),
        ("trait t for @Unti { add 1 to might(self) when self.power > 1 }", "unknown-name", "`Unit`"),
        ("value @when = 1;value v = 2", "reserved-word", "`when`"),
        ("use @wildcard;value v = veteran", "unknown-file", "`wildcards`"),
        ("use @wildcards", "wrong-game", "not for arena"),
        ("for @rivals { value v = 1 }", "wrong-game", "header"),
        ("value v = @nowhere.price", "unknown-name", "`nowhere`"),
        ("value own = 1;value v = arena.@own", "unknown-name", "write `mine.own`"),
        ("value v(u: @none) = 1", "reserved-word", "`none`"),
        ("value v = arena.@prise", "unknown-name", "`price`"),
    ],
)
def test_refused(text, code, words):
    assert_reports(text, code, words)


def test_what_a_file_uses_is_nearer_than_the_game():
    assert_passes("use one", "expect price == 2 and arena.price == 10", one="use two", two="value price = 2")


def test_files_may_use_each_other():
    assert_passes("use one;value a = 1", "expect b == 2", one="use mine;value b = a + 1")


def test_an_expansions_name_never_changes_what_the_game_means():
    assert_passes(
        "value might(u: Unit) = 99", "let u = new Unit {} into A.row;expect A.total == 1 and u.might == 99"
    )


TWINS = {
    "one": "value v = 1;extend Unit { age: number = 1 };phase p() {};kind K = k1",
    "two": 'value v = "2";extend Unit { age: text = "2" };phase p(n: number) {};kind K = k2',
}


def test_equally_near_names_are_told_apart_by_their_file():
    body = (
        "let u = new Unit {} into deck;one.p();let k: two.K = k2;"
        "expect one.v == u.one.age and two.v == u.two.age"
    )
    assert_passes("use one;use two", body, **TWINS)


@pytest.mark.parametrize(
    "text",
    [
        'value w = @v + "x"',
        'value w(u: Unit) = u.@age + "x"',
        "phase q { @p(1) }",
        "state s: @K = k2",
        'rule r { set @v to "x" }',
        'phase q { new Unit { @age: "x" } into deck }',
    ],
)
def test_equally_near_names_are_one_error_where_used(text):
    assert_reports(f"use one;use two;{text}", "ambiguous-name", "`one.|`two.", **TWINS)


def test_a_name_in_a_file_that_is_not_used_says_so():
    files = {
        "arena.rules": ARENA,
        "one.rules": expansion("one", "value v = 1"),
        "mine.rules": expansion("mine", "value w = v"),
    }
    (found,) = validate(
        ["mine.rules"], RuleChoice(expansions=["one.rules"]), library=Library(Workspace().with_unsaved(files))
    ).diagnostics
    assert found.help == "`v` is declared in one: add `use one` to this file"


def test_every_independent_mistake_is_reported_and_nothing_that_follows_from_one():
    report = check(
        "rule one {;add 1 too price;};value fine = 3;value broken = (1 +;rule two {;add fine to prise;}"
        ';value three = fine + "x";value four = three + broken + 1;phase p { A.gold = four }'
    )
    assert [each.location.line for each in report.diagnostics] == [3, 6, 8, 10]


def test_a_games_modules_see_each_other(folder):
    write("duel.rules", 'game duel "G" for 2 seats\nuse one\nuse two\nexample "E" { expect b == 2 }')
    write("one.rules", 'module one "1"\nvalue a = 1')
    write("two.rules", 'module two "2"\nvalue b = a + 1')
    report = validate([folder])
    assert (report.diagnostics, report.passed) == ([], 1)
