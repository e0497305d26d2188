"""The weight of each ending of an experiment."""

from collections.abc import Callable
from typing import NamedTuple

from superclub_dsl.base import Fault, RulesError, not_collecting
from superclub_dsl.engine.odds.experiment import Ending, Experiment
from superclub_dsl.engine.odds.futures import Futures
from superclub_dsl.engine.odds.walker import CUT, Walker
from superclub_dsl.engine.stepper.errors import PlayError


class Endings(NamedTuple):
    weights: dict[Ending, int]
    cut: int  # the weight of the endless play that was not followed further
    unadvised: set[int]  # the decisions that a greedy bot left to chance


def exact_endings(
    experiment: Experiment, bots: dict[int, str], max_states: int, pause: Callable[[], None]
) -> Endings:
    """Spoils the state. Raises TooMany, and RulesError if any rolls or choices lead to a mistake."""
    walker, procedure = Walker(experiment, bots, max_states, pause), experiment.script.procedure
    futures = Futures(walker)
    try:
        walker.stepper.start(procedure, experiment.cards)
        with not_collecting():
            found = futures.follow() if procedure in futures.suited else walker.follow(1.0)
    except (Fault, PlayError) as error:
        raise RulesError(walker.stepper.located(error).diagnostic()) from None
    weights = dict(found[0])
    return Endings(weights, weights.pop(CUT, 0), walker.answers.unadvised)
