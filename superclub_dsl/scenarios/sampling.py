"""Playing a table many times on the native engine, for when its odds can't be worked out."""

from collections import Counter
from collections.abc import Callable

from superclub_dsl.base import RulesError
from superclub_dsl.engine import (
    NONE,
    Ending,
    Endings,
    Failed,
    Machine,
    OutOfMemory,
    PlayError,
    Stepper,
    ending,
    rank,
    tallies,
)
from superclub_dsl.program import SEAT, TEXT, as_code, innermost, list_of
from superclub_dsl.scenarios.playing import TableBots
from superclub_dsl.scenarios.scenario import Scenario
from superclub_dsl.seating import out_of_memory, step_through

SAMPLES = 10_000
# Unless a number is asked for, long games get fewer. Steps are counted, not seconds, so that it repeats.
FEWEST_SAMPLES = 200
_STEP_BUDGET = 10_000_000
_THINKING_BUDGET = 2_000_000  # an imagined step takes far longer
_AT_A_TIME = 200
_SEEDS_APART = 1_000_000_000  # so that two seeds share no samples


def sampled_endings(
    bots: TableBots, thinking: bool, samples: int | None, pause: Callable[[], None], unthought: set[int]
) -> Endings:
    """The decisions that a bot could not look ahead for gather in `unthought`. Raises RulesError."""
    scenario, script, endings, unadvised = bots.scenario, bots.scenario.script, Counter[Ending](), set[int]()
    seeds = range(scenario.seed * _SEEDS_APART, scenario.seed * _SEEDS_APART + (samples or SAMPLES))
    try:
        machine = (thinking and bots.thinkers) or bots.machine(bots.names)
        budget = _THINKING_BUDGET if {"planner", "expert"} & {*machine.bots} else _STEP_BUDGET
        for played in range(0, len(seeds), _AT_A_TIME):
            if samples is None and played >= FEWEST_SAMPLES and machine.steps > budget:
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
        stepper = Stepper(scenario.rules.evaluator(scenario.state.copy()))
        try:
            step_through(machine, failed, stepper, script.procedure, scenario.cards, scenario.dice or ())
            ending(script, stepper.evaluator, stepper.result, stepper.last_scope)
        except PlayError as error:
            raise RulesError(error.diagnostic(f"the seed was {failed.seed}")) from None
        raise failed.unrepeated() from None
    return Endings(endings, 0, unadvised)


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
        written = None if innermost(of) == SEAT else decoder.value(text, TEXT)
        found.append((rank(of, value), written or as_code(program, None, of, value)))
    return tuple(found)
