"""Exact odds of decks, pools and matches, as whole commands against a `validate`."""

import json
import resource
from collections.abc import Iterator
from functools import partial
from statistics import median

from benchmarks.timing import COMMAND, Figure, peak_megabytes, process, ratio, times_by_turns

_VALIDATE = [*COMMAND, "validate", "expansions/wildcards.rules"]
_MOST_MEGABYTES = 300

# What it is, its table in `odds_tables/`, the bots, and the most times a `validate` that it may take.
_TABLES = [
    ("an opening hand from 40 cards", "opening_hand", "greedy", 1.5),
    ("the best three of eight dice", "best_three", "greedy", 1.5),
    ("Leduc poker between random bots", "leduc", "random", 3),
    ("a Superclub match with injuries and substitutes", "like_sides", "greedy", 6),
    ("the same with 29 different players", "mixed_sides", "greedy", None),
    ("the same after picking both line-ups", "picked_sides", "greedy", None),
]


def _processor_time() -> float:
    """Of the commands that have ended. Other work on the machine doesn't count."""
    used = resource.getrusage(resource.RUSAGE_CHILDREN)
    return used.ru_utime + used.ru_stime


def exact_odds() -> Iterator[Figure]:
    for work, table, bot, most in _TABLES:
        command = [*COMMAND, "odds", f"benchmarks/odds_tables/{table}.yaml", "--seats", f"{bot},{bot}"]
        is_exact = json.loads(process(*command, "--json"))["exact"]
        works = partial(process, *_VALIDATE), partial(process, *command)
        validating, taken = times_by_turns(*works, rounds=5, clock=_processor_time)
        slower, memory = ratio(taken, validating), peak_megabytes(*command)
        measured = f"{slower:.2f}× ({median(taken) * 1e3:.0f} ms), {memory:.0f} MB"
        yield Figure(
            f"Exact odds of {work}",
            "`validate` of Wild cards",
            measured if is_exact else "sampled",
            f"{f'at most {most}×, ' if most else ''}under {_MOST_MEGABYTES} MB",
            is_exact and memory < _MOST_MEGABYTES and slower <= (most or slower),
        )
