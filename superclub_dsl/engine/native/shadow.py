"""Lends the bots that look ahead to the stepper: the same game is played in the module, a move behind."""

from collections.abc import Sequence
from functools import cached_property

from superclub_dsl.bots.players import Given
from superclub_dsl.engine.native.build import Recipe
from superclub_dsl.engine.native.instance import OutOfMemory
from superclub_dsl.engine.native.machine import Failed, Machine
from superclub_dsl.engine.stepper.evaluator import Evaluator
from superclub_dsl.kernel.arrangement import Arrangement
from superclub_dsl.kernel.requests import Choice
from superclub_dsl.program.code import Procedure


class Shadow:
    """The evaluator has the opening table. The dice and shuffles must be the seed's."""

    def __init__(self, opening: Evaluator, entry: Procedure, bots: Sequence[str], seed: int) -> None:
        self._opening, self._entry, self._bots, self._seed = opening, entry, bots, seed
        self._is_out_of_memory = False

    @cached_property
    def _machine(self) -> Machine:
        machine = Machine(self._opening, Recipe(self._entry), self._bots)
        self._question = machine.start(self._seed, pause_at=1)
        return machine

    def think(self, since: Sequence[Given], request: Choice | Arrangement) -> Given | None:
        """`since` has the answers since it last thought. None if the bot couldn't look ahead."""
        try:
            return None if self._is_out_of_memory else self._think(since, request)
        except OutOfMemory:
            self._is_out_of_memory = True
            return None
        except Failed as failed:
            raise failed.unrepeated() from None

    def _think(self, since: Sequence[Given], request: Choice | Arrangement) -> Given | None:
        machine = self._machine
        for answer, is_advised in since:
            self._question = machine.resume(answer, machine.decisions + 1, is_advised)
        if self._question is None or self._question[:2] != (request.decision, request.seat):
            raise RuntimeError(f"the native engine and the stepper have parted on seed {self._seed}")
        thought = machine.think()
        return None if thought is None else (thought, machine.thought_is_advised)
