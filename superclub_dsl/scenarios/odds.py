"""The chance of each outcome of a table: exact where that is quick, and otherwise sampled."""

import time
from collections.abc import Sequence
from itertools import accumulate
from math import inf, sqrt

import attrs

from superclub_dsl.base import UNWATCHED, Diagnostic, RulesError, Watch, wire
from superclub_dsl.bots import thinks
from superclub_dsl.engine import Endings, Experiment, TooMany, exact_endings
from superclub_dsl.program import Tag
from superclub_dsl.scenarios.arrangements import impossible_arrangements
from superclub_dsl.scenarios.playing import TableBots
from superclub_dsl.scenarios.scenario import Scenario
from superclub_dsl.seating import PATIENCE, may_be_endless, poor_choices

MAX_STATES = 300_000
# Half the width of a 95% interval for an even chance, which is the widest, from one sample.
_MARGIN_OF_ONE = 1.96 / 2


@attrs.frozen
class NumberFigures:
    """Of an outcome that is always a number."""

    mean: float
    spread: float  # the standard deviation
    at_least: dict[str, float]


@attrs.frozen
class Odds:
    """What `odds --json` prints."""

    diagnostics: list[Diagnostic]
    exact: bool
    cut_off: float | None = attrs.field(metadata=wire.OPTIONAL)
    margin: float | None = attrs.field(metadata=wire.OPTIONAL)
    samples: int | None = attrs.field(metadata=wire.OPTIONAL)
    result: dict[str, float]
    show: dict[str, dict[str, float]]
    result_figures: NumberFigures | None = attrs.field(metadata=wire.OPTIONAL)
    figures: dict[str, NumberFigures]  # of the numbers in `show`
    # For the result and each of `show`. A chance is a weight over the total.
    weights: list[dict[str, int]] = attrs.field(metadata=wire.HIDDEN)
    total: int = attrs.field(metadata=wire.HIDDEN)
    has_thinkers: bool = attrs.field(metadata=wire.HIDDEN)


def odds_of(
    scenario: Scenario,
    seats: Sequence[str] = (),
    max_states: int = MAX_STATES,
    samples: int | None = None,
    watch: Watch = UNWATCHED,
    strict: bool = False,
) -> Odds:
    """`seats` names each seat's bot. Raises RulesError, also when stopped, or if `strict` for an impossible
    arrangement."""
    faults = impossible_arrangements(scenario)
    if faults and strict:
        raise RulesError(*(attrs.evolve(each, severity="error") for each in faults))
    scenario, rules = scenario.left_to_chance(), scenario.rules
    bots, is_exact, unthought = TableBots(scenario, seats, watch), True, set[int]()

    def pause() -> None:
        if watch.should_stop():
            raise RulesError(Diagnostic("stopped", "this was stopped before the odds were known"))

    due = time.process_time() + PATIENCE

    def look_out() -> None:
        """Exact odds are slow to give up on rules that never end. Sampling says at once what is wrong."""
        nonlocal due
        pause()
        if time.process_time() > due:
            due = inf
            if may_be_endless(rules.program, scenario.script.procedure) and bots.never_end():
                raise TooMany

    def sampled(thinking: bool) -> Endings:
        from superclub_dsl.scenarios.sampling import sampled_endings

        nonlocal is_exact
        is_exact = False
        return sampled_endings(bots, thinking, samples, pause, unthought)

    state, dice = scenario.state.copy(), scenario.dice or ()
    experiment = Experiment(rules.program, rules.settings, state, scenario.script, scenario.cards, dice)
    try:
        found = exact_endings(experiment, dict(enumerate(bots.names, 1)), max_states, look_out)
    except TooMany:
        found = sampled(thinking=False)
    if found.unadvised and not seats:
        bots.unadvised = found.unadvised
        if not bots.thinkers:
            pause()
            raise RulesError(*bots.notes("error"))
        found = sampled(thinking=True)
    total = sum(found.weights.values()) + found.cut
    weights: list[dict[str, int]] = [{} for _ in range(1 + len(scenario.script.show))]
    for column, tally in enumerate(weights):
        for (_, text), weight in sorted((each[column], weight) for each, weight in found.weights.items()):
            tally[text] = tally.get(text, 0) + weight
    result, *shown = ({text: weight / total for text, weight in each.items()} for each in weights)
    of_result, *of_shown = (
        _figures(tally, total)
        if all(each[column][0][1:2] == (Tag.NUMBER,) for each in found.weights)
        else None
        for column, tally in enumerate(weights)
    )
    return Odds(
        [*rules.warnings, *faults, *bots.notes(), *poor_choices(rules.program, found.unadvised, unthought)],
        is_exact,
        found.cut / total if is_exact else None,
        None if is_exact else _MARGIN_OF_ONE / sqrt(total),
        None if is_exact else total,
        result,
        dict(zip(scenario.script.show, shown, strict=True)),
        of_result,
        {text: each for text, each in zip(scenario.script.show, of_shown, strict=True) if each},
        weights,
        total,
        bool(bots.unadvised) or any(map(thinks, seats)),
    )


def _figures(weights: dict[str, int], total: int) -> NumberFigures | None:
    """The outcomes go upwards. Play that was cut off has no number, and is left out of the mean."""
    if not (ended := sum(weights.values())):
        return None
    chances = [(float(text), weight / ended) for text, weight in weights.items()]
    mean = sum(value * chance for value, chance in chances)
    spread = sqrt(sum((value - mean) ** 2 * chance for value, chance in chances))
    below = accumulate(weights.values(), initial=0)
    at_least = {text: (ended - each) / total for text, each in zip(weights, below, strict=False)}
    return NumberFigures(mean, spread, at_least)
