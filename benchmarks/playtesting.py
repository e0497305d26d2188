"""What `playtest` finds among planted faults and in sound games, and how long it takes."""

import os
import time
from collections.abc import Iterator
from tempfile import TemporaryDirectory
from unittest.mock import patch

import yaml

from benchmarks.timing import ROOT, Figure
from superclub_dsl.lab import Finding, RunPlan, run_playtest
from superclub_dsl.rulesets import Ruleset
from tests.lab.playtest.showing import check_replay
from tests.support import rules_of

_PLANTED = ROOT / "benchmarks" / "planted"
_SOUND = [
    *(_PLANTED / f"{each}.rules" for each in ("caravan", "joust", "picnic", "stalls")),
    ROOT / "examples" / "goofspiel.rules",
]
_SEEDS = 4


def _findings(rules: Ruleset, seed: int = 0) -> list[Finding]:
    findings = run_playtest(rules, None, RunPlan(None, seed, None)).findings
    for each in findings:
        check_replay(rules, each)
    return findings


def playtest_of_planted_faults() -> Iterator[Figure]:
    planted, missed = 0, []
    for game, expansions in yaml.safe_load((_PLANTED / "faults.yaml").read_text(encoding="utf-8")).items():
        for name, faults in expansions.items():
            findings = _findings(rules_of(_PLANTED / f"{game}.rules", [_PLANTED / f"{name}.rules"]))
            planted += len(faults)
            for fault in faults:
                if not any(it.kind in fault["kinds"] and {*fault["about"]} <= {*it.about} for it in findings):
                    missed.append(f"{name}: {fault['kinds'][0]}")
    measured = f"{planted - len(missed)} of {planted}" + f" (not {', '.join(missed)})" * bool(missed)
    yield Figure(
        "Planted faults that `playtest` names", "", measured, "at least 90%", 10 * len(missed) <= planted
    )


def playtest_of_sound_games() -> Iterator[Figure]:
    runs = [bool(_findings(rules_of(game), seed)) for game in _SOUND for seed in range(_SEEDS)]
    measured = f"{sum(runs)} of {len(runs)}"
    yield Figure(
        "Its runs on a sound game with a finding",
        "",
        measured,
        "at most 1 in 10",
        10 * sum(runs) <= len(runs),
    )


def playtest_time_for_a_deck_builder() -> Iterator[Figure]:
    yield _timed("Market", rules_of(ROOT / "benchmarks" / "games" / "market.rules"), 5)


def playtest_time_for_rivals() -> Iterator[Figure]:
    yield _timed(
        "Rivals with 24 new cards", rules_of("rivals", [ROOT / "benchmarks" / "new_season.rules"]), 20
    )


def _timed(game: str, rules: Ruleset, minutes: int) -> Figure:
    """From an empty cache, so with all its training."""
    with TemporaryDirectory() as cache, patch.dict(os.environ, SUPERCLUB_DSL_CACHE=cache):
        clock, processor = time.perf_counter(), sum(os.times()[:4])
        games = run_playtest(rules, None, RunPlan(jobs=2)).run.games
        seconds, processor = time.perf_counter() - clock, sum(os.times()[:4]) - processor
    measured = f"{seconds:.0f} s ({processor:.0f} s of processor, {games:,} games)"
    return Figure(
        f"`playtest` of {game}, on two cores",
        "",
        measured,
        f"at most {minutes} minutes",
        seconds <= 60 * minutes,
    )
