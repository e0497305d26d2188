"""However a run is shared out or cut short, it is the same games."""

import json
import os
import pickle
import subprocess
import sys
import threading
import time
from typing import NamedTuple

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from superclub_dsl.base.diagnostics import GameFailed
from superclub_dsl.base.watch import Watch
from superclub_dsl.base.wire import to_json
from superclub_dsl.executors import batch_queue, workers
from superclub_dsl.executors.batch_queue import BatchQueue
from superclub_dsl.executors.execution import execute, executor_for
from superclub_dsl.executors.jobs import play_batch
from superclub_dsl.lab.batches import Batches
from superclub_dsl.lab.runs import LabRun, RunPlan
from superclub_dsl.lab.simulation import summary
from superclub_dsl.rulesets.choice import RuleChoice
from superclub_dsl.rulesets.loading import load
from superclub_dsl.seating.bot_games import Games
from tests.lab.games import DRAFT, FLAKY, RANDOM, kuhn, simulate
from tests.support import loaded


def figures(rules, tallies):
    facts = LabRun([rules], None, RunPlan(RANDOM), Watch()).facts(rules, tallies[0].games, tallies[0].games)
    return to_json(summary(rules, facts, tallies[0]))


def played_in_any_order(rules, games, random):
    book, batches = BatchQueue(games), Batches([rules], RANDOM, 0)
    out = []
    while not book.finished:
        out += filter(None, [book.take(3) for _ in range(random.randint(1, 4))])
        random.shuffle(out)
        batch = play_batch(batches, out.pop())
        for _ in range(random.randint(1, 2)):
            book.settle(batch)
    return book


@settings(max_examples=8)
@given(st.randoms(use_true_random=True))
def test_batches_may_come_back_in_any_order_and_twice(random):
    rules = loaded(draft=DRAFT)
    book = played_in_any_order(rules, 120, random)
    assert figures(rules, book.totals.result) == simulate(rules, 120, seats=RANDOM)


@settings(max_examples=8)
@given(st.randoms(use_true_random=True))
def test_the_failure_reported_is_always_the_first(random):
    rules = loaded(flaky=FLAKY)
    games = Games(rules, RANDOM)
    with pytest.raises(GameFailed) as first:
        for seed in range(1, 3000):
            games.play(seed)
    assert played_in_any_order(rules, 3000, random).failure.seed == first.value.seed


def test_a_job_that_has_played_before_gives_the_same_figures_as_a_fresh_one():
    rules = load(RuleChoice("rivals", ("wildcards",)))
    used = Batches([rules], ["greedy", "random"], 0)
    used.play(range(1, 2))
    fresh = pickle.loads(pickle.dumps(used))
    assert figures(rules, used.play(range(2, 3))) == figures(rules, fresh.play(range(2, 3)))


def test_a_tiny_run_starts_no_worker(monkeypatch):
    monkeypatch.setattr(workers._Worker, "start", lambda self: pytest.fail("a worker was started"))
    assert simulate(kuhn(), 50, jobs=8)["games"] == 50


def test_a_killed_worker_is_replaced_and_changes_no_figure(monkeypatch):
    monkeypatch.setattr(workers, "_ALONE_SECONDS", 0)
    monkeypatch.setattr(batch_queue, "BATCH_SECONDS", 0.002)
    helped, settle = threading.Event(), BatchQueue.settle

    def noting_help(self, batch):
        settle(self, batch)
        if threading.current_thread() is not threading.main_thread():
            helped.set()

    monkeypatch.setattr(BatchQueue, "settle", noting_help)
    started, start = [], workers._Worker._start_process
    monkeypatch.setattr(
        workers._Worker, "_start_process", lambda self: started.append(start(self)) or started[-1]
    )
    killed, enough = [], threading.Event()

    def kill_then_stop(progress):
        done = progress.done
        if not started:
            return
        assert helped.wait(60)
        worker = started[-1]
        if killed and worker.pid != killed[0] and done > killed[1] + 500:
            enough.set()
        if not killed:
            killed.extend([worker.pid, done])
            worker.kill()
            worker.wait()
            time.sleep(0.05)
            helped.clear()

    rules = kuhn()
    found = simulate(rules, 10**9, Watch(kill_then_stop, enough.is_set), seats=RANDOM, jobs=2)
    assert [warning["code"] for warning in found["diagnostics"]] == ["worker-lost"]
    assert all(each.returncode is not None for each in started)
    assert found | {"diagnostics": []} == simulate(rules, found["games"], seats=RANDOM) | {
        "games_asked": 10**9
    }


def test_each_partial_result_and_a_stopped_run_equal_a_shorter_run(monkeypatch):
    monkeypatch.setattr(threading.Thread, "start", lambda self: pytest.fail("a thread was started"))
    rules, seen = loaded(draft=DRAFT), []
    stopped = simulate(rules, 10**6, Watch(seen.append, lambda: len(seen) == 3))
    assert seen[0].done < seen[1].done < seen[2].done and stopped == to_json(seen[2].so_far())
    for progress in seen:
        partial = json.loads(json.dumps(to_json(progress.so_far())))
        assert partial == simulate(rules, progress.done) | {"games_asked": progress.total}


def test_a_worker_finds_the_native_code_in_the_cache(tmp_path, monkeypatch):
    monkeypatch.setenv("SUPERCLUB_DSL_CACHE", str(tmp_path))
    job = Batches([load(RuleChoice("rivals", ("wildcards",), {"match_limit": 3}))], ["greedy", "random"], 0)
    worker = "import pickle, sys, wasmtime; del wasmtime.Module.__init__; pickle.load(sys.stdin.buffer)"
    own_hashes = os.environ | {"PYTHONHASHSEED": "random"}
    subprocess.run([sys.executable, "-c", worker], input=pickle.dumps(job), env=own_hashes, check=True)


class Sum(NamedTuple):
    total: int

    def plus(self, other):
        return Sum(self.total + other.total)

    def play(self, numbers):
        return Sum(sum(numbers))


@given(st.randoms(use_true_random=True))
def test_a_run_that_has_enough_ends_at_the_same_game_however_it_is_shared(random):
    alone, shared = (BatchQueue(10**6, lambda found: found.total > 40_000, 100) for _ in range(2))
    out = []
    while not shared.finished:
        out += filter(None, [shared.take(3) for _ in range(random.randint(1, 4))])
        shared.settle(play_batch(Sum(0), out.pop(random.randrange(len(out)))))
    for numbers in out:
        shared.settle(play_batch(Sum(0), numbers))
    assert shared.totals == execute(Sum(0), alone, executor_for(1)) == (300, Sum(300 * 301 // 2))
