"""A playtest, from top to bottom."""

from superclub_dsl.base import UNWATCHED, Watch
from superclub_dsl.lab.playtest.results import KIND_TITLES, KindVerdict, Playtest
from superclub_dsl.lab.runs import USUAL_PLAN, LabRun, RunPlan
from superclub_dsl.rulesets import Ruleset


def run_playtest(
    rules: Ruleset, games: int | None = None, plan: RunPlan = USUAL_PLAN, watch: Watch = UNWATCHED
) -> Playtest:
    """No one test plays more than `games`. A run that is stopped leaves the rest unjudged. Progress says
    what it is `doing`, and has the result `so_far`. Raises RulesError."""
    checked = [KindVerdict(kind, "unjudged", "It was not checked.") for kind in KIND_TITLES]
    return Playtest(LabRun([rules], games, plan, watch).facts(rules, 0, 0), [], [], checked)
