"""Files as the first release wrote or read them. They are frozen: never change one to make a test pass."""

import shutil
from pathlib import Path

import pytest

from tests.support import cli

FROZEN = Path(__file__).with_name("format_1")


@pytest.mark.parametrize("path", sorted(FROZEN.glob("*.rules")), ids=lambda path: path.stem)
def test_a_rules_file_still_validates_with_all_its_examples(path):
    report = cli("validate", path, "--json").json
    assert [each for each in report["diagnostics"] if each["severity"] == "error"] == []
    assert report["examples"]["passed"] >= max(1, path.read_text(encoding="utf-8").count("\nexample "))


@pytest.mark.parametrize(
    ("name", "winner", "measures"),
    [
        ("rivals", "A", {"matches": 3, "creds_left": 10.5}),
        ("namesakes", "A", {"final_score": 118}),
        ("superclub", None, {"seasons": 2, "best_squad": 62}),
    ],
)
def test_a_save_still_replays_to_the_same_end(name, winner, measures, folder):
    replayed = cli("replay", FROZEN / f"{name}.jsonl", "--json").json
    assert (replayed["finished"], replayed["winner"], replayed["diagnostics"]) == (True, winner, [])
    assert measures.items() <= replayed["measures"].items()


def test_an_unfinished_save_can_still_be_played_on(folder):
    save = Path(shutil.copy(FROZEN / "unfinished.jsonl", folder))
    before = save.read_bytes()
    assert cli("play", "--resume", save, "--seats", "greedy,greedy", "--json").json["finished"]
    assert save.read_bytes().startswith(before)


def test_a_table_still_plays_out_the_same():
    ran = cli("run", FROZEN / "table.yaml", "--json").json
    assert (ran["result"], ran["show"]) == ("A", {"moss.strength": 2})


def test_a_house_file_still_chooses_the_same():
    variants = cli("variants", "rivals", "--house", FROZEN / "house.yaml", "--json").json["variants"]
    chosen = {each["name"]: each["value"] for each in variants if each["chosen"]}
    assert chosen == {"calm_dice": True, "out_of_position": 0.5, "club_b": "green"}
