"""A machine that trains the learner. It keeps nothing between calls, so any pupil can take any lesson."""

import struct
from collections.abc import Sequence
from hashlib import sha256
from math import sqrt
from typing import Any, NamedTuple

from superclub_dsl.engine.native.build import Recipe
from superclub_dsl.engine.native.hosts import Trapped
from superclub_dsl.engine.native.instance import OutOfMemory
from superclub_dsl.engine.native.machine import Machine
from superclub_dsl.engine.native.runtime import practice, rows
from superclub_dsl.engine.native.runtime.learning import terms
from superclub_dsl.engine.native.runtime.learning.picking import SITUATION_BITS
from superclub_dsl.engine.native.runtime.learning.school import LEARNING, PLAYING, SURVEYING, School
from superclub_dsl.engine.native.runtime.orders import Orders
from superclub_dsl.engine.native.runtime.rows import INBOX, OWN, ROW_SIZE, SLOW, Brain
from superclub_dsl.engine.stepper.evaluator import Evaluator
from superclub_dsl.program import Procedure

BLANK = bytes(ROW_SIZE)
"""The weights of a bot that knows nothing."""

_FIRST_SEED = 7 * 10**24  # far from any run's, so that no bot is judged on games that it has practised


class Practice(NamedTuple):
    """What some games came to."""

    games: int = 0
    picks: int = 0
    decisions: int = 0
    work: int = 0  # in about the time of visiting one list item
    failures: int = 0
    payoffs: int = 0
    payoff_total: float = 0.0
    payoff_squares: float = 0.0

    def plus(self, other: "Practice") -> "Practice":
        return Practice(*(ours + theirs for ours, theirs in zip(self, other, strict=True)))  # type: ignore[arg-type]

    @property
    def mean(self) -> float:
        return self.payoff_total / max(self.payoffs, 1)

    @property
    def deviation(self) -> float:
        variance = self.payoff_squares / max(self.payoffs, 1) - self.mean * self.mean
        return sqrt(variance) if variance > 1e-12 * self.mean * self.mean else 0.0


class Lesson(NamedTuple):
    start: int  # the number of its first game
    games: int
    batch: int
    rate: float
    entropy: float
    pull: float
    weights: bytes
    slow: bytes  # empty with no pull


class Exam(NamedTuple):
    """Each seat in turn plays by one bot, and the rest by another. It gives that seat's payoffs."""

    start: int
    games: int
    weights: bytes
    earlier: bytes  # of the same training, so with the first of the same rows
    is_earlier_alone: bool


class Pupil:
    def __init__(
        self, evaluator: Evaluator, entry: Procedure, bot: str, arguments: Sequence[Any], dice: Sequence[int]
    ) -> None:
        self.seats = len(evaluator.state.seats)
        self._machine = Machine(
            evaluator, Recipe(entry, [], trains=True), [bot] * self.seats, arguments, dice
        )
        self._instance = instance = self._machine.instance
        parts = instance.module, instance.memory.constants.words, instance.values.words
        self.digest = sha256(b"".join([*map(bytes, parts), self._machine.fork()])).hexdigest()
        """Equal where the games are."""

    @property
    def has_secrets(self) -> bool:
        return bool(self._instance.memory.supplied["has secrets"])

    def play(self, task: Lesson | Exam) -> tuple[Practice, bytes]:
        if isinstance(task, Exam):
            self._load(task.weights, task.earlier.ljust(len(task.weights), b"\0"))
            tables = (SLOW, OWN) if task.is_earlier_alone else (OWN, SLOW)
            self._set(School, mode=PLAYING, odd_seat=1, odd_table=tables[0], usual_table=tables[1])
            return self._practise(task.start, task.games), b""
        self._load(task.weights, task.slow)
        self._set(
            School, mode=LEARNING, batch=task.batch, rate=task.rate, entropy=task.entropy, pull=task.pull
        )
        return self._practise(task.start, task.games), self._read(OWN)

    def merged(
        self, weights: bytes, slow: bytes, taught: Sequence[bytes], drift: float
    ) -> tuple[bytes, bytes]:
        """The bot after lessons that all began from `weights`, and its slow copy."""
        self._load(weights, slow)
        for each in taught:
            self._write(INBOX, each)
            self._instance.call(practice.take_lesson)
        self._set(School, drift=drift)
        self._instance.call(practice.merge_lessons)
        return self._read(OWN), slow and self._read(SLOW)

    def begin_survey(self, weights: bytes) -> None:
        """Random games, which show how large each number usually is."""
        self._load(weights, b"")
        self._instance.host.write(self._instance.memory["situations"], bytes(SITUATION_BITS // 8))
        self._set(School, mode=SURVEYING, situations=0)

    def survey(self, start: int, games: int) -> Practice:
        return self._practise(start, games)

    @property
    def situations(self) -> int:
        return self._instance.get(School, "situations")

    @property
    def counts_sorts(self) -> bool:
        return bool(self._instance.get(Brain, "counts_sorts"))

    def end_survey(self, seen: Practice, is_fresh: bool) -> bytes:
        self._instance.call(terms.set_scales)
        if is_fresh:
            decisions = seen.decisions / seen.games / self.seats
            self._set(
                Brain,
                usual_payoff=seen.mean,
                payoff_spread=seen.deviation,
                surprise=1.0,
                usual_decisions=decisions,
            )
        return self._read(OWN)

    def _practise(self, start: int, games: int) -> Practice:
        instance = self._instance
        self._set(School, **dict.fromkeys(Practice._fields[1:], 0))
        assert self._machine.order_seeds(_FIRST_SEED + start, games) == games
        while instance.get(Orders, "games_done") < games:
            try:
                instance.call(practice.practise)
            except OutOfMemory:
                continue
            except Trapped as trap:
                if not trap.is_broken_rule:
                    raise
        counts = [instance.get(School, each) for each in Practice._fields[1:]]
        return Practice(games, *counts[:-2], *struct.unpack("2d", struct.pack("2q", *counts[-2:])))

    def _set(self, record: type, **fields: float) -> None:
        for name, value in fields.items():
            word = struct.unpack("q", struct.pack("d", value))[0] if isinstance(value, float) else value
            self._instance.set(record, **{name: word})

    def _load(self, weights: bytes, slow: bytes) -> None:
        self._machine.load(weights)
        self._write(SLOW, slow)
        self._set(School, odd_seat=0, usual_table=OWN)

    def _write(self, table: int, weights: bytes) -> None:
        self._instance.host.write(self._instance.memory["brain"] + table, weights)

    def _read(self, table: int) -> bytes:
        self._instance.call(rows.tidy_rows)
        size = (self._instance.get(Brain, "rows") + 1) * ROW_SIZE
        return self._instance.host.read(self._instance.memory["brain"] + table, size)
