"""Sharing a run between this process and others on the same machine."""

import os
import pickle
import subprocess
import sys
import threading
import time
from collections.abc import Generator
from contextlib import suppress
from typing import Any

from superclub_dsl.base import Diagnostic, collect_rarely, command_to_call
from superclub_dsl.executors.jobs import Job, TaskQueue, Warn, play_batch

# This process plays alone at first, to learn how long a game takes.
_ALONE_SECONDS = 0.2
# A worker is started for each this much of play that is left. One takes about half of it to get ready.
_WORTHWHILE_SECONDS = 1.0
_IDLE_SECONDS = 0.002
_MOST_RESTARTS = 2


def usable_cores() -> int:
    """The cores that this process may run on, within a container's quota."""
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    with suppress(OSError, ValueError), open("/sys/fs/cgroup/cpu.max", encoding="ascii") as file:
        quota, period = map(int, file.read().split())
        cores = min(cores, -(-quota // period))
    return cores


def on_workers(jobs: int, job: Job[Any], queue: TaskQueue, warn: Warn) -> Generator[None, None, None]:
    """This process is one of the jobs. It never waits for a worker: it plays what one is late with."""
    workers: list[_Worker] = []
    started = time.perf_counter()
    try:
        while not queue.finished:
            task = queue.take(len(workers) + 1) or queue.overdue()
            if task:
                queue.settle(play_batch(job, task))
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

    def __init__(self, job: Job[Any], queue: TaskQueue, jobs: int) -> None:
        super().__init__(daemon=True)
        self._job, self._queue, self._jobs = pickle.dumps(job), queue, jobs
        self._process: subprocess.Popen[bytes] | None = None
        self._stopping = threading.Event()
        self._starting = threading.Lock()
        self.deaths = 0

    def run(self) -> None:
        task = None
        while self.deaths <= _MOST_RESTARTS and not self._stopping.is_set():
            try:
                with self._start_process() as process:
                    try:
                        _ask(process, self._job)
                        while not self._stopping.is_set():
                            task = task or self._queue.take(self._jobs)
                            if task:
                                self._queue.settle(_ask(process, pickle.dumps(task)))
                                task = None
                            else:
                                self._stopping.wait(_IDLE_SECONDS)
                    finally:
                        process.kill()
            except (EOFError, OSError, pickle.UnpicklingError):
                self.deaths += not self._stopping.is_set()

    def _start_process(self) -> "subprocess.Popen[bytes]":
        with self._starting:
            if self._stopping.is_set():
                raise EOFError
            # In a group of its own, Ctrl-C can't reach it even while it starts.
            self._process = subprocess.Popen(
                command_to_call(_serve),
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.DEVNULL,
                process_group=0,
                creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
            )
            return self._process

    def stop(self) -> None:
        self._stopping.set()
        with self._starting:
            if self._process:
                self._process.kill()
        if self.is_alive():
            self.join()


def _ask(process: "subprocess.Popen[bytes]", question: bytes) -> Any:
    assert process.stdin and process.stdout
    process.stdin.write(question)
    process.stdin.flush()
    return pickle.load(process.stdout)


def _serve() -> None:
    """A worker's whole life. It ends when the pipe closes, so it can't outlive the run. Whatever goes wrong
    here, the main process meets again when it plays these games, and reports."""
    collect_rarely()
    job, answer = pickle.load(sys.stdin.buffer), None
    while True:
        pickle.dump(answer, sys.stdout.buffer)
        sys.stdout.buffer.flush()
        answer = play_batch(job, pickle.load(sys.stdin.buffer))
