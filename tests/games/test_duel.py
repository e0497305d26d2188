"""Each sentence of the duel kit does what it says, in both engines."""

from pathlib import Path

import yaml

from superclub_dsl.rulesets.choice import RuleChoice
from superclub_dsl.rulesets.loading import load
from superclub_dsl.validation.validation import validate
from superclub_dsl.workspace.library import Library
from tests.engine.test_agreement import FAULT, check_agreement
from tests.games.duelling import workspace

TRIALS = [
    (card_type, *trial)
    for card_type, trials in yaml.safe_load(Path(__file__).with_name("duel_trials.yaml").read_text()).items()
    for trial in trials
]


def test_each_sentence_does_what_it_says():
    report = validate(["trials.rules"], library=Library(workspace(TRIALS)))
    assert (report.diagnostics, report.passed) == ([], len(TRIALS))


def test_the_engines_agree_on_a_deck_of_all_those_cards():
    rules = load(RuleChoice("trials.rules", (), {"choose_places": True}), workspace(TRIALS))
    assert FAULT not in check_agreement(
        rules, rules.new_state(2), rules.program.main, ["random"] * 2, range(6)
    )
