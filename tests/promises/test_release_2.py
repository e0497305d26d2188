"""Files with the second release's new forms. They are frozen: never change one to make a test pass."""

from pathlib import Path

import pytest

from tests.support import cli

FROZEN = Path(__file__).with_name("release_2")
ENDS = {
    "hearts": (["C"], {"hands": 6, "lowest_score": 31}),
    "lanterns": ([], {"hung": 7}),
    "leduc": (["A", "B"], {"final_pot": 2}),
    "namesakes": (["A"], {"final_score": 1118}),
    "storm": (["A"], {"matches": 9, "creds_left": 4.5}),
}


def test_the_rules_still_validate_with_all_their_examples():
    ran = cli("validate", FROZEN, "--json")
    assert (ran.status, ran.json["examples"]) == (0, {"passed": 11, "failed": 0})


@pytest.mark.parametrize("name", ENDS)
def test_a_save_still_replays_to_the_same_end(name, folder):
    replayed, (winners, measures) = cli("replay", FROZEN / f"{name}.jsonl", "--json").json, ENDS[name]
    assert (replayed["finished"], replayed["winners"], replayed["diagnostics"]) == (True, winners, [])
    assert measures.items() <= replayed["measures"].items()


@pytest.mark.parametrize("name", ENDS)
def test_half_a_save_can_still_be_played_on_by_its_own_bots(name, folder):
    lines = (FROZEN / f"{name}.jsonl").read_bytes().splitlines(keepends=True)
    (folder / "half.jsonl").write_bytes(b"".join(lines[: len(lines) // 2]))
    assert cli("play", "--resume", "half.jsonl", "--json").json["finished"]
