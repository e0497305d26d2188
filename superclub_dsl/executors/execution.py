"""Choosing where a job is played, and following it there."""

import sys
from collections.abc import Callable, Generator
from contextlib import closing
from functools import partial
from typing import Any

from superclub_dsl.base import UNWATCHED, Progress, Watch
from superclub_dsl.executors.batch_queue import BatchQueue, Totals
from superclub_dsl.executors.jobs import Job, Result, TaskQueue, Warn, play_batch

Executor = Callable[[Job[Any], TaskQueue, Warn], Generator[None, None, None]]
"""Settles the queue's batches until it is finished. It yields several times a second, and closing it
ends whatever it started."""


def serially(job: Job[Any], queue: TaskQueue, warn: Warn) -> Generator[None, None, None]:
    """With no thread and no process, since a browser has neither."""
    while task := queue.take():
        queue.settle(play_batch(job, task))
        yield


def executor_for(jobs: int | None = 1, scheduler: str | None = None) -> Executor:
    """With `jobs` none, every usable core plays."""
    if scheduler is not None:
        from superclub_dsl.executors.cluster import on_cluster

        return partial(on_cluster, scheduler)
    if jobs == 1 or sys.platform == "emscripten":
        return serially
    from superclub_dsl.executors.workers import on_workers, usable_cores

    return partial(on_workers, jobs or usable_cores())


def execute(
    job: Job[Result], queue: BatchQueue[Result], executor: Executor = serially, watch: Watch = UNWATCHED
) -> Totals[Result]:
    """The sum of games 1 to n: all of them, or one at least if the watch stops it. Raises GameFailed for the
    first game that fails, and RulesError."""
    with closing(executor(job, queue, watch.on_problem)) as steps:
        for _ in steps:
            watch.on_progress(Progress(queue.done, queue.games))
            if watch.should_stop():
                break
    if not queue.totals and (first := queue.overdue() or queue.take()):
        queue.settle(play_batch(job, first))
    if queue.failure:
        raise queue.failure
    assert queue.totals
    return queue.totals
