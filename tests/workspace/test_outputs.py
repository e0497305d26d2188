"""`--out` and `--report` replace only what the tool wrote and nobody has changed."""

from pathlib import Path

import pytest

from tests.support import cli, write

GAME = """
game gems for 2 seats
variant size "How many." = 1
card Gem { worth: number = 1 }
zone bag of Gem
cards Gem from "gems.csv" into bag
phase main() { end game with if roll d6 > size then A else B }
"""


@pytest.mark.parametrize(
    ("command", "out"),
    [
        ("cards gems.rules --out", "out.csv"),
        ("cards gems.rules --out", "out.xlsx"),
        ("cards gems.rules --out", "out.html"),
        ("rulebook gems.rules --out", "out.html"),
        ("simulate gems.rules --games 5 --jobs 1 --report", "out.html"),
    ],
)
def test_only_an_untouched_output_is_replaced(folder, command, out):
    write("gems.rules", GAME)
    write("gems.csv", "name\nOpal\n")
    file = write(out, "my own notes")

    def run(*more):
        return cli(*command.split(), out, *more)

    assert "left as it is" in run().err and file.read_text() == "my own notes"
    file.unlink()
    assert run().status == 0
    first = file.read_bytes()
    write("gems.csv", "name\nOpal\nRuby\n")
    assert run("--variant", "size=2").status == 0 and file.read_bytes() != first
    file.write_bytes(edited := file.read_bytes() + b" ")
    assert run().status == 1 and file.read_bytes() == edited


def test_an_output_that_the_rules_now_read_is_left_alone(folder):
    write("gems.rules", GAME)
    write("gems.csv", "name\nOpal\n")
    assert cli("cards", "gems.rules", "--out", "all.csv").status == 0
    write("gems.rules", GAME + 'cards Gem from "all.csv" into bag\n')
    before = Path("all.csv").read_bytes()
    assert "made from" in cli("cards", "gems.rules", "--out", "all.csv").err
    assert Path("all.csv").read_bytes() == before
