"""The forms that card games need. The agreement tests play them in both engines."""

import pytest

from tests.checker.arena import assert_passes, assert_reports, in_example

CARDS = (
    "let u = new Unit { power: 2 } into A.row;let v = new Unit { power: 5 } into B.row;"
    "let s = new Spell { cost: 3 } into A.book;"
)


def test_is_narrows_wherever_the_test_has_held():
    assert_passes(
        "value size(c: Card) = if c is Unit then c.power else if c is not Spell then 0 else c.cost;"
        "value big(c: Card) = c is Unit and c.power > 2;value small(c: Card) = c is not Unit or c.power < 3;"
        "value noted(c: Card) = 0;rule r { add c.cost to noted(any c) when c is Spell };"
        "phase hit(c: Card) {;if c is not Unit { return };c.power -= 1;}",
        CARDS + "let all = [u, v, s];hit(u);hit(s);"
        "expect [c.size for c in all] == [1, 5, 3] and [c.noted for c in all] == [0, 0, 3];"
        "expect [c.big for c in all] == [false, true, false];"
        "expect [c.small for c in all] == [true, false, true];"
        "expect sum(c.might for c in all where c is Unit) == 6 and all[4] is not Card;"
        "A chooses c from all where c is Unit prefer c.power;expect c.power == 5",
    )


@pytest.mark.parametrize(
    "body",
    [
        'if c is Unit {;c = pile[2];log = "{c.@power}";}',
        "if c is Unit {;while true {;c.@power += 1;c = pile[2];};}",
        "if c is Unit or true { c.@power = 1 }",
        "if c is Unit { rest() } else { c.@power = 1 }",
    ],
)
def test_a_name_is_not_narrowed_where_it_may_be_another_card(body):
    assert_reports(in_example(f"let c = pile[1];{body}"), "unknown-field", "`c is Unit`")


def test_a_choices_block_runs_only_with_an_answer():
    assert_passes(
        "",
        CARDS + "answers u, none, [], 2, u;"
        'A may choose c from A.row { log += "{c} " } else { log += "no " };'
        'A may choose c from A.row { log += "{c} " } else { log += "pass " };'
        'A chooses c from A.rear { log += "{c} " };'
        'A chooses c from A.row taking 0..1 as cs { log += "some " } else { log += "nothing " };'
        'A chooses n from 1..2, c from A.row { log += "{n}{c}" };'
        'expect log == "u pass nothing 2u"',
    )


def test_a_target_is_a_card_or_a_seat():
    assert_passes(
        "phase hurt(t: Target) {;if t is Seat { t.gold -= 1 } else if t is Unit { t.power -= 1 };};"
        'rule r { after hurt(any c: Unit) { log += "{c.power} " } };'
        'trait thorn for Unit { after hurt(self) { log += "ow " } }',
        CARDS + "v.traits = [thorn];let all = seats + A.row + B.row;answers v, B, [A, u];"
        "A chooses t from all { hurt(t) };A chooses t from all { hurt(t) };"
        "A chooses t from all taking 2 as both { for each in both { hurt(each) } };hurt(s);"
        'expect log == "4 ow 1 " and [A.gold, B.gold] == [-1, -1];'
        'expect "{all} / {all[3]} {all[9]}" == "A, B, u, v / u none";'
        "expect u in all and B in all and s not in all and all[1] == A and all - [u, A] == [B, v];"
        "expect Unit(all[1]) == none and index(all, v) == 4",
    )


def test_cards_are_found_by_name():
    assert_passes(
        'phase stock() {;for n in 1..2 {;new Unit { name: "Ox" } into pile;'
        'new Unit { name: "Elk" } into pile;};};'
        "value left(name: Name of Unit) = count(c for c in pile where c.name == name)",
        'stock();expect pile["Elk"] == pile[2] and piles(pile) == take(2, pile) and left("Ox") == 2;'
        'expect A.row["Ox"] == none and distinct(c.name for c in pile) == ["Ox", "Elk"]',
    )


def test_a_written_name_must_be_a_cards():
    stock = 'phase stock() { new Unit { name: "Silver" } into deck };'
    assert_reports(stock + 'value v = deck[@"Silvr"]', "unknown-card", "no Unit|did you mean `Silver`")
    assert_reports(stock + 'value v(n: Name of Spell) = n;value w = v(@"Silver")', "unknown-card", "no Spell")


LASTING = (
    "phase boost(c: Unit, n: number) { add n to might(c) until rest };"
    "phase double(c: Unit) { multiply might(c) by 2 until strike };"
    "phase fix(c: Unit, n: number) { set might(c) to n until rest };"
    "phase level() { set might(any) to 1 until strike };"
    "phase rally(who: Seat) { add c.power to might(any c) when c.owner == who until rest };"
    "phase stun(c: Unit) { forbid ready(c) until rest };"
    "phase fort(who: Seat, z: Zone of Unit) { keep total(who, z) at least 7 until rest };"
    "phase mute(c: Card) { forbid active(c, any) until rest };"
    "trait tall(n: number = 1) for Unit { add 10 * n to might(self) };"
    "phase lend(c: Unit) { add tall to c.traits until rest };"
    "phase lend_long(c: Unit) { add [tall] to c.traits until strike };"
    "phase end_turn() { rest() }"
)


@pytest.mark.parametrize(
    "body",
    [
        "boost(u, 1);boost(u, 2);double(u);double(u);expect [u.might, v.might] == [20, 5];"
        "rest();expect u.might == 8;strike(A);expect u.might == 2",
        "fix(u, 8);fix(u, 7);boost(u, 1);expect u.might == 8;level();expect [u.might, v.might] == [2, 1];"
        "fix(v, 3);expect v.might == 3;strike(A);expect [u.might, v.might] == [8, 3]",
        "fix(u, 8);level();reset u;fix(u, 7);expect u.might == 7",
        "rally(A);let w = new Unit { power: 3 } into A.row;expect [u.might, v.might, w.might] == [4, 5, 6]",
        "stun(u);fort(A, rear);expect not u.ready and v.ready;"
        "expect [total(A, rear), total(A, row), total(B, rear)] == [7, 2, 0];rest();expect u.ready",
        "u.traits = [tall];mute(u);expect u.might == 2;rest();expect u.might == 12",
        "lend(u);lend(u);expect u.might == 12 and tall in u.traits;rest();expect u.traits == []",
        "u.traits = [tall];lend(u);rest();expect u.traits == [tall(1)]",
        "lend(u);u.traits += [tall];rest();expect u.traits == [tall(1)]",
        "u.traits = [tall(2)];lend(u);expect u.might == 32;rest();expect u.might == 22",
        "lend(u);lend_long(u);rest();expect u.traits == [tall(1)];strike(A);expect u.traits == []",
        "for each in seats secretly {;boost(each.row[1], 1);lend(each.row[1]);};"
        "expect [u.might, v.might] == [13, 16];rest();expect [u.might, v.might] == [2, 5]",
        "boost(u, 1);lend(u);u.power = 9;reset u;expect u.might == 2 and u.traits == []",
    ],
)
def test_an_effect_lasts_until_its_phase_ends(body):
    assert_passes(LASTING, CARDS + body)


def test_zone_hooks_hear_of_every_way_that_a_card_moves():
    assert_passes(
        'rule r {;after any c enters row { log += "+{c} " };'
        'after any c: Unit leaves A.row { log += "-{c} " };'
        'after any c enters pile from book { log += "cast " };}',
        CARDS + 'move u to A.row[3];move [u, s] to pile;expect log == "+u +v -u cast ";log = "";'
        'move v to A.row;swap u with v;expect log == "+u -v ";log = "";'
        'move v to A.hand;move u to pile;log = "";answers [[v]];'
        'A arranges c from A.hand into row;expect log == "+v "',
    )


def test_a_trait_hears_its_own_card_leave_play_if_it_was_active():
    assert_passes(
        'trait last for Unit { after self leaves row { log += "{self} " } };'
        "rule r { forbid active(any c: Unit, any) when c.power == 5 }",
        CARDS + 'u.traits = [last];v.traits = [last];move [u, v] to pile;move u to deck;expect log == "u "',
    )


def test_a_card_knows_its_true_owner():
    assert_passes(
        "",
        CARDS + "let w = new Unit {} into deck;expect w.true_owner == none and u.true_owner == A;"
        "move [u, w] to B.row;move [u, w] to pile;move w to A.hand;"
        "expect [u.true_owner, w.true_owner] == [A, B];"
        "w.true_owner = A;move w to deck;expect w.true_owner == A",
    )


def test_a_card_keeps_what_was_printed_on_it():
    assert_passes(
        "trait tall for Unit",
        CARDS + "u.power = 7;u.suit = moon;u.traits = [tall];let w = new copy of u into A.row;"
        "expect [printed(u.power), w.power, printed(w.power)] == [2, 7, 2] and printed(u.traits) == [];"
        "reset u.power;expect u.power == 2 and u.suit == moon;"
        "reset(w);expect w.suit == sun and w.traits == []",
    )


def test_swap_needs_no_spare_room():
    assert_passes(
        "",
        CARDS + "let w = new Unit {} into A.row;let x = new Unit {} into A.row;"
        "swap u with x;swap w with v;expect take(3, A.row) == [x, v, u] and B.row[1] == w;"
        "move [u, w, x] to deck;swap u with x;swap deck[2] with v;"
        "expect take(3, deck) == [x, v, u] and A.row[2] == w;"
        "swap u.power with s.cost;expect [u.power, s.cost] == [3, 2]",
    )


def test_the_seat_in_turn_goes_first():
    assert_passes(
        "rule r { set seat_in_turn to leader };"
        'trait one for Unit { after rest() when self.owner != none { log += "{self}1 " } };'
        "trait two for Unit { after rest() when self.owner != none {;"
        'log += "{self}2 ";move self to A.rear;} }',
        CARDS
        + 'u.traits = [one, two];v.traits = [one, two];leader = B;rest();expect log == "rest v1 v2 u1 u2 ";'
        'log = "";move v to B.row;leader = none;rest();expect log == "rest u1 u2 v1 v2 "',
    )


@pytest.mark.parametrize(
    ("text", "code", "words"),
    [
        ("value v(c: Unit) = @c is Spell", "wrong-type", "a Unit is never a Spell"),
        ("value v(c: Unit) = @c.suit is Suit", "wrong-type", "`==`"),
        ("value v(t: Target) = t.@power", "unknown-field", "`t is Unit`"),
        ("value v = printed(@A.gold)", "wrong-type", "only a card's fields"),
        ("rule r { @before any c enters row { cancel } }", "misplaced", "write `after`"),
        ("phase p() { add 1 to price until @bonus }", "wrong-target", "only a phase ends"),
        ("phase p(c: Unit) { add 1 to @power(c) until rest }", "wrong-target", "is a field"),
        ("phase p(c: Unit) { add @c.might to might(any c) until rest }", "cycle", "might"),
        ("phase p() { @add 1 to price }", "syntax", "`until`"),
        ("phase p(c: Unit) { swap c with @3 }", "wrong-type", "a Card"),
        (in_example("@add 1 to price until rest"), "misplaced", "put it in a phase"),
    ],
)
def test_mistakes(text, code, words):
    assert_reports(text, code, words)


def test_the_new_words_are_still_names():
    assert_passes(
        'phase swap(is: number, until: number) { log += "{is}{until}" };phase reset() { log += "!" };'
        "phase add(leaves: number) { swap(leaves, 2) };rule r { after add(any enters) { reset() } }",
        'let set = 1;set += 1;add(set);expect log == "22!"',
    )


def test_a_field_that_names_cards_must_be_text():
    assert_reports("value v(n: Name of Unit.@power) = n", "unknown-field", "no text field called `power`")
