import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from superclub_dsl.base.diagnostics import RulesError, Source
from superclub_dsl.syntax.formatter import format_text
from superclub_dsl.syntax.parser import parse
from superclub_dsl.syntax.walking import same_meaning


def formatted(text):
    return format_text(Source("mine.rules", text))


def tree(text):
    found, diagnostics = parse(Source("mine.rules", text))
    assert diagnostics == []
    return found


def test_the_style_is_left_alone(every_form):
    assert format_text(every_form) == every_form.text


@pytest.mark.parametrize(
    ("messy", "tidy"),
    [
        ("value v( a:T , )=- a . b [ 1 ]-( 1 .. 2 )", "value v(a: T,) = -a.b[1] - (1..2)"),
        ("value v = 1.. .5", "value v = 1.. .5"),
        ("value v = roll[1,2]+roll[1]", "value v = roll [1, 2] + roll[1]"),
        (
            "rule r{\n\n\n\tallow x\nwhen y#why  \n        #last\n   }",
            "rule r {\n\n  allow x\n    when y  #why\n  #last\n}",
        ),
        ("card T{ }", "card T {}"),
        ("phase p()\n   {\nif a{f( )}\n else{say(1)}}", "phase p()\n{\n  if a { f() }\n  else { say (1) } }"),
        ("value v = f([\n1,\n# two\n2\n    ])", "value v = f([\n  1,\n  # two\n  2\n])"),
        ('value v „say "hi"“ =\u00a0−1', 'value v "say \\"hi\\"" = -1'),
        ('value v = "“a”  {b  +1}"', 'value v = "“a”  {b  +1}"'),
        ("value v = 1\n\n\n  # the end\n\n", "value v = 1\n\n# the end"),
    ],
)
def test_style(messy, tidy):
    assert formatted(f"\n\n  module m\n{messy}") == f"module m\n{tidy}\n"


def test_a_file_with_errors_is_refused():
    with pytest.raises(RulesError) as raised:
        formatted("module m\nvalue v =")
    assert [found.location.line for found in raised.value.diagnostics] == [2]


def test_a_change_of_meaning_is_noticed():
    assert not same_meaning(tree("module m\nvalue v = 0.0001"), tree("module m\nvalue v = true"))
    assert not same_meaning(tree("module m\nvalue v = [a]"), tree("module m\nvalue v = [a, a]"))
    assert not same_meaning(tree("module m\nvalue v = a + b"), tree("module m\nvalue v = a - b"))


@settings(derandomize=True, max_examples=25, deadline=None, database=None)
@given(st.randoms(use_true_random=True))
def test_spacing_and_indentation_are_restored(every_form, chance):
    def respace(match):
        if match[0][0] == "\n":
            return chance.choice(["\n", " \n\t", "\n     "])
        return chance.choice([" ", "   ", "\t", "\u00a0"]) if match[0] == " " else match[0]

    assert formatted(re.sub(r'".*"|#.*|\n *| ', respace, every_form.text)) == every_form.text


# `·` is where a line may break.
FORMS = [
    "({}·+·{})",
    "[·{},·{},·]",
    "f(·{}·,-{})",
    "(if {}·then {}·else 0)",
    "[{}·for x in {}·where x·order by -x]",
    "(not {}·and·{})",
    "({})[{}].next",
    "(x supposing a =·{}, b = {})",
    "(new T {{·a: {},·b: 1·}} into {})",
    "({}·not in {} .. 3)",
]
expressions = st.recursive(
    st.sampled_from(["x", "roll", "to", "1.50", "roll d6", '"a # {x}"', "“b”", "none", "- 1"]),
    lambda inner: st.builds(str.format, st.sampled_from(FORMS), inner, inner),
    max_leaves=8,
)


@settings(derandomize=True, max_examples=150, deadline=None, database=None)
@given(expressions, expressions, st.randoms(use_true_random=True))
def test_formatting_keeps_meaning_and_comments_and_settles(first, second, chance):
    text = f"module m\nphase p()·{{·let a =·{first}\nif a·and {second}·{{·}}·else·{{ say a·}}·}}"
    gaps = [" ", " ", "\n", "\n\n\n     ", " # note\n", "\n\t# own line\n"]
    text = re.sub("·", lambda _: chance.choice(gaps), text)
    once = formatted(text)
    assert same_meaning(tree(once), tree(text))
    assert re.findall("# note|# own line", once) == re.findall("# note|# own line", text)
    assert formatted(once) == once
    assert not re.search(r"\n\n\n| \n|\t", once)
