"""Sharing a run between this process and others on the same machine."""

import os
import pickle
import signal
import threading
import time
from collections.abc import Generator
from contextlib import suppress
from typing import TYPE_CHECKING, Any

from superclub_dsl.base.diagnostics import Diagnostic
from superclub_dsl.base.garbage import collect_rarely
from superclub_dsl.executors.batch_queue import BatchQueue
from superclub_dsl.executors.jobs import Job, Warn, play_batch

if TYPE_CHECKING:
    from multiprocessing.process import BaseProcess

# This process plays alone at first, to learn how long a game takes.
_ALONE_SECONDS = 0.2
# A worker is started for each this much of play that is left. One takes about half of it to get ready.
_WORTHWHILE_SECONDS = 1.0
_MOST_RESTARTS = 2


def usable_cores() -> int:
    """The cores that this process may run on, within a container's quota."""
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    with suppress(OSError, ValueError), open("/sys/fs/cgroup/cpu.max", encoding="ascii") as file:
        quota, period = map(int, file.read().split())
        cores = min(cores, -(-quota // period))
    return cores


def on_workers(jobs: int, job: Job[Any], queue: BatchQueue[Any], warn: Warn) -> Generator[None, None, None]:
    """This process is one of the jobs. It never waits for a worker: it plays what one is late with."""
    workers: list[_Worker] = []
    started = time.perf_counter()
    try:
        while not queue.finished:
            numbers = queue.take(len(workers) + 1) or queue.overdue()
            if numbers:
                queue.settle(play_batch(job, numbers))
                yield
            if time.perf_counter() - started >= _ALONE_SECONDS and queue.done > 1:
                while len(workers) < min(jobs - 1, queue.seconds_left // _WORTHWHILE_SECONDS):
                    workers.append(_Worker(job, queue, jobs))
                    workers[-1].start()
    finally:
        for worker in workers:
            worker.stop()
        if any(worker.deaths for worker in workers):
            message = "a worker process stopped early; other processes played its games"
            warn(Diagnostic("worker-lost", message, None, "the figures are not affected", "warning"))


class _Worker(threading.Thread):
    """Keeps one process busy. Each has a pipe of its own: with a pool's shared queue, one that is killed
    while writing blocks all the rest."""

    def __init__(self, job: Job[Any], queue: BatchQueue[Any], jobs: int) -> None:
        super().__init__(daemon=True)
        self._job, self._queue, self._jobs = pickle.dumps(job), queue, jobs
        self._process: BaseProcess | None = None
        self._stopping = threading.Event()
        self._starting = threading.Lock()
        self.deaths = 0

    def run(self) -> None:
        numbers = None
        while self.deaths <= _MOST_RESTARTS:
            try:
                with self._start_process() as pipe:
                    pipe.send_bytes(self._job)
                    pipe.recv()
                    while not self._stopping.is_set():
                        numbers = numbers or self._queue.take(self._jobs)
                        if numbers:
                            pipe.send(numbers)
                            self._queue.settle(pipe.recv())
                            numbers = None
                        else:
                            self._stopping.wait(0.05)
            except (EOFError, OSError, RuntimeError, AssertionError):
                # The last two are how multiprocessing refuses to start a process from another's worker.
                self.deaths += not self._stopping.is_set()
            finally:
                self._end_process()
            if self._stopping.is_set():
                return

    def _start_process(self) -> Any:
        import multiprocessing

        # Spawning works on every system, and beside threads.
        context = multiprocessing.get_context("spawn")
        if hasattr(signal, "pthread_sigmask"):
            from multiprocessing import resource_tracker

            # The process inherits this thread's mask, so Ctrl-C can't reach it even while it starts.
            # Starting the tracker would clear the mask, so that comes first.
            resource_tracker.ensure_running()
            signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
        ours, theirs = context.Pipe()
        with theirs, self._starting:
            if not self._stopping.is_set():
                process = context.Process(target=_serve, args=(theirs,), daemon=True)
                process.start()
                self._process = process
        return ours

    def _end_process(self) -> None:
        with self._starting:
            if self._process:
                self._process.kill()
                self._process.join()
                self._process = None

    def stop(self) -> None:
        self._stopping.set()
        self._end_process()
        if self.is_alive():
            self.join()


def _serve(pipe: Any) -> None:
    """A worker's whole life. It ends when the pipe closes, so it can't outlive the run."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    collect_rarely()
    # Whatever goes wrong here, the main process meets again when it plays these games, and reports.
    with suppress(Exception):
        job = pipe.recv()
        pipe.send("ready")
        while True:
            pipe.send(play_batch(job, pipe.recv()))
