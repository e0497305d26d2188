"""Sharing a run between this process and others on the same machine."""

import os
import signal
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from typing import TYPE_CHECKING, Any

from superclub_dsl.app.lab.batches import Batches, Plan
from superclub_dsl.app.lab.executors.batch_queue import Ledger
from superclub_dsl.base.diagnostics import Diagnostic
from superclub_dsl.base.garbage import collect_rarely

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


def play_here(
    batches: Batches,
    ledger: Ledger,
    jobs: int,
    on_progress: Callable[[], None],
    warn: Callable[[Diagnostic], None],
) -> None:
    """This process is one of the jobs. It never waits for a worker: it plays what one is late with."""
    workers: list[_Worker] = []
    started = time.perf_counter()
    try:
        while not ledger.finished:
            numbers = ledger.take(len(workers) + 1) or ledger.overdue()
            if numbers:
                ledger.settle(batches.play(numbers))
                on_progress()
            if time.perf_counter() - started >= _ALONE_SECONDS and ledger.totals.games > 1:
                while len(workers) < min(jobs - 1, ledger.seconds_left // _WORTHWHILE_SECONDS):
                    workers.append(_Worker(batches.plan(), ledger, jobs))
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

    def __init__(self, plan: Plan, ledger: Ledger, jobs: int) -> None:
        super().__init__(daemon=True)
        self._plan, self._ledger, self._jobs = plan, ledger, jobs
        self._process: BaseProcess | None = None
        self._stopping = threading.Event()
        self._starting = threading.Lock()
        self.deaths = 0

    def run(self) -> None:
        numbers = None
        while self.deaths <= _MOST_RESTARTS:
            try:
                with self._start_process() as pipe:
                    pipe.send(self._plan)
                    pipe.recv()
                    while not self._stopping.is_set():
                        numbers = numbers or self._ledger.take(self._jobs)
                        if numbers:
                            pipe.send(numbers)
                            self._ledger.settle(pipe.recv())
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
        batches = pipe.recv().open()
        pipe.send("ready")
        while True:
            pipe.send(batches.play(pipe.recv()))
