"""In each source, `‸` marks where an error must start, and there may be no other."""

import re

import pytest

from superclub_dsl.base.diagnostics import Source
from superclub_dsl.syntax import nodes, words
from superclub_dsl.syntax.parser import parse, parse_expression, parse_statements
from superclub_dsl.syntax.walking import walk

HEADER = 'expansion mine "Mine" for duel\n'


def check(marked, mention="", read=parse):
    source = Source("mine.rules", marked.replace("‸", ""))
    offsets = [mark.start() - earlier for earlier, mark in enumerate(re.finditer("‸", marked))]
    tree, diagnostics = read(source)
    assert [found.location[1:3] for found in diagnostics] == [source.locate((at, at))[1:3] for at in offsets]
    assert mention in " ".join(f"{found.message} {found.help}" for found in diagnostics)
    return tree


@pytest.mark.parametrize(
    ("text", "mention"),
    [
        ("‸rul one { add 1 ‸too x }", "did you mean `rule`?"),
        ("‸Rule one { add 1 to x }", "did you mean `rule`?"),
        ('rule ‸"Doc" {}', "needs a name"),
        ("rule ‸my rule {}", "`my_rule`"),
        ("rule ‸my-rule {}", "`my_rule`"),
        ("rule a‸:\n  add 1 to x\nvalue b = 1", "braces"),
        ("rule a ‸always {}", "only a trait"),
        ("‸add 1 to x(any p)", "inside a rule"),
        ('‸say "x"', "inside a phase"),
        ("‸let x = 3", "`value name = …`"),
        ("‸import basics", "`use name`"),
        ("kind ‸half = a, b\nhalf c {}", "`Half`"),
        ("kind Half { ‸a, b }", "`kind Name = one, two`"),
        ("card P { a: number ‸b: number }", "comma between fields"),
        ("card P { ‸dark stars: number }", "`dark_stars`"),
        ("card P { a: list‸[number] }", "`list of Type`"),
        ("Shape x { a ‸= 1 }", "`a: …`"),
        ("Shape x { a: ‸0,5 }", "`0.5`"),
        ("value a =‸\nvalue b = 3", "the line ends"),
        ("value a(‸x) = 3", "needs a type"),
        ("value a = ‸1,000", "`1000`"),
        ("value a = if x then 1‸", "`else`"),
        ("value a = 1 ‸if x else 2", "`if condition then this else that`"),
        ("value a = 1 < x ‸< 3", "`1 < x and x < 3`"),
        ("value a = x ‸&& ‸!y ‸|| z", "write `or`"),
        ("value a = ‸'hi'", '`"hi"`'),
        ("value a = ‸0.12345", "four decimal places"),
        ("value a = 50‸%", "percentage"),
        ("value a = ‸2x", "`*`"),
        ("value a = x ‸! y", "`!=`"),
        ("value a = take(3, p ‸for p in xs)", "square brackets"),
        ("value a = [p for p in xs ‸if p]", "write `where`"),
        ("value a = ‸any(p for p in xs)", "`some("),
        ("value a = 3 ‸// why (", "`#`"),
        ("‸/* one\ntwo */ value a = 3", "`#`"),
        ("value a = 7 ‸// 2", "floor"),
        ("value a = x ‸\x1b y", "U+001B"),
        ('value a = "‸{x" + "‸{}" + "‸\\d" + "{x ‸y}"', "`\\{`"),
        ("variant v = ‸0,5 in 0..1", "`0.5`"),
        ('trait t "Doc" ‸{ add 1 to x }', "expected `for`"),
        ("trait ‸for P {}", "expected a name"),
        ("zone z of P: per ‸player", "expected `seat`"),
        ("zone z of P: ‸1.5 slots", "whole number"),
        ("zone z of P: hidden, ‸private", "either"),
        ("zone z of P: 2 slots, ‸3 slots", "already"),
        ('‸module other "Other"', "only one header"),
        ('for duel { ‸module other "Other" }', "only one header"),
    ],
)
def test_declarations(text, mention):
    check(HEADER + text, mention)


@pytest.mark.parametrize(
    ("text", "mention"),
    [
        ("add 1 ‸too x(any p)", "did you mean `to`?"),
        ("add ‸0,5 to x", "`0.5`"),
        ("add ‸+1 to x", "no `+`"),
        ("‸ad 1 to x", "did you mean `add`?"),
        ("add ‸to x", "missing before `to`"),
        ("add 1 to x ‸if y", "write `when`"),
        ("add 1 to x when y ‸= 1", "`==`"),
        ("set x ‸= 1", "`set name to amount`"),
        ("keep x ‸above 1", "at least"),
        ("‸p.size = 1", "`after name(…)"),
        ("‸if x { add 1 to y }", "`when condition`"),
        ("‸value x = 1", "top level"),
        ("after x(any p) { ‸add 1 to y }", "`x += 1`"),
    ],
)
def test_clauses(text, mention):
    tree = check(HEADER + f"rule r {{\n  {text}\n  allow last\n}}", mention)
    assert tree.declarations[0].clauses[-1].verb == "allow"


@pytest.mark.parametrize(
    ("text", "mention"),
    [
        ("‸lett x = 1", "did you mean `let`?"),
        ("x ‸== 1", "write `=`"),
        ("x‸++", "`+= 1`"),
        ("x‸--", "`-= 1`"),
        ("‸continue", "where"),
        ("let x = ‸roll 6", "`roll d6`"),
        ("let x = roll ‸2 d6", "`roll 2d6`"),
        ("let x = ‸2d6", "`roll 2d6`"),
        ("let x = roll ‸d0 + roll ‸0d6", "at least one side"),
        ("if x ‸then y = 1", "braces"),
        ("if x {}\n‸elif y {}", "`else if`"),
        ("‸else {}", "no `if`"),
        ("if x‸:\n  say 1\nelse:\n  say 2", "braces"),
        ("say 1‸; say 2", "its own line"),
        ("move a ‸into b", "`move card to zone`"),
        ("end game‸", "`end game with none`"),
        ("s ‸choose x from y", "did you mean `chooses`?"),
        ("for x in y order by z ‸desc {}", "`order by -x`"),
        ("f(a ‸= 1)", "without their names"),
        ("if y ‸= 2 { let q = ‸= 3 }", "`==`"),
    ],
)
def test_statements(text, mention):
    statements = check(f"{text}\ncancel", mention, parse_statements)
    assert statements[-1].keyword == "cancel"


@pytest.mark.parametrize(
    ("text", "mention"),
    [
        ("rule a ‸{\n  add 1 to x", "`}`"),
        ("value a = ‸(1 + 2", "`)`"),
        ("value a = ‸[1, 2)", "`]`"),
        ("value a = 1 + 2‸)", "nothing to close"),
        ("value a = f(xs1‸], 2)", "nothing to close"),
        ("rule a It isn't quoted.‸\" {\n  add 1 to x\n}", "no opening quote"),
        ("phase a() {\n  new T ‸{ n: 1 into z\n  say 1\n}", "`}`"),
        ("phase a() {\n  new T n: 1 ‸} into z\n  say 1\n}", "`{`"),
        ('value a = ‸"hi', "never closed"),
        ('rule a ‸"Doc {\n  add 1 to x\n}', "never closed"),
        ('rule a ‸"Two\n  lines" {\n  add 1 to x\n}', "one line"),
        ("rule a‸\n  add 1 to x\n}", "`{` is missing"),
        ("rule a {\n  add 1 to x\n  ‸}\n  add 2 to x\n}", "nothing to close"),
        ("rule a {\n  add 1 to x‸(any p\n  add 2 ‸too x\n}", "`)`"),
        ("phase a() {\n  if x ‸{\n    say 1\n  say 2\n}", "`}`"),
        ("phase a() {\n  if x ‸{\n    say 1\n  else {\n    say 2\n  }\n}", "`}`"),
        ("phase a() {\n  if x‸\n    say 1\n  }\n  say 2\n}", "`{` is missing"),
        ("phase a() {\n  if ‸(x {\n    say 1\n  }\n}", "`)`"),
        ('phase a() {\n  if x { say ‸"a }\n  say 2\n}', "never closed"),
        ("for duel {\n  rule a ‸{\n    add 1 to x\n  rule b {\n  }\n}", "`}`"),
        ("rule a ‸{\n  add 1 to x\nrule b {\n  add 1 to x\n}\n‸}", "`}`"),
    ],
)
def test_a_bracket_or_quote_is_located_and_swallows_nothing(text, mention):
    tree = check(f"{HEADER}{text}\nvalue later = 1\nvalue wrong = 1 ‸1\n", mention)
    assert tree.declarations[-2].name.text == "later"


@pytest.mark.parametrize(
    ("text", "mention"),
    [
        ("‸", "no header"),
        ("# About\n‸value a = 1", '`expansion mine "Title"'),
        ('‸expanson mine "Mine" for duel\nvalue a = 1', "did you mean `expansion`?"),
        ('expansion mine "Mine"‸\nvalue a = 1', "`for`"),
        ('use basics\n‸module mine "Mine"', "must come first"),
        ('game mine "Mine" for ‸4..2 seats', "`2..4 seats`"),
    ],
)
def test_headers(text, mention):
    check(text, mention)


@pytest.mark.parametrize("word", sorted(words.RESERVED))
def test_a_reserved_word_is_refused_once_where_it_is_declared(word):
    for text in (
        "value before_it = W + 1\nvalue ‸W = 2",
        "phase p() {\n  let ‸W = 1\n  W += 1\n  f(W, 2 * W)\n}",
        "Shape s { W: 1 }\nvalue v(c: C) = c.W\ncard C {\n  a: number\n  ‸W: number\n}",
    ):
        check(HEADER + text.replace("W", word), "reserved word")


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("value size(‸x) = 1", {"size"}),
        ("‸valeu size = 1", {"size"}),
        ("kind Suit = hearts ‸spades, clubs", {"Suit", "hearts", "spades", "clubs"}),
        ("card Tile { worth: number ‸age: number\n ‸size }", {"Tile", "worth", "age", "size"}),
        ("zone rack, row of Tile: per ‸player", {"rack", "row"}),
        ("value ‸top-score = 1", {"top", "score", "top_score"}),
        ("for duel ‸melee { value size = 1 }", {"size"}),
        ("phase p() { let size = ‸* }", {"size"}),
        ("phase p() { s chooses pick from xs prefer‸ }", {"pick"}),
    ],
)
def test_what_is_broken_still_gives_its_names(text, names):
    broken = (
        node
        for node in walk(check(HEADER + text))
        if isinstance(node, nodes.BrokenDeclaration | nodes.BrokenStatement)
    )
    assert {name.text for name in next(broken).names} >= names


@pytest.mark.parametrize("text", ["‸", "a +‸", "a ‸b", "‸(a"])
def test_a_broken_expression_is_invalid(text):
    assert isinstance(check(text, read=parse_expression), nodes.Invalid)
