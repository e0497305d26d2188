import codecs
import os
from pathlib import Path

import pytest

from superclub_dsl.base.diagnostics import RulesError
from superclub_dsl.files.text import decode, read_bytes, read_source, with_text
from superclub_dsl.files.writing import write_atomically

TEXT = "name: Müller – „Fuß“ €5\nxp: 3\n"
posix_only = pytest.mark.skipif(os.name != "posix", reason="needs pipes, links and permission bits")


def refusal(action, *arguments):
    with pytest.raises(RulesError) as raised:
        action(*arguments)
    [found] = raised.value.diagnostics
    return found


@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r", "\r\r\n"])
@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]
)
def test_every_encoding_and_line_end_gives_the_same_text(encoding, newline):
    assert decode(TEXT.replace("\n", newline).encode(encoding), "f") == TEXT


@pytest.mark.parametrize(
    ("data", "text"),
    [
        (b"", ""),
        (codecs.BOM_UTF16_BE + "é".encode("utf-16-be"), "é"),
        (codecs.BOM_UTF8 * 2 + b"a", "a"),
        (b"a\r\n\x1a", "a\n"),
        (b"a\x81", "a\ufffd"),
    ],
)
def test_oddities(data, text):
    assert decode(data, "f") == text


@pytest.mark.parametrize(
    ("data", "words"),
    [
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0", "other than text"),
        (b"PK\x03\x04abc", "workbook"),
        (b"{\\rtf1 hello}", "rich text"),
    ],
)
def test_what_is_not_text_is_named(data, words):
    found = refusal(decode, data, "f")
    assert (found.code, found.location.file) == ("not-text", "f")
    assert words in found.message


@pytest.mark.parametrize(
    ("data", "line", "word"),
    [
        ("name;xp\nA – B;1\nJan Dvořák;2\nŁukasz;3\n".encode("cp1250"), 3, "Dvoøák"),
        ("name,position,xp,fee\nИван,keeper,1,2\nTotal,keeper,1,2".encode("cp1251"), 2, "Èâàí"),
        ("name\nドラゴン".encode("shift_jis"), None, None),
        ("Łódź\nRen".encode() + "é".encode("cp1252") + b"e\n", None, None),
        ("cut short".encode("utf-16")[:-1], 1, "shor\ufffd"),
    ],
)
def test_a_file_whose_letters_come_out_wrong_is_refused(data, line, word):
    found = refusal(decode, data, "f", [])
    assert found.code == "not-unicode" and "UTF-8" in found.help
    assert word is None or (found.location.line, found.message.split("`")[1]) == (line, word)


@pytest.mark.parametrize("names", ["Sørloth", "Ibáñez;Peña", "Çelik", "Hélène;Loïc;Benoît", "O’Neil"])
def test_western_names_are_read_with_a_warning(names):
    warnings, text = [], f"name;xp\n{names}\n"
    assert decode(text.encode("cp1252"), "f", warnings) == text
    assert [(each.severity, each.location.line) for each in warnings] == [("warning", 2)]


@pytest.mark.parametrize(
    ("word", "encoding"),
    [
        ("Привет", "cp1251"),
        ("Dvořák", "cp1250"),
        ("ドラゴン", "shift_jis"),
        *(("Łódź", each) for each in ("utf-8", "utf-8-sig", "utf-16", "utf-16-be")),
    ],
)
def test_an_edit_changes_only_its_own_bytes(word, encoding):
    text = f'name,xp\r\n{word},1\r\n"two\nlines",2\r\n'
    edited = decode(text.encode(encoding), "f").replace(",1", ",5") + "new\n"
    assert with_text(text.encode(encoding), edited, "f") == (text.replace(",1", ",5") + "new\r\n").encode(
        encoding
    )


@pytest.mark.parametrize(
    ("data", "added"),
    [("Иван".encode("cp1251"), "Пётр"), ("Ťok".encode("cp1250"), "x"), (b"\xff\xfea\0b", "x")],
)
def test_a_guess_is_never_written_back(data, added):
    assert refusal(with_text, data, decode(data, "f") + added, "f").code == "not-unicode"
    assert decode(with_text(data, "Иван", "f"), "f") == "Иван"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"])
def test_unicode_gets_no_warning(encoding):
    warnings, text = [], "name;xp\nDvořák \ufffd;1\n"
    assert (decode(text.encode(encoding), "f", warnings), warnings) == (text, [])


def test_the_whole_file_decides_its_encoding():
    text = "Berg,1\n" * 40_000 + "Sørloth,2\n"
    assert decode(text.encode("cp1252"), "f") == text


def test_a_source_knows_its_file(tmp_path):
    path = tmp_path / "a.rules"
    path.write_bytes(b"x\r\n")
    source = read_source(path, bundled=True)
    assert (source.file, source.text, source.bundled) == (str(path), "x\n", True)


def test_sheets_may_be_larger_than_rules_and_yaml(tmp_path):
    for name in ("a.rules", "a.yaml", "a.CSV"):
        (tmp_path / name).write_bytes(b"x" * 2_000_001)
    for found in (refusal(read_source, tmp_path / "a.rules"), refusal(read_bytes, tmp_path / "a.yaml")):
        assert (found.code, found.message) == ("limit", "this file is past the limit of 2 MB")
    assert len(read_bytes(tmp_path / "a.CSV")) == 2_000_001


def test_a_missing_file_suggests_its_neighbour(tmp_path):
    (tmp_path / "players.csv").touch()
    found = refusal(read_source, tmp_path / "player.csv")
    assert (found.code, found.help) == ("missing-file", "did you mean `players.csv`?")


def test_paths_that_are_not_files(tmp_path):
    assert "is a folder" in refusal(read_source, tmp_path).message
    assert "can't be the name" in refusal(read_source, Path("a\0b")).message
    assert refusal(read_source, tmp_path / ("x" * 5_000)).code in ("unreadable-file", "missing-file")


@posix_only
def test_a_pipe_is_neither_waited_for_nor_replaced(tmp_path):
    os.mkfifo(tmp_path / "pipe")
    assert "pipe" in refusal(read_source, tmp_path / "pipe").message
    assert "pipe" in refusal(write_atomically, tmp_path / "pipe", "x").message
    assert (tmp_path / "pipe").is_fifo()


@posix_only
def test_writing_keeps_permissions_and_links(tmp_path):
    real, link = tmp_path / "real", tmp_path / "link"
    real.write_text("old")
    real.chmod(0o640)
    link.symlink_to(real)
    write_atomically(link, "né\n")
    assert link.is_symlink()
    assert (real.read_bytes(), real.stat().st_mode & 0o777) == ("né\n".encode(), 0o640)


def test_a_failed_write_leaves_the_old_file_and_nothing_else(tmp_path, monkeypatch):
    def full_disk(_):
        raise OSError(28, "No space left on device")

    path = tmp_path / "a"
    path.write_text("old")
    monkeypatch.setattr(os, "fsync", full_disk)
    assert refusal(write_atomically, path, b"new").message.endswith("no space left on device")
    assert (path.read_text(), list(tmp_path.iterdir())) == ("old", [path])


def test_places_that_cannot_be_written(tmp_path):
    assert "there is no folder" in refusal(write_atomically, tmp_path / "no" / "a", "x").message
    assert "it is a folder" in refusal(write_atomically, tmp_path, "x").message
    assert refusal(write_atomically, Path("a\0"), "x").code == "unwritable-file"
