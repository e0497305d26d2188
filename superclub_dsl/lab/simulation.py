"""`simulate`: what many games under one set of rules came to, as plain data."""

import math
from collections import Counter, defaultdict
from typing import Any, Unpack

from superclub_dsl.base.numbers import ONE, to_plain
from superclub_dsl.base.watch import UNWATCHED, Watch
from superclub_dsl.kernel.layout import seat_name
from superclub_dsl.lab.batches import named_measures, payoff_name
from superclub_dsl.lab.intervals import Interval, mean_interval, share_interval
from superclub_dsl.lab.runs import Run, Setup, load_for_run, play_run
from superclub_dsl.lab.tally import Moments, Tally
from superclub_dsl.lab.usage import card_figures, never_chosen, rule_figures, trait_figures
from superclub_dsl.program.code import Apply, Const, Expr, Value
from superclub_dsl.program.operations import Op
from superclub_dsl.program.types import BOOL
from superclub_dsl.rulesets.leaving import Spec, select
from superclub_dsl.rulesets.ruleset import Ruleset

_MOST_BARS = 40


def simulate(
    wanted: Spec | Ruleset, games: int, watch: Watch = UNWATCHED, **setup: Unpack[Setup]
) -> dict[str, Any]:
    """The figures of `simulate --json`, or of the games played until it was stopped. Raises as `play_run`."""
    rules = (
        wanted if isinstance(wanted, Ruleset) else load_for_run(wanted["game"], select(**wanted["options"]))
    )
    return play_run([rules], games, setup, lambda run: summary(rules, run, run.tallies[0]), watch)


def outcomes(run: Run) -> dict[str, int | None]:
    """Each way that a game can end: a seat by its name, and nobody."""
    return {**{seat_name(seat): seat for seat in range(1, len(run.bots) + 1)}, "none": None}


def counts_for(seat: int | None, winners: int) -> bool:
    """Whether a game that these seats won is a win for that one, or with none for nobody."""
    return bool(winners >> seat & 1) if seat else not winners


def run_facts(rules: Ruleset, run: Run) -> dict[str, Any]:
    return {
        "game": rules.program.name,
        "title": rules.program.title,
        "seats": run.bots,
        "seed": run.seed,
        "games": run.games,
        "games_asked": run.games_asked,
    }


def summary(rules: Ruleset, run: Run, tally: Tally) -> dict[str, Any]:
    program = rules.program
    seats, endings = range(1, len(run.bots) + 1), tally.counts["wins"]
    wins = {
        name: sum(times for winners, times in endings.items() if counts_for(seat, winners))
        for name, seat in outcomes(run).items()
    }
    values: defaultdict[str, dict[int, int]] = defaultdict(dict)
    for (name, value), times in tally.counts["values"].items():
        values[name][value] = times
    measures = {
        name: _measure(tally.measures.get(name), values[name], _limits(measure))
        | {"description": rules.description(measure)}
        for name, measure in named_measures(program, len(seats)).items()
    }
    return run_facts(rules, run) | {
        "with": list(program.expansions),
        "variants": rules.plain_settings(),
        "wins": wins,
        "win_rates": {name: _rate(won, run.games) for name, won in wins.items()},
        "winners": [
            {"seats": [seat_name(seat) for seat in seats if counts_for(seat, winners)], "games": times}
            for winners, times in sorted(endings.items(), key=lambda each: (-each[1], each[0]))
        ],
        "payoffs": {
            seat_name(seat): measures[payoff_name(seat)]["mean"]
            if program.payoff.modifiers
            else wins[seat_name(seat)] / run.games
            for seat in seats
        },
        "measures": measures,
        "rules": rule_figures(rules, tally, len(run.bots)),
        "traits": trait_figures(rules, tally),
        "cards": card_figures(rules, tally),
        "never_chosen": never_chosen(program, tally),
    }


def _rate(hits: int, tries: int) -> dict[str, float]:
    low, high = share_interval(hits, tries)
    return {"rate": hits / tries, "low": low, "high": high}


def _limits(measure: Value) -> Interval:
    """The least and the most that it could be."""
    if measure.type == BOOL:
        return 0, 1
    return (-math.inf, math.inf) if measure.modifiers else _outcomes(measure.formula)


def _outcomes(formula: Expr) -> Interval:
    """It sees through `if … then 1 else 0`, which is how many a condition is written."""
    if isinstance(formula, Const) and formula.value is not None:
        return formula.value / ONE, formula.value / ONE
    if isinstance(formula, Apply) and formula.operation == Op.IF:
        lows, highs = zip(*map(_outcomes, formula.arguments[1:]), strict=True)
        return min(lows), max(highs)
    return -math.inf, math.inf


def _measure(moments: Moments | None, values: dict[int, int], limits: Interval) -> dict[str, Any]:
    if moments is None:
        return dict.fromkeys(["mean", "low", "high", "min", "max"]) | {"games": 0, "histogram": []}
    low, high = mean_interval(moments) or (moments.mean, moments.mean)
    return {
        "mean": moments.mean,
        "low": max(low, float(limits[0])),
        "high": min(high, float(limits[1])),
        "min": to_plain(moments.least),
        "max": to_plain(moments.most),
        "games": moments.size,
        "histogram": _histogram(values),
    }


def _histogram(values: dict[int, int]) -> list[list[float]]:
    """Pairs of a value and its games. Many values are grouped, each at the middle of its group."""
    if len(values) <= _MOST_BARS:
        return [[to_plain(value), times] for value, times in sorted(values.items())]
    spread = max(values) - min(values)
    widths = (step * 10**power for power in range(20) for step in (1, 2, 5))
    width = next(width for width in widths if spread < width * _MOST_BARS)
    groups: Counter[int] = Counter()
    for value, times in values.items():
        groups[value // width] += times
    return [[(group + 0.5) * width / ONE, times] for group, times in sorted(groups.items())]
