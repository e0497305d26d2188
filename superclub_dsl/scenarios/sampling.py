"""Odds from playing a scenario many times, for when there are too many states to follow."""

from collections import Counter
from collections.abc import Callable

from superclub_dsl.base.diagnostics import RulesError
from superclub_dsl.engine.native.build import Recipe
from superclub_dsl.engine.native.instance import OutOfMemory
from superclub_dsl.engine.native.machine import Failed, Machine
from superclub_dsl.engine.native.runtime import tallies
from superclub_dsl.engine.native.runtime.numbers import NONE
from superclub_dsl.engine.odds.experiment import Ending, ending, rank
from superclub_dsl.engine.stepper.errors import PlayError
from superclub_dsl.engine.stepper.stepper import Stepper
from superclub_dsl.program.showing import as_code
from superclub_dsl.program.types import SEAT, TEXT, innermost, list_of
from superclub_dsl.scenarios.outcomes import Odds, tally
from superclub_dsl.scenarios.scenarios import Scenario
from superclub_dsl.seating.bot_games import out_of_memory, step_through

SAMPLES = 10_000
# Unless a number is asked for, long games get fewer. Steps are counted, not seconds, so that it repeats.
FEWEST_SAMPLES = 200
_STEP_BUDGET = 10_000_000
_AT_A_TIME = 200
# So that two seeds share no samples.
_SEEDS_APART = 1_000_000_000


def sampled_odds(
    scenario: Scenario, bots: dict[int, str], samples: int | None, pause: Callable[[], None]
) -> Odds:
    """Raises RulesError."""
    script, seeds = (
        scenario.script,
        range(scenario.seed * _SEEDS_APART, scenario.seed * _SEEDS_APART + (samples or SAMPLES)),
    )
    recipe, dice = (
        Recipe(script.procedure, list(script.show.values())),
        [face for face, _ in scenario.dice or ()],
    )
    endings: Counter[Ending] = Counter()
    unadvised: set[int] = set()
    unthought: set[int] = set()
    try:
        machine = Machine(
            scenario.rules.evaluator(scenario.state), recipe, list(bots.values()), scenario.cards, dice
        )
        for played in range(0, len(seeds), _AT_A_TIME):
            if samples is None and played >= FEWEST_SAMPLES and machine.steps > _STEP_BUDGET:
                break
            pause()
            machine.play(seeds[played : played + _AT_A_TIME])
            for count in machine.take_counts():
                if count.topic in (tallies.GUESS, tallies.UNTHOUGHT):
                    (unadvised if count.topic == tallies.GUESS else unthought).add(count.key)
                else:
                    endings[_ending(scenario, machine, count.key)] += count.figures[0]
    except OutOfMemory:
        raise out_of_memory(script.procedure) from None
    except Failed as failed:
        stepper = Stepper(scenario.rules.evaluator(scenario.state))
        try:
            step_through(machine, failed, stepper, script.procedure, scenario.cards, scenario.dice or ())
            ending(script, stepper.evaluator, stepper.result, stepper.last_scope)
        except PlayError as error:
            raise RulesError(error.diagnostic(f"the seed was {failed.seed}")) from None
        raise failed.unrepeated() from None
    return tally(scenario, endings, False, unadvised, unthought=unthought)


def _ending(scenario: Scenario, machine: Machine, readings: int) -> Ending:
    decoder, program = machine.decoder, scenario.rules.program
    is_over, winners, *words = decoder.items(readings)
    types = [scenario.script.procedure.type, *(each.type for each in scenario.script.show.values())]
    if is_over:
        seats = decoder.items(winners)
        types[0], words[0] = (list_of(SEAT), winners) if len(seats) > 1 else (SEAT, [*seats, NONE][0])
    found = []
    for of, word, text in zip(types, words[::2], words[1::2], strict=True):
        value = decoder.value(word, of)
        found.append(
            (
                rank(of, value),
                (None if innermost(of) == SEAT else decoder.value(text, TEXT))
                or as_code(program, None, of, value),
            )
        )
    return tuple(found)
