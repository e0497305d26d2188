"""What an executor can play."""

import time
from collections.abc import Callable
from typing import Generic, NamedTuple, Protocol, Self, TypeVar

from superclub_dsl.base.diagnostics import Diagnostic, GameFailed

Warn = Callable[[Diagnostic], None]


class Summable(Protocol):
    def plus(self, other: Self) -> Self:
        """Leaves both as they were. The sum must not depend on where the games were split."""


Result = TypeVar("Result", bound=Summable)
_Played = TypeVar("_Played", bound=Summable, covariant=True)


class Job(Protocol[_Played]):
    """Workers get it by pickle. A job that holds native code builds it when it is made, which fills the
    cache before any worker starts, and has a `__reduce__` that makes it afresh."""

    def play(self, numbers: range) -> _Played:
        """A game depends on its number alone. Raises GameFailed for the first that fails."""


class Batch(NamedTuple, Generic[Result]):
    numbers: range
    result: Result | GameFailed
    seconds: float


def play_batch(job: Job[Result], numbers: range) -> Batch[Result]:
    started = time.perf_counter()
    try:
        return Batch(numbers, job.play(numbers), time.perf_counter() - started)
    except GameFailed as failure:
        return Batch(numbers, failure, 0.0)
