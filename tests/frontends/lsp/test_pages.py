import pytest
from hypothesis import given
from hypothesis import strategies as st
from lsprotocol.types import Position

from superclub_dsl.app.ide.pages import Page, as_read
from superclub_dsl.app.ide.project import Document, Project, key_of

ENCODINGS = ["utf-8", "utf-16", "utf-32"]


@pytest.mark.parametrize(("encoding", "column"), [("utf-8", 9), ("utf-16", 4), ("utf-32", 3)])
def test_columns_count_in_the_agreed_units(encoding, column):
    page = Page(as_read("a\r\nb\ré😀\u2028x"), encoding)
    assert page.position(page.text.index("x")) == Position(2, column)


@given(st.text("a\né€😀\u2028\x0c", max_size=12), st.sampled_from(ENCODINGS))
def test_every_offset_comes_back(text, encoding):
    page = Page(text, encoding)
    assert [page.offset(page.position(offset)) for offset in range(len(text) + 1)] == list(
        range(len(text) + 1)
    )


def test_positions_out_of_range_go_to_the_nearest_place():
    page = Page("😀b\nc", "utf-16")
    assert [page.offset(Position(*place)) for place in [(0, 1), (0, 99), (7, 0)]] == [0, 2, 4]


def test_spellings_of_a_windows_path_are_one_file_and_the_editors_is_kept():
    theirs = "file:///c%3A/My%20games/caf%C3%A9%20%231.rules"
    key = key_of(theirs)
    assert key == key_of("file:///C:/My games/café %231.rules")
    assert key.endswith("café #1.rules")
    assert Project({key: Document(theirs, "")}, [], "utf-16").uri(key) == theirs
