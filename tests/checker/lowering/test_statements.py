"""Statements, dice, choices, `arranges` and `secretly`."""

import pytest

from tests.checker.arena import assert_passes, assert_reports, in_example

HAND = "".join(f"let u{n} = new Unit {{ power: {n} }} into A.hand;" for n in (1, 2, 3, 4))


@pytest.mark.parametrize(
    "body",
    [
        "let n = 7;n += 1;n -= 2;n *= 3;n /= 4;expect n == 4.5",
        "let best = none;for u in A.hand { if best == none or u.power > best.power { best = u } };"
        "expect best == u4",
        "let xs = [];for u in A.hand { xs += [u] };expect xs[2].power == 2",
        "let pool = A.hand;pool -= [u1];expect count(pool) == 3 and count(A.hand) == 4",
        "let place = A.row;place = A.rear;move u1 to place;expect u1 in A.rear",
        "let xs = [1];let ys = xs;xs += [2];expect ys == [1]",
        "let n = 0;while n < 3 { n += 1 };expect n == 3",
        'if false { log = "a" } else if true { log = "b" } else { log = "c" };expect log == "b"',
        "for u in A.hand { move u to deck };expect count(A.hand) == 0 and deck[4] == u4",
        'for u in A.hand where u.power > 1 order by -u.power { log += "{u.power}" };expect log == "432"',
        "move u1 to A.row[2];move u2 to A.row;move u3 to A.row;expect A.row == [u2, u1, u3]",
        "move u1 to A.row;move u2 to A.row;expect u1.neighbours == [u2] and left_of(u2) == u1",
        "move u1 to B.row;expect u1.owner == B and u1.zone == row",
        "move u1 to A.hand;expect A.hand[4] == u1",
        "shuffle A.hand;expect sum(u.power for u in A.hand) == 10",
        "shuffle deck;expect deck[1] == none",
        "let n = strike(A, 3);n = strike(A);expect n == 1",
        "end game with B;expect winner == B and game_over",
        "dice 3, 5, 2;expect roll 2d6 * 10 + roll [1, 2] == 82",
        "dice 4;expect (false and roll d6 > 0) or (if true then roll d6 else roll d8) == 4",
        "dice 2, 6, 1;expect [roll d6 for n in 1..3] == [2, 6, 1]",
        "dice 6, 6, 1;let n = 0;while roll d6 == 6 { n += 1 };expect n == 2",
        "A chooses u from A.hand prefer -abs(u.power - 2.5);expect u == u2",
        "A chooses u from A.hand where u.power < 3 prefer u.power;expect u == u2",
        "A chooses u from B.hand;expect u == none",
        "A may choose u from A.hand prefer u.power - 4;expect u == none",
        "A may choose u from A.hand prefer u.power - 3;expect u == u4",
        'answers u3, none;A chooses u from A.hand "Pick {A}";'
        "A may choose n from 1..3 prefer n;expect u == u3 and n == none",
        "A arranges u from A.hand into [row, rear] as [[1, 1], [2, 0]] prefer A.total;"
        "expect A.total == 7 and A.hand == [u1, u2]",
        "A arranges u from A.hand into row where u.slot == u.power - 1;expect A.row == [u2, u3, u4]",
        "A arranges u from [u1] into row as [3];expect A.row[1] == u1 and count(A.row) == 1",
        "answers [[u2], [u1]];A arranges u from A.hand into [row, rear] as [1, 1];"
        "expect A.row == [u2] and A.rear == [u1]",
        "A.gold = 1;B.gold = 2;for s in seats secretly { s.gold += s.next.gold };"
        "expect A.gold == 3 and B.gold == 3",
        "for s in seats secretly {;s.gold = count(A.row);"
        "for u in take(1, s.hand) { move u to s.row };};expect B.gold == 0 and A.row == [u1]",
    ],
)
def test_meaning(body):
    assert_passes("", HAND + body)


def test_a_phase_may_end_in_an_endless_loop_or_with_the_game():
    declarations = (
        "phase p -> number { while true { return 1 } };"
        "phase q -> number {;end game with none;};phase r {;q();rest();}"
    )
    assert_passes(declarations, 'let n = p();r();expect n == 1 and log == ""')


@pytest.mark.parametrize(
    ("body", "code", "words"),
    [
        ("let n = 1;let @n = 2", "duplicate", "leave out `let`"),
        ("@streak = 2;A.gold = streak", "unknown-name", "let streak ="),
        ("if true { let inner = 1 };A.gold = @inner", "unknown-name", "`inner`"),
        ("let n = 1;n = @sun", "wrong-type", "a number"),
        ("let n = none;n = 1;n = @sun", "wrong-type", "a number"),
        ("let n = @prise;n += 1;A.gold = n.power", "unknown-name", "`price`"),
        ("@price = 1", "not-assignable", "rule"),
        ("@bonus += 1", "not-assignable", "variant"),
        ("@u.owner = A", "not-assignable", "move"),
        ("@A.row[1] = u", "not-assignable", "move"),
        ("for n in 1..3 { @n = 1 }", "not-assignable", "loop"),
        ("u.power @== 2", "syntax", "="),
        ("@rest", "no-effect", "rest("),
        ("@might(u)", "no-effect", "let"),
        ("@rets()", "unknown-name", "`rest`"),
        ("let n = @rest()", "no-result", "no result"),
        ("let n = 1 + @strike(A)", "phase-in-expression", "let outcome"),
        ("if @strike(A) > 1 {}", "phase-in-expression", "let outcome"),
        ("@strike()", "arguments", "1 to 2"),
        ("@return 1", "no-result", "->"),
        ("@cancel", "misplaced", "`before`"),
        ("@expect true", "misplaced", "example"),
        ("say @1", "wrong-type", "{1}"),
        ('say "{@prise}"', "unknown-name", "`price`"),
        ("end game with @u", "wrong-type", "u.owner"),
        ("move u to @row", "whose-zone", "A.row"),
        ("move u to @A.book", "wrong-type", "Spell"),
        ("move u to @A", "wrong-type", "a zone"),
        ("shuffle @[1, 2]", "wrong-type", "a zone"),
        ("new @Spell {} into pile", "missing-field", "`cost`"),
        ("new Spell { @cots: 1 } into pile", "unknown-field", "`cost`"),
        ("new Unit { power: 1, @power: 2 } into pile", "duplicate", "twice"),
        ("@u chooses n from 1..3", "wrong-type", "u.owner"),
        ("A chooses n from 1..3 prefer @n > 1", "wrong-type", "a number"),
        ("A chooses n from 1..3 prefer @roll d6", "dice-in-value", "advice"),
        ("A chooses n from 1..3 prefer @deck[1].power", "peeking", "can't see"),
        ("A arranges c from A.hand into row prefer @c.power", "misplaced", "whole arrangement"),
        ("A arranges c from A.hand into @book", "wrong-type", "Spell"),
        ("A arranges c from A.hand into [row, rear] as @[[1, 1], [2]]", "arranges", "2 zones"),
        ("for s in seats secretly { @leader = s }", "secretly", "`state`"),
        ("let n = 0;for s in seats secretly { @n += 1 }", "secretly", "`n` is shared"),
        ("for s in seats secretly { @return }", "secretly", "after the block"),
        ("for s in @1..2 secretly { s.gold = 1 }", "wrong-type", "Seat"),
    ],
)
def test_refused(body, code, words):
    assert_reports(f"phase p(u: Unit) {{;{body};}}", code, words)


@pytest.mark.parametrize(
    "text",
    [
        "phase @p -> number { if true { return 1 } }",
        "phase @p -> number { for n in 1..2 { return n } }",
        "phase @p -> number { while price > 1 { return 1 } }",
        "phase p -> number { @return }",
    ],
)
def test_a_missing_return(text):
    assert_reports(text, "missing-return", "a number")


@pytest.mark.parametrize(
    ("body", "code", "words"),
    [
        ("move @deck[1] to A.hand", "none", "`deck[1]` is none|no card to move"),
        ("for u in A.hand { @move u to A.row }", "full-zone", "`A.row` is full"),
        ("move u1 to A.row;@move u2 to A.row[1]", "full-zone", "taken"),
        ("@move u1 to A.row[4]", "zone", "no slot 4"),
        ("@move Card(u1) to A.book", "wrong-type", "can't hold"),
        ("@leader chooses n from 1..2", "none", "nobody"),
        ("B chooses u from A.hand prefer @u.power", "peeking", "B can't see"),
        ("B chooses n from 1..2 prefer n * count(u for u in @A.hand)", "peeking", "B can't see"),
        ("for s in seats secretly { @A.gold = 1 }", "secretly", "B may change only"),
        ("for s in seats secretly { @move u1 to deck }", "secretly", "`deck`"),
    ],
)
def test_found_in_play(body, code, words):
    assert_reports(in_example(HAND + body), code, words)
