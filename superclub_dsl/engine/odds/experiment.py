"""What the odds are asked of, and what one playing of it comes to."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from superclub_dsl.engine.stepper.evaluator import Evaluator, Locals
from superclub_dsl.kernel import GAME_OVER, State
from superclub_dsl.program import (
    SEAT,
    Program,
    Script,
    Settings,
    Site,
    Tag,
    Type,
    as_code,
    free_locals,
    list_of,
)

Ending = tuple[tuple[Any, str], ...]
"""The result and then each of `show`: a rank to sort by, and the value as the language writes it."""


class Experiment(NamedTuple):
    program: Program
    settings: Settings
    state: State
    script: Script
    cards: list[int]  # the script's arguments
    dice: Sequence[tuple[int, Site]]  # the first ones


def readings(script: Script, evaluator: Evaluator, returned: Any, scope: Locals) -> list[tuple[Type, Any]]:
    """The result, which is the winner or winners if the game has ended, and then each of `show`."""
    state, found = evaluator.state, [(script.procedure.type, returned)]
    if state.columns[GAME_OVER][0]:
        found = [(list_of(SEAT), state.winners) if len(state.winners) > 1 else (SEAT, state.winner)]
    for expr in script.show.values():
        is_reached = all(local.key in scope for local in free_locals(expr))  # the game's end may cut a `let`
        found.append((expr.type, evaluator.evaluate(expr, scope) if is_reached else None))
    return found


def ending(script: Script, evaluator: Evaluator, returned: Any, scope: Locals) -> Ending:
    return tuple(
        (rank(of, value), as_code(evaluator.program, evaluator.state, of, value))
        for of, value in readings(script, evaluator, returned, scope)
    )


def rank(of: Type, value: Any) -> tuple[Any, ...]:
    """Numbers go upwards, named things in the order of the rules, and none last."""
    if value is None:
        return (1,)
    if of.tag == Tag.LIST:
        return 0, of.tag, tuple(rank(of.of, item) for item in value)
    return 0, of.tag, value[0] if of.tag == Tag.TRAIT else value
