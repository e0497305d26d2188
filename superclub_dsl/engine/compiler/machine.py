"""Runs procedures through generated code, calling on chance and on the players as it goes."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Any

from superclub_dsl.engine.compiler.advice import CompiledAdviser
from superclub_dsl.engine.compiler.module import Counting, Function, GameOver, GeneratedModule
from superclub_dsl.engine.stepper.evaluator import Evaluator, Locals
from superclub_dsl.kernel.chance import Chance
from superclub_dsl.kernel.requests import Choice, Player
from superclub_dsl.program.model import Procedure, Value


class Machine:
    """Any exception from `run` or a value's function means a mistake in the rules. Such an exception
    tells nothing; the stepper, given the same answers, says what and where."""

    def __init__(
        self,
        evaluator: Evaluator,
        counting: Counting = "nothing",
        on_say: Callable[[str], None] | None = None,
    ) -> None:
        self.state = evaluator.state
        self.module = GeneratedModule(evaluator, counting, narrates=on_say is not None)
        self.adviser = CompiledAdviser(self.module)
        self._on_say = on_say
        self._functions: dict[Procedure, Function] = {}
        self.module.names.update(
            Choice=Choice,
            partial=partial,
            scores=self.adviser.scores,
            arrangement=self.adviser.arrangement,
            say=self._say,
        )

    def connect(self, chance: Chance, players: Mapping[int, Player]) -> None:
        self.module.names.update(pick=chance.pick, shuffled=chance.shuffled, players=players)

    def run(self, procedure: Procedure, *arguments: Any) -> Any:
        """The procedure's result; none if the game ended on the way."""
        function = self._functions.get(procedure)
        if function is None:
            function = self._functions[procedure] = self.module.function(
                self.module.procedure_function(procedure)
            )
        try:
            return function(0, *arguments)
        except GameOver:
            return None

    def value(self, value: Value) -> Function:
        return self.module.function(self.module.value_function(value, advising=False))

    def _say(self, message: str) -> None:
        if self.state.secrecy:
            self.state.secrecy.messages += (message,)
        elif self._on_say:
            self._on_say(message)

    @property
    def last_scope(self) -> Locals:
        """The locals of the last script that ran to its end."""
        variables = self.module.names.get("last_locals", {})
        return {int(name[1:]): value for name, value in variables.items() if name.startswith("v")}
