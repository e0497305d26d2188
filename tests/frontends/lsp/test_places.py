import pytest
from hypothesis import given
from hypothesis import strategies as st
from lsprotocol.types import Position

from superclub_dsl.frontends.lsp.places import Document, Snapshot, key_of
from superclub_dsl.frontends.lsp.shapes import flattened, symbol
from superclub_dsl.ide.outlines import outline
from tests.support import ROOT

ENCODINGS = ["utf-8", "utf-16", "utf-32"]


def holding(text, encoding):
    return Snapshot({"a.rules": Document("uri", text)}, [], encoding)


@pytest.mark.parametrize(("encoding", "column"), [("utf-8", 9), ("utf-16", 4), ("utf-32", 3)])
def test_columns_count_in_the_agreed_units(encoding, column):
    now = holding("a\r\nb\ré😀\u2028x", encoding)
    assert now.position("a.rules", now.project.page("a.rules").text.index("x")) == Position(2, column)


@given(st.text("a\né€😀\u2028\x0c", max_size=12), st.sampled_from(ENCODINGS))
def test_every_offset_comes_back(text, encoding):
    now = holding(text, encoding)
    assert [
        now.offset("a.rules", now.position("a.rules", offset)) for offset in range(len(text) + 1)
    ] == list(range(len(text) + 1))


def test_positions_out_of_range_go_to_the_nearest_place():
    now = holding("😀b\nc", "utf-16")
    assert [now.offset("a.rules", Position(*place)) for place in [(0, 1), (0, 99), (7, 0)]] == [0, 2, 4]


def test_spellings_of_a_windows_path_are_one_file_and_the_editors_is_kept():
    theirs = "file:///c%3A/My%20games/caf%C3%A9%20%231.rules"
    key = key_of(theirs)
    assert key == key_of("file:///C:/My games/café %231.rules")
    assert key.endswith("café #1.rules")
    assert Snapshot({key: Document(theirs, "")}, [], "utf-16").uri(key) == theirs


def test_every_kind_of_declaration_is_in_a_flat_outline():
    now = holding((ROOT / "tests/syntax/every_form.rules").read_text(encoding="utf-8"), "utf-16")
    entries = outline(now.project.source("a.rules"))
    flat = list(flattened("uri", [symbol(now, "a.rules", each) for each in entries]))
    assert [each.name for each in flat if each.container_name is None] == [each.name for each in entries]
    inner = {(each.name, child.name) for each in entries for child in each.children}
    assert inner and inner <= {(each.container_name, each.name) for each in flat}
