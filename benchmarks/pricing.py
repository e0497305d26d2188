"""What it costs to price an expansion."""

import time
from collections.abc import Iterator

from benchmarks.engine import batches
from benchmarks.timing import ROOT, Figure
from superclub_dsl.base.watch import Progress, Watch
from superclub_dsl.lab.runs import RunPlan
from superclub_dsl.lab.worth.pricing import Wanted, measure_worth
from superclub_dsl.rulesets.choice import RuleChoice
from superclub_dsl.rulesets.loading import load

_BATCH = 5


def worth_of_an_expansion() -> Iterator[Figure]:
    """A few greedy games follow each batch of the run, so that a busy moment slows both."""
    greedy, spent = batches("rivals", ["greedy"] * 2, _BATCH), list[float]()

    def by_turns(progress: Progress) -> None:
        start = time.process_time()
        greedy()
        spent.append(time.process_time() - start)

    start = time.process_time()
    rules = load(RuleChoice("rivals", (str(ROOT / "benchmarks" / "new_season.rules"),)))
    figures = measure_worth(rules, Wanted(), None, RunPlan(seed=1), Watch(by_turns))
    seconds = time.process_time() - start - sum(spent)
    cost = seconds / sum(spent) * len(spent) * _BATCH
    yield Figure(
        "`worth` of 24 cards and 6 traits, each to ±2 points",
        "a greedy Rivals game",
        f"{cost:,.0f} games ({figures.run.games:,} played, {seconds:.0f} s)",
        "at most 40,000",
        cost <= 40_000 and not figures.games_needed,
    )
