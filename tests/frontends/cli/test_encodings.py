from pathlib import Path

import pytest

from tests.support import cli

GAME = 'game g "G" for 2 seats\nphase main() { end game with A }\n'


@pytest.mark.parametrize(
    ("command", "file", "text"),
    [
        ("run t.yaml", "t.yaml", "game: g.rules\nshow: [1]\n"),
        ("validate g.rules --house h.yaml", "h.yaml", "with: []\n"),
        ("variants g.rules --house h.yaml", "h.yaml", "with: []\n"),
        ("fmt m.rules", "m.rules", "module   m\n"),
    ],
)
def test_a_file_that_is_not_unicode_is_named_once(folder, command, file, text):
    Path("g.rules").write_text(GAME, encoding="utf-8")
    Path(file).write_bytes(f"{text}# by Dvořák\n".encode("cp1250"))
    [found] = cli(*command.split(), "--json").json["diagnostics"]
    assert (found["code"], found["file"]) == ("not-unicode", file)
