"""Hands out work in rounds, where each round needs all that came of the last."""

import threading
from collections.abc import Callable, Sequence
from typing import Any, Generic, NamedTuple, TypeVar

from superclub_dsl.base import GameFailed
from superclub_dsl.executors.execution import Executor
from superclub_dsl.executors.jobs import Batch, Job, Task, Warn

_Outcome = TypeVar("_Outcome")
_LATE = 4  # times as long as the last task took


class RoundQueue(Generic[_Outcome]):
    """`post` a round, and let the executor run until it `is_over`. Any thread may call any method."""

    finished = False  # until its executor is closed

    def __init__(self) -> None:
        self.done = 0
        self.rounds_left = 0.0
        self._changed = threading.Condition()
        self._tasks: Sequence[Task] = []
        self._taken = 0
        self._outcomes: dict[int, _Outcome] = {}  # by first game
        self._seconds = 0.0

    def post(self, tasks: Sequence[Task]) -> None:
        """No two tasks, of any round, start at the same game."""
        with self._changed:
            self._tasks, self._taken, self._outcomes = tasks, 0, {}

    @property
    def is_over(self) -> bool:
        return len(self._outcomes) == len(self._tasks)

    @property
    def outcomes(self) -> list[_Outcome]:
        return [self._outcomes[each.start] for each in self._tasks]

    @property
    def seconds_left(self) -> float:
        return self._seconds * len(self._tasks) * self.rounds_left

    def take(self, sharers: int = 1) -> Task | None:
        with self._changed:
            if self._taken == len(self._tasks):
                return None
            self._taken += 1
            return self._tasks[self._taken - 1]

    def overdue(self) -> Task | None:
        with self._changed:
            self._changed.wait_for(lambda: self.is_over, _LATE * self._seconds)
            return next((each for each in self._tasks if each.start not in self._outcomes), None)

    def settle(self, batch: Batch[_Outcome]) -> None:
        assert not isinstance(batch.result, GameFailed)
        with self._changed:
            if any(each.start == batch.start for each in self._tasks):
                self._outcomes[batch.start], self._seconds = batch.result, batch.seconds
                self.done += 1
                self._changed.notify_all()


class _Numbered(NamedTuple):
    start: int
    task: object


class _NumberedJob(NamedTuple):
    job: Job[Any]

    def play(self, task: _Numbered) -> Any:
        return self.job.play(task.task)


class Rounds(Generic[_Outcome]):
    """One job, round after round, with the same workers until it is closed."""

    def __init__(self, job: Job[_Outcome], executor: Executor, warn: Warn) -> None:
        self._queue, self._tasks = RoundQueue[_Outcome](), 0
        self._steps = executor(_NumberedJob(job), self._queue, warn)

    def play(
        self, tasks: Sequence[object], rounds_left: float, goes_on: Callable[[int], bool]
    ) -> list[_Outcome] | None:
        """`goes_on` hears how many are done, several times a second. None if it says to stop."""
        queue, before = self._queue, self._queue.done
        queue.post([_Numbered(*each) for each in enumerate(tasks, self._tasks)])
        queue.rounds_left, self._tasks = rounds_left, self._tasks + len(tasks)
        while not queue.is_over:
            next(self._steps)
            if not goes_on(min(queue.done - before, len(tasks))):
                return None
        return queue.outcomes

    def close(self) -> None:
        self._steps.close()
