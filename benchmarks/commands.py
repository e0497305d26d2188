"""Whole commands, as a designer runs them."""

import sys
import tempfile
import time
from collections.abc import Iterator
from functools import partial
from statistics import median

from benchmarks.timing import COMMAND, Figure, peak_megabytes, process, ratio, times_by_turns

VALIDATE = [*COMMAND, "validate", "expansions/wildcards.rules"]
_IMPORTS = (
    "import lark, attrs, yaml, click; from superclub_dsl.syntax.grammar import load_parser; load_parser()"
)


def _wall_times(*commands: list[str], rounds: int) -> list[list[float]]:
    works = (partial(process, *each) for each in commands)
    return times_by_turns(*works, rounds=rounds, clock=time.perf_counter)


def start_up() -> Iterator[Figure]:
    odds = [*COMMAND, "odds", "benchmarks/match.yaml"]
    imports, validating, exact = _wall_times([sys.executable, "-c", _IMPORTS], VALIDATE, odds, rounds=21)
    slower, memory = ratio(validating, imports), peak_megabytes(*VALIDATE)
    measured = f"{slower:.2f}× ({median(validating) * 1e3:.0f} ms)"
    against = "importing lark, attrs, yaml and click and loading the parser"
    yield Figure("`validate` of Wild cards", against, measured, "at most 2.5×", slower <= 2.5)
    yield Figure("Its memory", "", f"{memory:.0f} MB", "under 100 MB", memory < 100)
    with tempfile.TemporaryDirectory() as empty:
        start = time.perf_counter()
        process(*VALIDATE, SUPERCLUB_DSL_CACHE=empty)
        first = time.perf_counter() - start
    measured = f"{first / median(imports):.1f}× ({first * 1e3:.0f} ms)"
    yield Figure("The very first `validate`, with no cache", "the same imports", measured, "none", None)
    slower = ratio(exact, validating)
    measured = f"{slower:.2f}× ({median(exact) * 1e3:.0f} ms)"
    yield Figure(
        "Exact odds of a Rivals match", "`validate` of Wild cards", measured, "at most 3×", slower <= 3
    )


def _simulate(games: int, jobs: int) -> list[str]:
    return [*COMMAND, "simulate", "rivals", "--games", str(games), "--jobs", str(jobs), "--json"]


def scaling_out() -> Iterator[Figure]:
    few, one, two = _wall_times(_simulate(1_000, 1), _simulate(10_000, 1), _simulate(10_000, 2), rounds=2)
    faster = ratio(one, two)
    measured = f"{faster:.2f}× as fast ({median(two):.0f} s)"
    yield Figure("Two jobs, 10,000 greedy Rivals games", "one job", measured, "at least 1.7×", faster >= 1.7)
    longer = ratio(one, few)
    little, much = (peak_megabytes(*_simulate(games, 2)) for games in (1_000, 10_000))
    yield Figure("10,000 games", "1,000 games", f"{longer:.1f}× the time", "linear", longer <= 11)
    flat = much < min(200, 1.2 * little)
    measured = f"{much:.0f} MB against {little:.0f} MB"
    yield Figure("A job's memory in 10,000 games", "1,000 games", measured, "flat, under 200 MB", flat)
