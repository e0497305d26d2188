"""A name that a later release adds to a bundled file changes the meaning of no older file."""

import pytest

from superclub_dsl.checker import seniority
from tests.promises.released_names import bundled_entries
from tests.support import validated

OWN = 'module own "Own" for rivals\nvalue dice_reach = 99\n'
MINE = 'expansion mine "Mine" for rivals\nuse own\nuse "{}"\nexample "E" {{ expect dice_reach == 99 }}\n'


@pytest.fixture
def mine():
    return MINE.format((seniority.RELEASED_NAMES.parent / "football" / "advice.rules").as_posix())


def test_a_name_from_the_first_release_ties(mine):
    assert "ambiguous-name" in [each.code for each in validated(mine=mine, own=OWN).diagnostics]


def test_a_later_name_loses_and_its_own_file_still_means_it(mine, monkeypatch):
    released = dict(seniority._released())
    del released["football/advice", "dice_reach"]
    monkeypatch.setattr(seniority, "_released", lambda: released)
    report = validated(mine=mine.replace("99 }", "99 and battle_chance(0.5) == 0.5563 }"), own=OWN)
    assert (report.failed, report.passed) == (0, 1)


def test_every_released_name_still_exists():
    entries = bundled_entries()
    assert [each for each in seniority._released() if each not in entries] == []
    assert entries["football/players", "strength"] == 1
