"""The chance of each outcome of a table: exact where that is quick, and otherwise sampled."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from superclub_dsl.base.diagnostics import Diagnostic, RulesError, counted
from superclub_dsl.base.watch import UNWATCHED, Watch
from superclub_dsl.engine.odds.exact import exact_endings
from superclub_dsl.engine.odds.experiment import Experiment
from superclub_dsl.engine.odds.forks import TooMany
from superclub_dsl.rulesets.leaving import Selection
from superclub_dsl.scenarios.outcomes import Odds, tally
from superclub_dsl.scenarios.scenarios import Scenario, load_scenario
from superclub_dsl.seating.cautions import with_diagnostics
from superclub_dsl.seating.names import USUAL_BOT, check_seats

MAX_STATES = 300_000


def table_odds(
    source: str | Path | Mapping[str, Any],
    selection: Selection,
    seats: Sequence[str] = (),
    max_states: int = MAX_STATES,
    samples: int | None = None,
) -> dict[str, Any]:
    """What `odds --json` prints, for a YAML file or the same data. Raises RulesError."""
    scenario = load_scenario(source, selection, len(seats))
    odds = odds_of(scenario, seats, max_states, samples)
    return with_diagnostics(odds.to_plain(), [*scenario.rules.warnings, *odds.warnings])


def odds_of(
    scenario: Scenario,
    seats: Sequence[str] = (),
    max_states: int = MAX_STATES,
    samples: int | None = None,
    watch: Watch = UNWATCHED,
) -> Odds:
    """`seats` names each seat's bot; by default all are greedy. Raises RulesError, also when stopped."""

    def pause() -> None:
        if watch.should_stop():
            raise RulesError(Diagnostic("stopped", "this was stopped before the odds were known"))

    bots = _bots(scenario, seats)
    start = scenario.state.snapshot()
    try:
        rules = scenario.rules
        experiment = Experiment(
            rules.program,
            rules.settings,
            scenario.state,
            scenario.script,
            scenario.cards,
            scenario.dice or (),
        )
        found = exact_endings(experiment, bots, max_states, pause)
        return tally(scenario, found.weights, True, found.unadvised, found.cut)
    except TooMany:
        from superclub_dsl.scenarios.sampling import sampled_odds

        scenario.state.restore(start)
        return sampled_odds(scenario, bots, samples, pause)
    finally:
        scenario.state.restore(start)
        scenario.state.refuel()


def _bots(scenario: Scenario, seats: Sequence[str]) -> dict[int, str]:
    count = len(scenario.state.seats)
    check_seats(seats, people=False)
    if seats and len(seats) != count:
        message = f"the table has {count} seats, but `--seats` names {counted(len(seats), 'bot', 'bots')}"
        raise RulesError(Diagnostic("seats", message, None, "name one bot for each seat"))
    return dict(enumerate(seats or [USUAL_BOT] * count, 1))
