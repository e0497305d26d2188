"""`validate --playtest`."""

from superclub_dsl.base.watch import Watch
from superclub_dsl.rulesets.choice import RuleChoice
from superclub_dsl.validation.validation import validate_files
from tests.lab.games import DRAFT
from tests.support import write


def test_a_stopped_playtest_says_how_far_it_came(folder):
    seen = []
    watch = Watch(seen.append, lambda: len(seen) == 2)
    result = validate_files([str(write("draft.rules", DRAFT))], RuleChoice(), None, 1000, watch)
    assert [(each.done, each.total) for each in seen] == [(5, 1000), (10, 1000)]
    assert result["playtest"]["games"] == 10 and "rusty" in result["playtest"]["never_applied"]
    assert seen[1].so_far()["playtest"].items() <= result["playtest"].items()
    assert any("never applied in 10 games" in each["message"] for each in result["diagnostics"])
