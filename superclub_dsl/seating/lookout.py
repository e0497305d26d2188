"""Refuses endless rules quickly.

The stepper takes up to minutes to use up a budget that the native engine does in a moment. So once it has
run for a while, the native engine plays on from where it stands. The clock settles only when that is done.
"""

import time
from collections.abc import Sequence
from typing import TYPE_CHECKING, NoReturn

from superclub_dsl.base import Fault, limits
from superclub_dsl.engine import PlayError, Stepper
from superclub_dsl.program import Loop, Procedure, Program, Role, Symbol, statements

if TYPE_CHECKING:
    from superclub_dsl.engine import Overrun

PATIENCE = 0.4  # seconds of work
_BETWEEN_PEOPLE = 25_000  # items of work. With less, it is the bots that are slow, and a person is due


def may_be_endless(program: Program, entry: Procedure) -> bool:
    """The bundled games end, however long they may take."""
    played = (each for each in program.procedures if each.role != Role.SCRIPT)
    loops = (each for each in statements(entry.body) if isinstance(each, Loop))
    own: list[Symbol | Loop] = [*played, *program.rules, *loops]
    return not all(each.site[0].bundled for each in own)


def _has_own_while(procedure: Procedure) -> bool:
    loops = (each for each in statements(procedure.body) if isinstance(each, Loop))
    return any(each.items is None and not each.site[0].bundled for each in loops)


class Lookout:
    def __init__(self, stepper: Stepper, bots: Sequence[str] | None = None, has_people: bool = False) -> None:
        """With no `bots`, greedy ones decide."""
        self._stepper, self._state = stepper, stepper.state
        self._bots = bots or ["greedy"] * len(stepper.state.seats)
        self._least_work, self._patience = _BETWEEN_PEOPLE * has_people, PATIENCE
        self.overrun: Overrun | None = None  # what the native engine has found
        self.rest()
        stepper.state.lookout = self._look

    def rest(self) -> None:
        """A person has answered, or a save has, so all is well so far."""
        self._due = time.monotonic() + self._patience
        self._since = time.process_time()
        self._work_left = self._work()

    def _work(self) -> int:
        state = self._state
        return (
            state.steps_left * limits.ITEMS_PER_STEP + state.items_left + state.advice_left // limits.DIE_WORK
        )

    def _look(self) -> None:
        if time.monotonic() < self._due or not self._stepper.frames:
            return
        if (
            time.process_time() - self._since < self._patience
            or self._work_left - self._work() < self._least_work
        ):
            self._due = time.monotonic() + PATIENCE / 8
            return
        if self.overrun is None and may_be_endless(
            self._stepper.evaluator.program, self._stepper.frames[0].procedure
        ):
            # A whole game takes a while to compile, and a hook that loops can be tried without it.
            frames = self._stepper.frames
            depth = next((at for at, each in enumerate(frames) if _has_own_while(each.procedure)), 0)
            self.overrun = (self._foreseen(depth) if depth else None) or self._foreseen(0)
        if self.overrun is None:
            self._patience *= 2 if self._least_work else 50  # a person may yet take another way
            self.rest()
            return
        self.refuse(self.overrun)

    def refuse(self, overrun: "Overrun") -> NoReturn:
        fault: Fault = self._state.past_limit(overrun.budget)
        raise PlayError(fault, overrun.loop) if overrun.loop else fault

    def _foreseen(self, depth: int) -> "Overrun | None":
        """Plays on until the call at this depth is over."""
        from superclub_dsl.engine import Evaluator, Machine, OutOfMemory, Recipe, continuation, stand_ins

        evaluator, table = self._stepper.evaluator, self._state.copy()
        table.steps_left, table.items_left = self._state.steps_left, self._state.items_left
        table.advice_left = self._state.advice_left
        recipe, overrun = Recipe(continuation(self._stepper.frames[depth:]), shown=()), None
        ahead = Evaluator(evaluator.program, table, evaluator.settings)
        try:
            for bots in stand_ins(evaluator.program, self._bots):
                if not (overrun := Machine(ahead, recipe, bots).never_ends()):
                    break
        except OutOfMemory:
            return None
        return overrun
