"""Whatever a reader is given, it answers or raises located problems. Set FUZZ_EXAMPLES for a longer run."""

import io
import os
import zipfile
from functools import cache
from pathlib import Path
from unittest import mock

import openpyxl
import pytest
import yaml
from hypothesis import given, settings
from hypothesis import strategies as st

from superclub_dsl.base import numbers
from superclub_dsl.base.diagnostics import Location, RulesError, Source
from superclub_dsl.files.card_lists import read_card_list
from superclub_dsl.files.data import Cell, from_plain, read_number
from superclub_dsl.files.scenarios import read_table
from superclub_dsl.files.text import decode
from superclub_dsl.files.yaml.portable import PortableLoader
from superclub_dsl.files.yaml.reader import parse_yaml

EXAMPLES = int(os.environ.get("FUZZ_EXAMPLES", "100"))
fuzz = settings(derandomize=True, database=None, deadline=None, max_examples=EXAMPLES)

KEYS = ["game", "with", "variants", "state", "seats", "run", "dice", "seed", "show", "format", "name", "xp"]
YAML_PIECES = [
    *"[]{},:-?|>#'\"\\()~\t\n “”‘’\u00a0\u2028\x85é1",
    "- ",
    ": ",
    "\n  ",
    "&a ",
    "*a",
    "<<: ",
    "!",
]
YAML_PIECES += [
    "---\n",
    "0,5",
    "!!str ",
    "%YAML 1.1\n",
    "%TAG ",
    '"\\U',
    "FFFFFFFF",
    "!%ff ",
    *(f"{key}: " for key in KEYS),
]
CSV_PIECES = [*",;\t|\n\r\"' =#é1", "name", "xp", "name,xp\n", "name;xp\n", "sep=", "1.250", '""', "\\"]


def soup(pieces):
    return st.lists(st.sampled_from(pieces), max_size=25).map("".join)


def outcome(reader):
    try:
        return reader()
    except RulesError as error:
        assert error.diagnostics
        assert all(found.message and found.location.file.startswith("f") for found in error.diagnostics)
        return None


@fuzz
@given(st.sampled_from([b"", b"\xff\xfe", b"\xef\xbb\xbf", b"a\0"]), st.binary(max_size=30))
def test_any_bytes(start, data):
    text = outcome(lambda: decode(start + data, "f")) or ""
    assert not {0, 13} & set(text.encode())


@fuzz
@given(soup([*"0159.,' -+eE½%²", "000", "999999"]))
def test_any_number(text):
    assert abs(outcome(lambda: read_number(Cell(text, Location("f")))) or 0) <= numbers.LARGEST


@pytest.mark.parametrize("loader", ["CSafeLoader", "none"])
@fuzz
@given(soup(YAML_PIECES))
def test_any_yaml(loader, text):
    with mock.patch.object(yaml, "CSafeLoader", getattr(yaml, loader, PortableLoader), create=True):
        outcome(lambda: read_table(parse_yaml(Source("f", text))))
        outcome(lambda: read_card_list(Path("f.yaml"), text.encode(), ["name", "xp"]).records)


values = st.recursive(
    st.none() | st.integers() | st.floats() | soup([*"a1,;=([]) \n"]),
    lambda inner: (
        st.lists(inner, max_size=3) | st.dictionaries(st.sampled_from([*KEYS, None, 1]), inner, max_size=3)
    ),
    max_leaves=5,
)


@fuzz
@given(st.dictionaries(st.sampled_from(KEYS), values, max_size=3))
def test_any_table(parts):
    table = outcome(lambda: read_table(from_plain({"game": "g"} | parts, "f")))
    assert table is None or all(
        cell.text for cell in [table.game, *table.run, *table.show, *table.expansions]
    )


@fuzz
@given(st.sampled_from(["", "name,xp\n", "xp;name\n"]), soup(CSV_PIECES))
def test_any_csv(header, text):
    records = (
        outcome(lambda: read_card_list(Path("f.csv"), (header + text).encode(), ["name", "xp"]).records) or []
    )
    assert all(key.text and cell.text for record in records for key, cell in record.entries)


@cache
def workbook_parts():
    book, stream = openpyxl.Workbook(), io.BytesIO()
    for row in (["name", "xp", "notes"], ["Al", 1.5, "=1+1"], ["Bo", None, True]):
        book.active.append(row)
    book.active.merge_cells("B2:B3")
    book.save(stream)
    with zipfile.ZipFile(stream) as packed:
        return {name: packed.read(name) for name in packed.namelist() if not name.startswith("docProps")}


@fuzz
@given(
    st.sampled_from(["xl/worksheets/sheet1.xml"] * 3 + ["xl/workbook.xml", "xl/styles.xml"]),
    st.integers(0, 2_000),
    st.sampled_from([b"", b"0", b"9", b"99999", b"Z", b"-", b"<", b"e999", b"_xD800_"]),
)
def test_any_damage_to_a_workbook(part, offset, insert):
    stream = io.BytesIO()
    with zipfile.ZipFile(stream, "w") as packed:
        for name, content in workbook_parts().items():
            at = offset % len(content)
            packed.writestr(name, content[:at] + insert + content[at + 1 :] if name == part else content)
    records = outcome(lambda: read_card_list(Path("f.xlsx"), stream.getvalue(), ["name", "xp"]).records) or []
    assert all(cell.text.encode() for record in records for _, cell in record.entries)
