"""Odds from playing a table many times, for when there are too many states to follow."""

from collections import Counter, deque
from collections.abc import Sequence
from typing import Any

from superclub_dsl.app.play.host import Host
from superclub_dsl.app.scenarios.odds.outcomes import Ending, Odds, ending, is_over, tally
from superclub_dsl.app.scenarios.scenarios import LoadedTable
from superclub_dsl.base.diagnostics import RulesError
from superclub_dsl.bots.registry import seat_bot
from superclub_dsl.engine.compiler.machine import Machine
from superclub_dsl.engine.stepper.errors import PlayError
from superclub_dsl.engine.stepper.evaluator import Evaluator
from superclub_dsl.engine.stepper.stepper import Stepper
from superclub_dsl.kernel.chance import Stream
from superclub_dsl.kernel.requests import Request, Roll

SAMPLES = 10_000
# Unless a number is asked for, long games get fewer. Steps are counted, not seconds, so that it repeats.
FEWEST_SAMPLES = 200
_STEP_BUDGET = 1_000_000
# So that two seeds share no samples.
_SEEDS_APART = 1_000_000_000


def sampled_odds(table: LoadedTable, bots: dict[int, str], samples: int | None) -> Odds:
    """Raises RulesError."""
    state, evaluator = table.state, table.rules.evaluator(table.state)
    machine = Machine(evaluator)
    host = _FirstDiceHost(Stepper(evaluator), table, bots)
    machine.connect(host if table.dice else host.chance, host.players)
    endings: Counter[Ending] = Counter()
    steps = 0
    for played in range(samples or SAMPLES):
        if samples is None and played >= FEWEST_SAMPLES and steps > _STEP_BUDGET:
            break
        seed = table.seed * _SEEDS_APART + played
        try:
            endings[host.play(machine, seed)] += 1
        except Exception:  # generated code says only that something went wrong
            endings[_play_slowly(host, evaluator, seed)] += 1
        steps += state.step_limit - state.steps_left
    return tally(table, endings, False, host.unadvised)


def _play_slowly(host: "_FirstDiceHost", evaluator: Evaluator, seed: int) -> Ending:
    try:
        return host.play(None, seed)
    except PlayError as error:
        raise RulesError(error.diagnostic(f"the seed was {seed}")) from None


class _FirstDiceHost(Host):
    """The table's own dice come first, and the rest from the seed."""

    def __init__(self, stepper: Stepper, table: LoadedTable, bots: dict[int, str]) -> None:
        self.unadvised: set[int] = set()
        seated = {seat: seat_bot(name, seat, table.seed, self.unadvised) for seat, name in bots.items()}
        super().__init__(stepper, table.seed, seated)
        self.table = table
        self._streams: list[Stream] = [self.chance, *(bot.stream for bot in seated.values())]
        self._start = table.state.snapshot()

    def play(self, machine: Machine | None, seed: int) -> Ending:
        table = self.table
        table.state.restore(self._start)
        table.state.refuel()
        for stream in self._streams:
            stream.reseed(seed)
        stepper, self.dice = self.stepper, deque(table.dice or ())
        if machine:
            result = machine.run(table.script.procedure, *table.cards)
            if not is_over(table.state):
                return ending(table, stepper.evaluator, result, machine.last_scope)
            return self.play(None, seed)
        stepper.start(table.script.procedure, table.cards)
        self.run()
        return ending(table, stepper.evaluator, stepper.result, stepper.last_scope)

    def reply(self, request: Request) -> Any:
        self.dice = self.dice or None
        return super().reply(request)

    def pick(self, faces: Sequence[int], /) -> int:
        face: int = self.reply(Roll(faces))
        return face

    def shuffled(self, cards: list[int], /) -> list[int]:
        return self.chance.shuffled(cards)
