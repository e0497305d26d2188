"""Saves that releases 1 and 2 wrote under rules which are errors today. They are frozen."""

import json
import shutil
from pathlib import Path

import pytest

from tests.support import cli, write

FROZEN = Path(__file__).with_name("refused_today")


@pytest.mark.parametrize("release", [1, 2])
def test_the_save_plays_on_to_the_end_that_its_release_came_to(release, folder):
    save = shutil.copy(FROZEN / f"bluff_{release}.jsonl", folder)
    played = cli("play", "--resume", save, "--seats", "greedy,greedy", "--json")
    assert (played.status, played.json["finished"], played.json["winner"]) == (0, True, "B")
    assert cli("replay", save, "--json").json["winner"] == "B"


def test_its_rules_are_refused_in_a_new_game(folder):
    files = json.loads((FROZEN / "bluff_2.jsonl").read_text(encoding="utf-8").partition("\n")[0])["rules"][
        "files"
    ]
    for name, entry in (files["rules"] | files["card_lists"]).items():
        write(name, entry["text"])
    found = cli("play", "bluff.rules", "--with", "charms.rules", "--with", "jokers.rules", "--json").json
    assert {each["code"] for each in found["diagnostics"] if each["severity"] == "error"} == {
        "count-of-conditions",
        "leak",
        "missing-return",
        "missing-use",
        "out-of-range",
        "roll-range",
    }
