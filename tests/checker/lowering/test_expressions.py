"""What expressions mean, and what is refused in them."""

import pytest

from tests.checker.arena import assert_passes, assert_reports, in_example

TABLE = """let a = new Unit { power: 2 } into A.row;let b = new Unit { power: 5, suit: moon } into A.row[3]
let s = new Spell { cost: 1 } into pile;"""

# Each expression, and the text that it shows as.
VALUES = {
    "0.1 + 0.2 == 0.3": "true",
    "[1 / 3, 2 / 3, -2 / 3, 10 / 4]": "0.3333, 0.6667, -0.6667, 2.5",
    "[0.0001 * 0.5, -0.0001 * 0.5, 0.0001 / 2, 0.0001 / -2]": "0.0001, -0.0001, 0.0001, -0.0001",
    "[a.power * 0.0001 / 4, -a.power * 0.0001 / 4]": "0.0001, -0.0001",
    "[7 % 3, -7 % 3, 7 % -3, 5.5 % 2]": "1, 2, -2, 1.5",
    "[2 + 3 * 4, (2 + 3) * 4, 10 - 2 - 3, - -1]": "14, 20, 5, 1",
    "[abs(-2), floor(-1.5), ceil(-1.5), ceil(1.0001), min(3, 1, 2), max(3, 4)]": "2, -2, -1, 2, 1, 4",
    "[on == true, off == false, none == none, leader == none, a != none]": "true, true, true, true, true",
    "[not 1 > 2, true or false and false, 2 in 1..3, 4 not in 1..3]": "true, true, true, true",
    "[false and 1 / 0 > 0, true or leader.gold > 0]": "false, true",
    "if true then 1 else 1 / 0": "1",
    "[1, 2,] + [3] + []": "1, 2, 3",
    "[1, 2, 1, 3] - [1]": "2, 3",
    "count(3..1)": "0",
    "1..a.power + 1": "1, 2, 3",
    "[[4, 5][2], [4, 5][3], min([]), max([])]": "5, none, none, none",
    "[index([4, 5], 5), index([4, 5], 6)]": "2, none",
    "[A.row[1], A.row[2], A[row][3], A.row[9], deck[1]]": "a, none, b, none, none",
    "[unit.power for unit in A.row]": "2, 5",
    "[count(A.row), count(A.row + B.row), sum([]), index(A.row, b)]": "2, 2, 0, 2",
    "[n for n in [3, 1, 4, 2] where n > 1 order by -n]": "4, 3, 2",
    "[n for n in [3, 1, 4, 2] order by n % 2]": "4, 2, 3, 1",
    "[n for n in [3, 1, 4, 2] order by [n % 2, n]]": "2, 4, 1, 3",
    "[x * y for x in 1..2 for y in x..2]": "1, 2, 4",
    "[some([]), every([])]": "false, true",
    "[some(u.ready for u in A.row), every(u.power > 2 for u in A.row)]": "true, false",
    "take(2, [7, 8, 9]) + take(5, [1]) + take(0, [2])": "7, 8, 1",
    "take(1, A.row)": "a",
    "seats + [A.next, B.next]": "A, B, B, A",
    "[a.owner, s.owner]": "A, none",
    "[a.zone == row, a in A.row, a in B.row, s in pile]": "true, true, false, true",
    "[a.slot, b.slot, count(a.neighbours), (b).power, b.might, A.total]": "1, 3, 0, 5, 5, 7",
    "[left_of(a), right_of(a), left_of(b)]": "none, none, none",
    "[Unit(Card(a)), Unit(s), Unit(none)]": "a, none, none",
    "Suit": "sun, moon",
    "[playing mine, playing arena, playing top_six]": "true, true, false",
    '["a" < "b", "a" + "b" == "ab"]': "true, true",
    '"\\"{a}\\" \\{{b.suit}\\}"': '\\"a\\" \\{moon\\}',
    "[(price supposing leader = B), price]": "110, 10",
    "[(A.total supposing a.power = 10, b.power = 20), A.total]": "30, 7",
}


@pytest.mark.parametrize("expression", VALUES)
def test_value(expression):
    assert_passes("", f'{TABLE}let x = {expression};expect "{{x}}" == "{VALUES[expression]}"')


@pytest.mark.parametrize(
    ("formula", "code", "words"),
    [
        ("@prise", "unknown-name", "did you mean `price`"),
        ("@power", "unknown-name", "is a field"),
        ("total(A, @raer)", "unknown-name", "`rear`"),
        ("@mihgt(u) + 1", "unknown-name", "`might`"),
        ("u.@powre", "unknown-field", "`power`"),
        ("u.@gold", "unknown-field", "u.owner.gold"),
        ("A.@deck", "unknown-field", "shared"),
        ("A.row.@power", "unknown-field", "each item"),
        ("pile[1].@power", "unknown-field", "Unit(pile[1]).power"),
        ("@u.might()", "misplaced", "might(u)"),
        ("@len(A.row)", "unknown-name", "`count`"),
        ("@True", "unknown-name", "`true`"),
        ("@d6", "unknown-name", "`roll d6`"),
        ("@sunny", "unknown-name", "is a rule"),
        ("Suit.@moon", "unknown-field", "`moon` alone"),
        ("@self", "misplaced", "trait"),
        ("@result", "misplaced", "`after`"),
        ("@Unit", "misplaced", "is a type"),
        ("@E", "unknown-name", "`E`"),
        ('1 + @"x"', "wrong-type", "a number|text"),
        ('"x" + @1', "wrong-type", '"{1}"'),
        ("1 + @true", "wrong-type", "if true then 1 else 0"),
        ("@u.suit == row", "wrong-type", "never be equal"),
        ('@u.suit == "moon"', "wrong-type", "did you mean `moon`"),
        ("@u.zone == A.row", "wrong-type", "u in A.row"),
        ("@sun < moon", "wrong-type", "a number"),
        ("@A in A.row", "wrong-type", "never in"),
        ("if @u.power then 1 else 2", "wrong-type", "u.power > 0"),
        ("if true then 1 else @sun", "wrong-type", "`else` gives a Suit"),
        ("[1, @sun]", "wrong-type", "mixes"),
        ("[1] + @2", "wrong-type", "`[2]`"),
        ("sum(@A.row)", "wrong-type", "list of number"),
        ("some(@[1])", "wrong-type", "list of bool"),
        ("[x for x in @3]", "wrong-type", "1..3"),
        ("[x for x in A.row order by @x]", "wrong-type", "order by"),
        ("count(@row)", "whose-zone", "A.row"),
        ("A[@deck]", "whose-zone", "no seat"),
        ("[1, 2][@0]", "index", "number 1"),
        ("[1, 2][@1.5]", "index", "whole"),
        ("@might()", "arguments", "1 argument|might(unit: Unit)"),
        ("@total(A, row, 1)", "arguments", "1 to 2 arguments"),
        ("@count(A.row, 1)", "arguments", "1 argument"),
        ("@leader(1)", "arguments", "no brackets"),
        ("might(@A)", "wrong-type", "a Unit|a Seat"),
        ("@roll d6", "dice-in-value", "a value"),
        ("@strike(A)", "phase-in-expression", "can't make things happen"),
        ("@new Unit {} into deck", "misplaced", "in a phase"),
        ("playing @wildcard", "unknown-file", "`wildcards`"),
        ("(1 supposing @price = 2)", "not-assignable", "a value"),
        ("(1 supposing leader = @2)", "wrong-type", "a Seat"),
        ("@0.00001", "bad-number", "four"),
        ("@roll 6", "syntax", "d6"),
    ],
)
def test_refused(formula, code, words):
    assert_reports(f"value v(u: Unit) = {formula}", code, words)


def test_counting_conditions_is_refused():
    assert_reports("value v = @count(u.ready for u in A.row)", "count-of-conditions", "where")


@pytest.mark.parametrize(
    ("expression", "code", "words"),
    [
        ("@leader.gold", "none", "`leader` is none|`gold`"),
        ("1 + @min([])", "none", "arithmetic"),
        ("@min([]) < 1", "none", "neither more nor less"),
        ("if @[true][2] then 1 else 2", "none", "neither true nor false"),
        ("@sum([1, none])", "none", "item"),
        ("@1 / bonus", "division-by-zero", "zero"),
        ("@1 % bonus", "division-by-zero", "zero"),
        ("@[1, 2][price / 4]", "fraction", "2.5"),
        ("@1..price / 4", "fraction", "2.5"),
        ("@C", "no-seat", "2 seats"),
    ],
)
def test_found_in_play(expression, code, words):
    assert_reports(in_example(f"let x = {expression}"), code, words)
