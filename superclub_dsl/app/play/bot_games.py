"""Whole games between bots, as fast as they will go."""

from collections import deque
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import cached_property
from operator import call
from typing import Any

from superclub_dsl.app.play.host import Host
from superclub_dsl.app.rulesets.loading import Ruleset
from superclub_dsl.base.diagnostics import Diagnostic, RulesError
from superclub_dsl.bots.registry import seat_bot
from superclub_dsl.engine.compiler.machine import Machine
from superclub_dsl.engine.compiler.module import Counting
from superclub_dsl.engine.stepper.errors import PlayError
from superclub_dsl.engine.stepper.stepper import Stepper
from superclub_dsl.kernel.arrangement import Arrangement, Rows
from superclub_dsl.kernel.chance import Stream
from superclub_dsl.kernel.requests import Choice, Player
from superclub_dsl.program.model import Procedure


class GameFailed(RulesError):
    """A mistake in the rules showed in the game with this seed."""

    def __init__(self, seed: int, *diagnostics: Diagnostic) -> None:
        super().__init__(*diagnostics)
        self.args = (seed, *diagnostics)
        self.seed = seed


def main_phase(rules: Ruleset) -> Procedure:
    program = rules.program
    if program.main is None:
        help = "add `phase main() { … }`, which is the whole game"
        raise RulesError(
            Diagnostic("no-main", f"{program.name} has no `main` phase, so it can't be played", None, help)
        )
    return program.main


class Games:
    """Plays game after game on one table. A game depends on its seed alone."""

    def __init__(
        self,
        rules: Ruleset,
        bots: Sequence[str],
        counting: Counting = "nothing",
        on_say: Callable[[str], None] | None = None,
    ) -> None:
        self.rules = rules
        self.bots = list(bots)
        self.state = rules.new_table(len(bots))
        self._main = main_phase(rules)
        self._start = self.state.snapshot()
        self._evaluator = rules.evaluator(self.state)
        self.applied = self._evaluator.applied  # by rule, over all games so far
        self._machine = Machine(self._evaluator, counting, on_say)
        self._measures = rules.program.measures
        self._seed = 0
        self.unadvised: set[int] = set()  # the decisions that greedy bots left to chance in the last game
        seated = {seat: seat_bot(name, seat, 0, self.unadvised) for seat, name in enumerate(bots, 1)}
        self._chance = Stream(0)
        self._streams = [self._chance, *(bot.stream for bot in seated.values())]
        self.players: dict[int, Player] = dict(seated)  # may be wrapped, to watch their decisions
        self._bots: dict[int, Player] = dict(seated)
        self._machine.connect(self._chance, self.players)

    def _reset(self, seed: int) -> None:
        self._seed = seed
        self.unadvised.clear()
        self.state.restore(self._start)
        self.state.refuel()
        for stream in self._streams:
            stream.reseed(seed)

    def play(self, seed: int) -> int | None:
        """The winning seat, from 1. The state stays as the game left it. Raises GameFailed."""
        self._reset(seed)
        try:
            self._machine.run(self._main)
        except AssertionError:
            raise  # from whoever is watching, never from the rules
        except Exception:
            self._step_through(seed)
        return self.state.winner

    @cached_property
    def _measure_functions(self) -> list[Callable[[], Any]]:
        return [self._machine.value(measure) for measure in self._measures]

    def measures(self) -> list[Any]:
        """The last game's measures, in the program's order. Raises GameFailed."""
        try:
            return list(map(call, self._measure_functions))
        except Exception:
            self._step_through(self._seed)
        try:
            return [self._evaluator.read(measure, []) for measure in self._measures]
        except PlayError as error:
            raise self._failure(self._seed, error) from None

    def _step_through(self, seed: int) -> None:
        """Play the game again on the stepper, which can say what is wrong and where. The bots' answers
        come from one more quick run, so that only the last is worked out slowly."""
        replay = _Replay(self._bots)
        self._reset(seed)
        self._machine.connect(self._chance, dict.fromkeys(self._bots, replay))
        with suppress(Exception):
            self._machine.run(self._main)
        self._machine.connect(self._chance, self.players)
        replay.recording = False
        self.state.restore(self._start)
        self.state.refuel()
        stepper = Stepper(self._evaluator)
        stepper.start(self._main)
        try:
            Host(stepper, seed, dict.fromkeys(self._bots, replay)).run()
        except PlayError as error:
            raise self._failure(seed, error) from None

    def _failure(self, seed: int, error: PlayError) -> GameFailed:
        return GameFailed(
            seed,
            error.diagnostic(
                f"to see it again: {self.rules.command('play')} --seats {','.join(self.bots)} --seed {seed}"
            ),
        )


class _Replay:
    """Records the bots' answers, and then gives them again before asking the bots for more."""

    def __init__(self, bots: dict[int, Player]) -> None:
        self.bots = bots
        self.answers: deque[Any] = deque()
        self.recording = True

    def _answer(self, ask: Callable[[], Any]) -> Any:
        if self.recording:
            self.answers.append(ask())
            return self.answers[-1]
        return self.answers.popleft() if self.answers else ask()

    def choose(self, choice: Choice) -> Any:
        return self._answer(lambda: self.bots[choice.seat].choose(choice))

    def arrange(self, arrangement: Arrangement) -> Rows:
        rows: Rows = self._answer(lambda: self.bots[arrangement.seat].arrange(arrangement))
        return rows
