"""`compare`: the same games with and without a change, as plain data."""

import math
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, Unpack

import attrs

from superclub_dsl.base import numbers
from superclub_dsl.base.diagnostics import Location, RulesError, in_order
from superclub_dsl.base.problems import Misuse
from superclub_dsl.base.watch import UNWATCHED, Watch
from superclub_dsl.checker.cards.settings import read_settings
from superclub_dsl.files.data import Cell, from_plain
from superclub_dsl.lab.intervals import RISK, Interval, mean_interval, paired_share_interval
from superclub_dsl.lab.runs import Run, Setup, load_for_run, play_run
from superclub_dsl.lab.simulation import counts_for, outcomes, run_facts, summary
from superclub_dsl.lab.tally import Tally
from superclub_dsl.lab.wording import shared_change_hint, verdict
from superclub_dsl.rulesets.leaving import Named, Selection, Spec, load, select
from superclub_dsl.rulesets.ruleset import Ruleset
from superclub_dsl.seating.cautions import decimal_commas, one_try_each


def compare(
    spec: Spec,
    variants: Sequence[tuple[str, object]],
    expansions: Sequence[str],
    games: int,
    watch: Watch = UNWATCHED,
    **setup: Unpack[Setup],
) -> dict[str, Any]:
    """The figures of `compare --json`, with a trial for each variant and each expansion. A value of None
    means `on`. It stops and raises as `simulate` does."""
    if not variants and not expansions:
        raise Misuse("say what to try, with --try NAME=VALUE or --try-with NAME_OR_PATH, or with --sweep")
    game, selection = spec["game"], select(**spec["options"])
    baseline = load_for_run(game, selection)
    return compare_loaded(baseline, trials_of(game, selection, variants, expansions), games, watch, **setup)


def trials_of(
    game: str, selection: Selection, variants: Iterable[tuple[str, object]], expansions: Iterable[str]
) -> dict[str, Ruleset]:
    """The baseline's rules with each single change, by a name for the change."""
    trials, problems = {}, []
    for name, value in variants:
        try:
            heading, rules = _with_variant(game, selection, name, value)
            trials[heading] = rules
        except RulesError as error:
            problems += error.diagnostics
    for expansion in expansions:
        try:
            addition = Selection((Named(expansion),), (), selection.step_limit)
            trials[f"with {expansion}"] = load(game, selection.then(addition))
        except RulesError as error:
            problems += error.diagnostics
    if problems:
        raise RulesError(*in_order(problems))
    return trials


def _with_variant(game: str, selection: Selection, name: str, value: object) -> tuple[str, Ruleset]:
    option = Location(f"--try {name}")
    change = Selection((), ((Cell(name, option), from_plain(value, option.file)),), selection.step_limit)
    try:
        rules = load(game, selection.then(change))
    except RulesError as error:
        if not isinstance(value, str) or "," not in value:
            raise
        notes = (one_try_each(name, value),)
        raise RulesError(
            *(
                attrs.evolve(found, notes=found.notes + notes) if found.location == option else found
                for found in error.diagnostics
            )
        ) from None
    if commas := decimal_commas(rules, change):
        rules.accept(commas)
        value = numbers.to_text(*read_settings(rules.context, change.variants).values())
    return name if value is None else f"{name}={value}", rules


def compare_loaded(
    baseline: Ruleset,
    trials: Mapping[str, Ruleset],
    games: int,
    watch: Watch = UNWATCHED,
    **setup: Unpack[Setup],
) -> dict[str, Any]:
    return play_run(
        [baseline, *trials.values()], games, setup, lambda run: comparison(baseline, trials, run), watch
    )


def comparison(baseline: Ruleset, trials: Mapping[str, Ruleset], run: Run) -> dict[str, Any]:
    before = summary(baseline, run, run.tallies[0])
    # Of twenty differences that are really nothing, one would pass at 95%. So they share the risk.
    count = sum(len(outcomes(run)) + len(tally.differences) for tally in run.tallies[1:])
    risk = RISK / max(count, 1)
    described = []
    for (name, rules), tally in zip(trials.items(), run.tallies[1:], strict=True):
        trial = {"name": name} | summary(rules, run, tally)
        trial["games_changed"] = tally.counts["changed"][None]
        trial["differences"] = {
            "wins": {outcome: _win_change(tally, seat, risk) for outcome, seat in outcomes(run).items()},
            "measures": {
                measure: _measure_change(tally, measure, risk)
                for measure in trial["measures"]
                if measure in tally.differences
            },
        }
        trial["verdict"] = verdict(before, trial)
        trial["hint"] = shared_change_hint(trial, rules.command("worth"))
        described.append(trial)
    return run_facts(baseline, run) | {"comparisons": count, "baseline": before, "trials": described}


def _win_change(tally: Tally, seat: int | None, risk: float) -> dict[str, Any]:
    pairs = tally.counts["winner_pairs"].items()
    gained = sum(
        times for (before, after), times in pairs if counts_for(seat, after) > counts_for(seat, before)
    )
    lost = sum(
        times for (before, after), times in pairs if counts_for(seat, before) > counts_for(seat, after)
    )
    interval = paired_share_interval(gained, lost, tally.games, risk)
    return _change((gained - lost) / tally.games, interval, gained + lost, risk)


def _measure_change(tally: Tally, name: str, risk: float) -> dict[str, Any]:
    moments = tally.differences[name]
    interval = mean_interval(moments, risk) or (moments.mean, moments.mean)
    return _change(moments.mean, interval, tally.counts["changed"][name], risk)


def _change(difference: float, interval: Interval, changed: int, risk: float) -> dict[str, Any]:
    low, high = interval
    # A handful of games can all fall one way by luck, however alike their differences are.
    enough = changed >= math.log2(2 / risk)
    return {
        "difference": difference,
        "low": low,
        "high": high,
        "games_changed": changed,
        "within_noise": low <= 0 <= high or not enough,
    }
