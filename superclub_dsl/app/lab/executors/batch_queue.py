"""Hands out a run's games in batches, and adds up what comes back."""

import threading
from typing import NamedTuple

from superclub_dsl.app.lab.batches import Batch
from superclub_dsl.app.lab.tally import Tally
from superclub_dsl.app.play.host import GameFailed

# Long enough to hide the cost of passing a batch around, and short enough to lose little to Ctrl-C.
BATCH_SECONDS = 0.25
# Batches that may wait for an earlier one before that one is handed out a second time.
_MOST_WAITING = 256


class Totals(NamedTuple):
    games: int
    tallies: list[Tally]


class Ledger:
    """The totals always cover games 1 to n with no gap. So an interrupted run equals a shorter one, and
    the failure that is reported is the first. Any thread may call any method."""

    def __init__(self, games: int, rulesets: int) -> None:
        self.games = games
        self.totals = Totals(0, [Tally() for _ in range(rulesets)])
        self.failure: GameFailed | None = None
        self.seconds_per_game = 0.0
        self._lock = threading.Lock()
        self._next = 1
        self._size = 1
        self._out: dict[int, range] = {}  # by first game
        self._waiting: dict[int, Batch] = {}
        self._doomed = False  # a game has failed, though perhaps not the first

    @property
    def finished(self) -> bool:
        return self.totals.games == self.games or self.failure is not None

    @property
    def seconds_left(self) -> float:
        return (self.games - self.totals.games) * self.seconds_per_game

    def take(self, sharers: int = 1) -> range | None:
        """Games that nobody has been given. Batches shrink near the end, so that all finish together."""
        with self._lock:
            left = self.games + 1 - self._next
            if not left or self._doomed or len(self._waiting) >= _MOST_WAITING + sharers:
                return None
            size = min(self._size, left, max(left // sharers, self._size // 8, 1))
            numbers = self._out[self._next] = range(self._next, self._next + size)
            self._next += size
            return numbers

    def overdue(self) -> range | None:
        """The games that hold up the totals, for a second player in case the first is slow or gone."""
        with self._lock:
            return self._out.get(self.totals.games + 1)

    def settle(self, batch: Batch) -> None:
        with self._lock:
            if self._out.pop(batch.numbers.start, None) is None:
                return  # somebody else was quicker
            self._waiting[batch.numbers.start] = batch
            if batch.failure:
                self._doomed = True
            elif len(batch.numbers) * 2 >= self._size:
                self.seconds_per_game = max(batch.seconds, 1e-6) / len(batch.numbers)
                self._size = max(1, min(round(BATCH_SECONDS / self.seconds_per_game), 4 * len(batch.numbers)))
            self._add_up()

    def _add_up(self) -> None:
        while batch := self._waiting.pop(self.totals.games + 1, None):
            if batch.failure:
                self.failure = batch.failure
                return
            pairs = zip(self.totals.tallies, batch.tallies, strict=True)
            self.totals = Totals(batch.numbers[-1], [total.plus(tally) for total, tally in pairs])
