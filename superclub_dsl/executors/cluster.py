"""Playing a run on a Dask cluster. Only this module needs the `cluster` extra."""

import asyncio
import logging
import pickle
import threading
import time
import warnings
from collections.abc import Generator, Iterator
from concurrent.futures import CancelledError
from contextlib import contextmanager, suppress
from importlib.metadata import version
from queue import Empty, SimpleQueue
from typing import Any

import distributed

from superclub_dsl.base import Diagnostic, RulesError
from superclub_dsl.executors.jobs import Batch, Job, Task, TaskQueue, Warn, play_batch

CONNECT_SECONDS = 5.0
# A cluster may start its workers only once there is work for them.
NO_WORKER_SECONDS = 120.0
_POLL_SECONDS = 1.0
# Dask gives up on a task when a few workers have died with it in their queue, whatever killed them.
_MOST_RESUBMISSIONS = 5

# A Dask worker runs tasks on several threads, and a job plays one game at a time.
_this_thread = threading.local()


def play_remotely(sender_version: str, job: bytes, task: Task) -> Batch[Any]:
    """Runs on a worker. The job comes with every task: data scattered beforehand dies with its worker."""
    if getattr(_this_thread, "pickled", None) != job:
        if (own := version("superclub-dsl")) != sender_version:
            raise ImportError(f"a worker has superclub-dsl {own}, and this machine has {sender_version}")
        _this_thread.job = pickle.loads(job)
    _this_thread.pickled = None  # stays so if the batch is cut short, leaving a game half played
    batch = play_batch(_this_thread.job, task)
    _this_thread.pickled = job
    return batch


def on_cluster(address: str, job: Job[Any], queue: TaskQueue, warn: Warn) -> Generator[None, None, None]:
    with _quiet(), _naming_versions(address), _connect(address) as client:
        try:
            yield from _Dispatcher(client, job, queue, warn).run()
        except RulesError:
            raise
        except Exception as error:
            if client.status != "running" or isinstance(error, OSError | CancelledError):
                raise _problem(f"the connection to the scheduler at `{address}` was lost") from None
            help = "the scheduler and every worker need this version of superclub-dsl installed"
            raise _problem(f"the cluster could not play the games ({error})", help) from None


def _problem(message: str, help: str | None = None) -> RulesError:
    return RulesError(Diagnostic("cluster", message, None, help))


@contextmanager
def _quiet() -> Iterator[None]:
    """Dask logs tracebacks for troubles that are reported here in a sentence."""
    levels = {each: each.level for each in map(logging.getLogger, ("distributed", "distributed.client"))}
    for logger in levels:
        logger.setLevel(logging.CRITICAL + 1)
    try:
        with warnings.catch_warnings(action="ignore", category=distributed.versions.VersionMismatchWarning):
            yield
    finally:
        for logger, level in levels.items():
            logger.setLevel(level)


@contextmanager
def _naming_versions(address: str) -> Iterator[None]:
    """Unlike versions often work together, and when they don't they fail in any way at all."""
    try:
        yield
    except RulesError as error:
        unlike: list[str] = []
        with suppress(Exception):  # the scheduler may well be gone
            unlike = asyncio.run(asyncio.wait_for(_unlike_versions(address), 2 * _POLL_SECONDS))
        if not unlike:
            raise
        help = "install the same versions on this machine, the scheduler and every worker"
        message = f"the cluster's versions differ from this machine's: {'; '.join(unlike)}"
        notes = (f"as a result, it seems, {error}",)
        raise RulesError(Diagnostic("cluster", message, None, help, notes=notes)) from None


async def _unlike_versions(address: str) -> list[str]:
    """Asked without a Client, which may be unable to talk to this scheduler."""
    dask: Any = distributed  # it has no type hints
    async with dask.rpc(address, connection_args=dask.Security().get_connection_args("client")) as scheduler:
        others = [("the scheduler", await scheduler.versions())]
        workers = await scheduler.broadcast(msg={"op": "versions"}, on_error="ignore")
    others += [("a worker", each) for each in workers.values()]
    own = dask.versions.get_versions()["packages"]
    sentences = (
        f"{who} has {name} {theirs}, and this machine has {own[name]}"
        for who, versions in others
        for name, parts in (("python", 2), ("distributed", 3))
        if str(theirs := versions["packages"].get(name)).split(".")[:parts] != own[name].split(".")[:parts]
    )
    return list(dict.fromkeys(sentences))


def _connect(address: str) -> Any:
    help = "give the address that `dask scheduler` prints, such as tcp://HOST:8786"
    if not address.strip():
        raise _problem("the scheduler's address is empty", help)
    try:
        connect: Any = distributed.Client  # it has no type hints
        return connect(address, timeout=CONNECT_SECONDS, set_as_default=False)
    except OSError:
        raise _problem(f"no Dask scheduler answers at `{address}`", f"is it running? {help}") from None
    except Exception as error:
        raise _problem(f"no connection to `{address}` could be made ({error})", help) from None


class _Dispatcher:
    def __init__(self, client: Any, job: Job[Any], queue: TaskQueue, warn: Warn) -> None:
        self._client, self._queue, self._warn = client, queue, warn
        self._arguments = version("superclub-dsl"), pickle.dumps(job)
        self._out: dict[Any, tuple[Task, int]] = {}  # by future: its games, and how often they were sent
        self._done: SimpleQueue[Any] = SimpleQueue()
        self._threads = 0
        self._counted_at = -_POLL_SECONDS
        self._deserted_at: float | None = None

    def run(self) -> Iterator[None]:
        while not self._queue.finished:
            self._count_threads()
            threads = max(self._threads, 1)
            while len(self._out) < 2 * threads and (task := self._queue.take(threads)):
                self._submit(task, 0)
            with suppress(Empty):
                self._collect(self._done.get(timeout=_POLL_SECONDS / 4))
            yield

    def _submit(self, task: Task, attempts: int) -> None:
        future = self._client.submit(play_remotely, *self._arguments, task, pure=False)
        self._out[future] = task, attempts + 1
        future.add_done_callback(self._done.put)

    def _collect(self, future: Any) -> None:
        task, attempts = self._out.pop(future)
        try:
            self._queue.settle(future.result(timeout=10 * _POLL_SECONDS))
        except TimeoutError:
            # Its worker died holding the result, and Dask is playing it again.
            self._out[future] = task, attempts
            future.add_done_callback(self._done.put)
        except distributed.KilledWorker:
            if attempts > _MOST_RESUBMISSIONS:
                raise _problem("the cluster's workers keep dying", "look in their logs for why") from None
            self._submit(task, attempts)

    def _count_threads(self) -> None:
        now = time.monotonic()
        if now - self._counted_at < _POLL_SECONDS:
            return
        if self._client.status != "running":
            raise ConnectionError
        self._threads, self._counted_at = sum(self._client.nthreads().values()), now
        if self._threads:
            self._deserted_at = None
        elif self._deserted_at is None:
            self._deserted_at = now
            message = f"the cluster has no workers; waiting up to {NO_WORKER_SECONDS:.0f} seconds for one"
            self._warn(Diagnostic("cluster", message, severity="warning"))
        elif now - self._deserted_at > NO_WORKER_SECONDS:
            raise _problem("the cluster has no workers", "start one with `dask worker ADDRESS`")
