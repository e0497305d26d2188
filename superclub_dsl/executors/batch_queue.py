"""Hands out a run's games in batches, and adds up what comes back."""

import threading
from collections.abc import Callable
from typing import Generic, NamedTuple

from superclub_dsl.base import GameFailed
from superclub_dsl.executors.jobs import Batch, Result

# Long enough to hide the cost of passing a batch around, and short enough to lose little to Ctrl-C.
BATCH_SECONDS = 0.25
# Batches that may wait for an earlier one before that one is handed out a second time.
_MOST_WAITING = 256


class Totals(NamedTuple, Generic[Result]):
    games: int
    result: Result


class BatchQueue(Generic[Result]):
    """The totals always cover games 1 to n with no gap. So an interrupted run equals a shorter one, and
    the failure that is reported is the first. Any thread may call any method.

    A run may end once it `is_enough`. That is asked after each `look_every` games and at no other time,
    so the answer doesn't depend on who played them.
    """

    def __init__(
        self, games: int, is_enough: Callable[[Result], bool] = lambda result: False, look_every: int = 0
    ) -> None:
        self.games = games
        self._is_enough, self._look_every = is_enough, look_every or games
        self.totals: Totals[Result] | None = None
        self.failure: GameFailed | None = None
        self.seconds_per_game = 0.0
        self._lock = threading.Lock()
        self._next = 1
        self._size = 1
        self._out: dict[int, range] = {}  # by first game
        self._waiting: dict[int, tuple[range, Batch[Result]]] = {}
        self._doomed = False  # a game has failed, though perhaps not the first

    @property
    def done(self) -> int:
        return self.totals.games if self.totals else 0

    @property
    def finished(self) -> bool:
        return self.done == self.games or self.failure is not None

    @property
    def seconds_left(self) -> float:
        return (self.games - self.done) * self.seconds_per_game

    def take(self, sharers: int = 1) -> range | None:
        """Games that nobody has been given. Batches shrink near the end, so that all finish together."""
        with self._lock:
            left = self.games + 1 - self._next
            if left <= 0 or self._doomed or len(self._waiting) >= _MOST_WAITING + sharers:
                return None
            to_look = -self._next % self._look_every + 1
            size = min(self._size, left, to_look, max(left // sharers, self._size // 8, 1))
            numbers = self._out[self._next] = range(self._next, self._next + size)
            self._next += size
            return numbers

    def overdue(self) -> range | None:
        with self._lock:
            return self._out.get(self.done + 1)

    def settle(self, batch: Batch[Result]) -> None:
        with self._lock:
            numbers = self._out.pop(batch.start, None)
            if numbers is None:
                return  # somebody else was quicker
            self._waiting[batch.start] = numbers, batch
            if isinstance(batch.result, GameFailed):
                self._doomed = True
            elif len(numbers) * 2 >= self._size:
                self.seconds_per_game = max(batch.seconds, 1e-6) / len(numbers)
                self._size = max(1, min(round(BATCH_SECONDS / self.seconds_per_game), 4 * len(numbers)))
            self._add_up()

    def _add_up(self) -> None:
        while not self.finished and self.done + 1 in self._waiting:
            numbers, batch = self._waiting.pop(self.done + 1)
            if isinstance(batch.result, GameFailed):
                self.failure = batch.result
                return
            total = self.totals.result.plus(batch.result) if self.totals else batch.result
            self.totals = Totals(numbers[-1], total)
            if self.done % self._look_every == 0 and self._is_enough(total):
                self.games = self.done
