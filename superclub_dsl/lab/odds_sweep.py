"""`odds --sweep`."""

import math
from collections.abc import Sequence

import attrs

from superclub_dsl.base import UNWATCHED, Diagnostic, Progress, Watch, wire
from superclub_dsl.kernel import seat_name
from superclub_dsl.lab.sweeps import Sweep, SweepRange, Unfairness
from superclub_dsl.scenarios import MAX_STATES, Odds, Scenario, odds_of, scenario_of


@attrs.frozen
class OddsSweep:
    diagnostics: list[Diagnostic]
    sweep: Sweep = attrs.field(metadata=wire.INLINE)


def sweep_odds(
    table: Scenario,
    sweep: str,
    seats: Sequence[str] = (),
    max_states: int = MAX_STATES,
    samples: int | None = None,
    watch: Watch = UNWATCHED,
) -> OddsSweep:
    """Fair is even seats, or a condition that holds half the time."""
    swept, results = SweepRange.read(sweep), list[Odds]()
    for rules in swept.applied(table.rules).values():
        results.append(odds_of(scenario_of(rules, table.table, len(seats)), seats, max_states, samples))
        watch.on_progress(Progress(len(results), len(swept.values)))
        if watch.should_stop():
            break
    chances = [_chances(each) for each in results]
    met = dict.fromkeys(name for each in chances for name in each)
    names = (f"result: {each}" for each in (*map(seat_name, table.state.seats), "true", "false"))
    sides, pairs = [each for each in names if each in met], list(zip(results, chances, strict=True))
    judged = swept.judged(
        [[each] for each in results],
        [{name: (each.get(name, 0.0),) * 3 for name in met} for each in chances],
        [
            Unfairness.among([it.get(side, 0.0) for side in sides], (odds.samples or math.inf) ** -0.5)
            if sides
            else None
            for odds, it in pairs
        ],
    )
    return OddsSweep(watch.told(dict.fromkeys(each for odds in results for each in odds.diagnostics)), judged)


def _chances(odds: Odds) -> dict[str, float]:
    charts = ({} if list(odds.result) == ["none"] and odds.show else {"result": odds.result}) | odds.show
    return {f"{title}: {outcome}": chance for title in charts for outcome, chance in charts[title].items()}
