"""Whole games between bots, as fast as they will go."""

from collections import deque
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from typing import Any

from superclub_dsl.base import Diagnostic, GameFailed, RulesError, limits
from superclub_dsl.bots import TrainedBot, meaning, seat_bot
from superclub_dsl.engine import Failed, Machine, OutOfMemory, PlayError, Recipe, Stepper
from superclub_dsl.kernel import State
from superclub_dsl.program import Procedure, Site, locate
from superclub_dsl.rulesets import Ruleset
from superclub_dsl.seating.responder import Responder, main_phase

_ENDLESS_ANSWERS = 20_000  # as many as the stepper gets through before it refuses such a game


class Games:
    """Plays game after game on the native engine. A game depends on its seed alone."""

    def __init__(
        self,
        rules: Ruleset,
        bots: Sequence[str],
        bot: TrainedBot | None = None,
        counts_advice: bool = False,
        checked: bool = False,
    ) -> None:
        self.rules, self.bots = rules, list(bots)
        self._main = main_phase(rules)
        self._opening = rules.new_state(len(bots))
        recipe = Recipe(self._main, None, counts_advice, checked)
        with self._explaining():
            self.machine = Machine(rules.evaluator(self._opening), recipe, bots, bot=bot)

    def play_all(self, seeds: range, outcomes: list[int] | None = None) -> None:
        """As `Machine.play`. Raises RulesError, and GameFailed."""
        with self._explaining():
            self.machine.play(seeds, outcomes)

    def play(self, seed: int) -> list[Any]:
        """The one winning seat or none, and then the readings."""
        words: list[int] = []
        self.play_all(range(seed, seed + 1), words)
        winner = words[0].bit_length() - 1 if words[0].bit_count() == 1 else None
        types = (each.type for each in self.machine.readings)
        return [winner, *map(self.machine.decoder.value, words[1:], types)]

    def table(self) -> State:
        """As the last game left it."""
        state = self._opening.copy()
        self.machine.read_table(state)
        return state

    @contextmanager
    def _explaining(self) -> Iterator[None]:
        try:
            yield
        except OutOfMemory:
            raise out_of_memory(self._main) from None
        except Failed as failed:
            stepper = Stepper(self.rules.evaluator(self._opening.copy()))
            try:
                step_through(self.machine, failed, stepper, self._main)
                stepper.state.refill_items()
                for reading in self.rules.program.readings(len(self.bots)):
                    stepper.evaluator.read(*reading)
            except PlayError as error:
                again = f"{self.rules.command('play')} --seats {','.join(self.bots)} --seed {failed.seed}"
                raise GameFailed(failed.seed, error.diagnostic(f"to see it again: {again}")) from None
            raise failed.unrepeated() from None


def out_of_memory(played: Procedure) -> RulesError:
    message = f"this needs more than the limit of {limits.HEAP_BYTES >> 20} MB for its lists and texts"
    return RulesError(Diagnostic("limit", message, locate(played.site), "look for lists inside lists"))


def step_through(
    machine: Machine,
    failed: Failed,
    stepper: Stepper,
    entry: Procedure,
    arguments: Sequence[int] = (),
    dice: Sequence[tuple[int, Site]] = (),
) -> None:
    """Plays a failed game again on the stepper, which can say what is wrong and where. The bots' answers
    come from the native engine, so that only the last is worked out slowly."""
    overrun, is_cut_short = machine.overrun, False
    with suppress(Failed):
        is_cut_short = bool(machine.start(failed.seed, _ENDLESS_ANSWERS if overrun else 0))
    answers, overrun = machine.answers(), overrun if is_cut_short else machine.overrun

    def decide(request: Any) -> Any:
        if (answer := next(answers, None)) is not None:
            return meaning(request, answer)
        if overrun and is_cut_short:
            responder.lookout.refuse(overrun)
        if overrun and overrun.budget == "advice":
            stepper.state.advice_left = -1
        return seat_bot(machine.bots[request.seat - 1], request.seat, failed.seed).decide(request)

    responder = Responder(stepper, failed.seed, decide, machine.bots)
    responder.dice, responder.is_open, responder.lookout.overrun = deque(dice), True, overrun
    stepper.start(entry, list(arguments))
    responder.run()
