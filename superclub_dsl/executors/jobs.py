"""What an executor can play."""

import time
from collections.abc import Callable
from typing import Any, Generic, NamedTuple, Protocol, Self, TypeVar

from superclub_dsl.base import Diagnostic, GameFailed

Warn = Callable[[Diagnostic], None]


class Summable(Protocol):
    def plus(self, other: Self) -> Self:
        """Leaves both as they were. The sum must not depend on where the games were split."""


Result = TypeVar("Result", bound=Summable)
_Played = TypeVar("_Played", covariant=True)
_Outcome = TypeVar("_Outcome")


class Task(Protocol):
    """Some games: a range of their numbers, or whatever else a job takes."""

    @property
    def start(self) -> int: ...


class Job(Protocol[_Played]):
    """Workers get it by pickle. A job that holds native code builds it when it is made, which fills the
    cache before any worker starts, and has a `__reduce__` that makes it afresh."""

    def play(self, task: Any, /) -> _Played:
        """What comes of it depends on the task alone. Raises GameFailed for the first that fails."""


class Batch(NamedTuple, Generic[_Outcome]):
    start: int
    result: _Outcome | GameFailed
    seconds: float


class TaskQueue(Protocol):
    """What an executor takes its tasks from. Any thread may call any method."""

    @property
    def done(self) -> int: ...
    @property
    def finished(self) -> bool: ...
    @property
    def seconds_left(self) -> float: ...

    def take(self, sharers: int = 1) -> Task | None:
        """One that nobody has been given, if there is one just now."""

    def overdue(self) -> Task | None:
        """One that holds up the rest, for a second player in case the first is slow or gone."""

    def settle(self, batch: Batch[Any]) -> None: ...


def play_batch(job: Job[_Outcome], task: Task) -> Batch[_Outcome]:
    started = time.perf_counter()
    try:
        return Batch(task.start, job.play(task), time.perf_counter() - started)
    except GameFailed as failure:
        return Batch(task.start, failure, 0.0)
