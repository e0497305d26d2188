"""`simulate`: what many games under one set of rules came to."""

import math
from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from typing import TypeVar

import attrs

from superclub_dsl.base import ONE, UNWATCHED, Watch, to_plain, wire
from superclub_dsl.executors import BatchQueue
from superclub_dsl.kernel import seat_name
from superclub_dsl.lab import usage
from superclub_dsl.lab.batches import Batches, TallyList, named_measures, payoff_name
from superclub_dsl.lab.intervals import Interval, Rate, mean_interval
from superclub_dsl.lab.runs import USUAL_PLAN, LabRun, RunFacts, RunPlan
from superclub_dsl.lab.tally import Moments, Tally
from superclub_dsl.program import BOOL, Apply, Const, Expr, Op, Value
from superclub_dsl.rulesets import Ruleset
from superclub_dsl.seating import poor_choices

_MOST_BARS = 40
_RETRAININGS = 5
_Figures = TypeVar("_Figures")


@attrs.frozen
class Measured:
    """A measure over many games. Its figures are none if no game gave it a value."""

    description: str
    games: int = 0
    histogram: list[tuple[float, int]] = attrs.Factory(list)
    mean: float | None = None
    low: float | None = None
    high: float | None = None
    min: float | None = None
    max: float | None = None


@attrs.frozen
class Winners:
    seats: list[str]
    games: int


@attrs.frozen
class Simulation:
    run: RunFacts = attrs.field(metadata=wire.INLINE)
    wins: dict[str, int]
    win_rates: dict[str, Rate]
    winners: list[Winners]
    payoffs: dict[str, float | None]
    measures: dict[str, Measured]
    rules: list[usage.RuleUse]
    traits: list[usage.Holding]
    cards: list[usage.Holding]
    never_chosen: list[usage.Spurned]


def simulate(rules: Ruleset, games: int, plan: RunPlan = USUAL_PLAN, watch: Watch = UNWATCHED) -> Simulation:
    """Of all the games, or those played until it was stopped. Raises as `LabRun.play` does."""
    return play_alike([rules], games, plan, watch, lambda simulations, tallies: simulations[0])


def play_alike(
    rulesets: Sequence[Ruleset],
    games: int,
    plan: RunPlan,
    watch: Watch,
    describe: Callable[[list[Simulation], TallyList], _Figures],
) -> _Figures:
    """The same seeds under each set of rules. Where trained bots are compared, further tallies are of the
    first rules with their bot trained anew."""
    run = LabRun(rulesets, games, plan, watch)

    def figures(tallies: TallyList) -> _Figures:
        pairs = list(zip(rulesets, tallies, strict=False))
        for rules, tally in pairs:
            run.tell(*poor_choices(rules.program, tally.counts["unadvised"], tally.counts["unthought"]))
        simulations = [summary(rules, run.facts(rules, tally.games, games), tally) for rules, tally in pairs]
        return describe(simulations, tallies)

    # The baseline trains on as much as its trials do, or the differences would be the training's.
    start = run.train(rulesets[0])
    bots = [run.train(rules, start) for rules in rulesets] if len(rulesets) > 1 else [start]
    again = _RETRAININGS if len(rulesets) > 1 and start and start.games else 0
    bots += [run.train(rulesets[0], start, attempt + 1) for attempt in range(again)]
    job = Batches([*rulesets, *[rulesets[0]] * again], run.seats, run.seed, bots)
    return figures(run.play(job, BatchQueue(games), figures))


def outcomes(run: RunFacts) -> dict[str, int | None]:
    """Each way that a game can end: a seat by its name, and nobody."""
    return {**{seat_name(seat): seat for seat in range(1, len(run.seats) + 1)}, "none": None}


def counts_for(seat: int | None, winners: int) -> bool:
    """Whether a game that these seats won is a win for that one, or with none for nobody."""
    return bool(winners >> seat & 1) if seat else not winners


def summary(rules: Ruleset, run: RunFacts, tally: Tally) -> Simulation:
    program = rules.program
    seats, endings = range(1, len(run.seats) + 1), tally.counts["wins"]
    wins = {
        name: sum(times for winners, times in endings.items() if counts_for(seat, winners))
        for name, seat in outcomes(run).items()
    }
    values: defaultdict[str, dict[int, int]] = defaultdict(dict)
    for (name, value), times in tally.counts["values"].items():
        values[name][value] = times
    measures = {
        name: _measured(rules.description(measure), tally.measures.get(name), values[name], _limits(measure))
        for name, measure in named_measures(program, len(seats)).items()
    }
    payoffs: dict[str, float | None] = {name: won / run.games for name, won in wins.items() if name != "none"}
    if program.payoff.modifiers:
        payoffs = {seat_name(seat): measures[payoff_name(seat)].mean for seat in seats}
    return Simulation(
        run,
        wins,
        {name: Rate.of(won, run.games) for name, won in wins.items()},
        [
            Winners([seat_name(seat) for seat in seats if counts_for(seat, winners)], times)
            for winners, times in sorted(endings.items(), key=lambda each: (-each[1], each[0]))
        ],
        payoffs,
        measures,
        usage.rule_figures(rules, tally, len(seats)),
        usage.trait_figures(rules, tally),
        usage.card_figures(rules, tally),
        usage.never_chosen(program, tally),
    )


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


def _measured(
    description: str, moments: Moments | None, values: dict[int, int], limits: Interval
) -> Measured:
    if moments is None:
        return Measured(description)
    low, high = mean_interval(moments) or (moments.mean, moments.mean)
    mean = moments.mean, max(low, float(limits[0])), min(high, float(limits[1]))
    ends = to_plain(moments.least), to_plain(moments.most)
    return Measured(description, moments.size, _histogram(values), *mean, *ends)


def _histogram(values: dict[int, int]) -> list[tuple[float, int]]:
    """Pairs of a value and its games. Many values are grouped, each at the middle of its group."""
    if len(values) <= _MOST_BARS:
        return [(to_plain(value), times) for value, times in sorted(values.items())]
    spread = max(values) - min(values)
    widths = (step * 10**power for power in range(20) for step in (1, 2, 5))
    width = next(width for width in widths if spread < width * _MOST_BARS)
    groups: Counter[int] = Counter()
    for value, times in values.items():
        groups[value // width] += times
    return [((group + 0.5) * width / ONE, times) for group, times in sorted(groups.items())]
