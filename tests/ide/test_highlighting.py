from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from superclub_dsl.base.diagnostics import Source
from superclub_dsl.ide.highlighting import highlights
from superclub_dsl.ide.project import as_read
from tests.support import ROOT


def kinds(text):
    found = highlights(Source("a.rules", as_read(text)))
    assert all(one[1] <= other[0] for (one, _), (other, _) in pairwise(found))
    return [(text[slice(*span)], kind) for span, kind in found]


@pytest.mark.parametrize(
    ("text", "word", "expected"),
    [
        ("value value = value", "value", "keyword declaration name"),
        ("phase p { move move to roll }", "move", "keyword name"),
        ("value v = roll d6 + d6 + roll", "roll", "keyword name"),
        ("value v = roll d6 + d6", "d6", "number name"),
        ('cards U from "a" sheet "b" into sheet', "sheet", "keyword name"),
        ("rule r { finally finally() {} }", "finally", "keyword name"),
        ("card Unit { a: Unit }", "Unit", "declaration type"),
        ('phase p { say "if {if on then 1 else 2}" }', "if", "keyword"),
        ("value v = ) if on\nrule r {}", "if", "keyword"),
        ("value v = ) if on\nrule r {}", "rule", "keyword"),
        ("```rules\nvalue v = 1 # one\n```", "# one", "comment"),
    ],
)
def test_a_word_has_the_kind_that_the_parser_gave_it(text, word, expected):
    assert [kind for piece, kind in kinds(text) if piece == word] == expected.split()


def test_a_text_is_split_at_its_formulas():
    found = kinds('value v = "😀 {f("{1}")}\\{"')[3:]
    assert [piece for piece, kind in found if kind == "text"] == ['"😀 ', '"', '"', '\\{"']
    assert ("1", "number") in found


def test_every_form_is_covered():
    text = (ROOT / "tests/syntax/every_form.rules").read_text(encoding="utf-8")
    assert "".join("".join(piece for piece, _ in kinds(text)).split()) == "".join(text.split())


@given(st.lists(st.sampled_from([*'"{}()#\n\\é', "value v = ", "say ", "phase p {", "if "]), max_size=12))
def test_tokens_never_overlap_amid_mistakes(pieces):
    assert all(piece for piece, _ in kinds("".join(pieces)))
