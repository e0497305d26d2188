"""`validate --playtest`."""

from superclub_dsl.base.watch import Watch
from superclub_dsl.validation.playtest import playtest_all
from superclub_dsl.validation.validation import validate
from tests.lab.games import DRAFT
from tests.support import write


def test_a_stopped_playtest_says_how_far_it_came(folder):
    seen = []
    watch = Watch(seen.append, lambda: len(seen) == 2)
    report = validate([write("draft.rules", DRAFT)])
    played = playtest_all(report, 1000, watch)
    assert [(each.done, each.total) for each in seen] == [(5, 1000), (10, 1000)]
    assert played.games == 10 and "rusty" in played.never_applied
    assert any("never applied in 10 games" in each.message for each in report.diagnostics)
