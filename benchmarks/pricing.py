"""What it costs to price an expansion."""

import os
import time
from collections.abc import Iterator
from tempfile import TemporaryDirectory
from unittest.mock import patch

from benchmarks.engine import batches
from benchmarks.timing import ROOT, Figure
from superclub_dsl.base.watch import Progress, Watch
from superclub_dsl.lab.runs import RunPlan
from superclub_dsl.lab.worth.pricing import Wanted, measure_worth
from superclub_dsl.rulesets.choice import RuleChoice
from superclub_dsl.rulesets.loading import load

_BATCH = 5


def worth_of_an_expansion() -> Iterator[Figure]:
    yield _cost("new_season", "`worth` of 24 cards and 6 traits, each to ±2 points", 40_000)


def worth_with_training() -> Iterator[Figure]:
    yield _cost("unadvised_season", "The same, where three traits have choices with no advice", 45_000)


def _cost(expansion: str, work: str, most: int) -> Figure:
    """From an empty cache. A few greedy games follow each batch, so that a busy moment slows both."""
    greedy, spent, training = batches("rivals", ["greedy"] * 2, _BATCH), list[float](), 0.0

    def by_turns(progress: Progress) -> None:
        nonlocal training
        now = time.process_time()
        training = now - start - sum(spent) if progress.doing else training
        greedy()
        spent.append(time.process_time() - now)

    with TemporaryDirectory() as cache, patch.dict(os.environ, SUPERCLUB_DSL_CACHE=cache):
        start = time.process_time()
        rules = load(RuleChoice("rivals", (str(ROOT / "benchmarks" / f"{expansion}.rules"),)))
        figures = measure_worth(rules, Wanted(), None, RunPlan(seed=1), Watch(by_turns))
        seconds = time.process_time() - start - sum(spent)
    cost = seconds / sum(spent) * len(spent) * _BATCH
    parts = f"{figures.run.games:,} played, {seconds:.0f} s" + f", {training:.0f} of them to train" * bool(
        training
    )
    measured, is_met = f"{cost:,.0f} games ({parts})", cost <= most and not figures.games_needed
    return Figure(work, "a greedy Rivals game", measured, f"at most {most:,}", is_met)
