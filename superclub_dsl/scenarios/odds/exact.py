"""Exact odds."""

from collections.abc import Callable

from superclub_dsl.base.diagnostics import RulesError
from superclub_dsl.base.faults import Fault
from superclub_dsl.base.garbage import not_collecting
from superclub_dsl.engine.stepper.errors import PlayError
from superclub_dsl.scenarios.odds.futures import Futures
from superclub_dsl.scenarios.odds.outcomes import Odds, tally
from superclub_dsl.scenarios.odds.walker import CUT, Walker
from superclub_dsl.scenarios.scenarios import Scenario


def exact_odds(scenario: Scenario, bots: dict[int, str], max_states: int, pause: Callable[[], None]) -> Odds:
    """Raises TooMany, and RulesError if any rolls or choices lead to a mistake."""
    walker = Walker(scenario, bots, max_states, pause)
    futures = Futures(walker)
    try:
        walker.stepper.start(scenario.script.procedure, scenario.cards)
        with not_collecting():
            found = futures.follow() if scenario.script.procedure in futures.suited else walker.follow(1.0)
    except (Fault, PlayError) as error:
        raise RulesError(walker.stepper.located(error).diagnostic()) from None
    endings = dict(found[0])
    cut = endings.pop(CUT, 0)
    return tally(scenario, endings, True, walker.answers.unadvised, cut)
