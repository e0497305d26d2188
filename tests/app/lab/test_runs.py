"""However a run is shared out or cut short, it is the same games."""

import multiprocessing
import multiprocessing.connection
import threading
import time

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from superclub_dsl.app.lab.batches import Batches
from superclub_dsl.app.lab.executors import batch_queue as ledger
from superclub_dsl.app.lab.executors import workers
from superclub_dsl.app.lab.executors.batch_queue import Ledger
from superclub_dsl.app.lab.runs import Run, Setup, play_run
from superclub_dsl.app.lab.simulation import simulate, summary
from superclub_dsl.app.play.bot_games import Games
from superclub_dsl.app.play.host import GameFailed
from superclub_dsl.app.rulesets.loading import load, select
from tests.app.lab.games import DRAFT, FLAKY, RANDOM, kuhn
from tests.support import loaded


def figures(rules, tallies):
    run = Run(Setup(tallies[0].games), RANDOM, tallies, None, [])
    return summary(rules, run, tallies[0]) | {"diagnostics": []}


def played_in_any_order(rules, games, random):
    book, batches = Ledger(games, 1), Batches([rules], RANDOM, 0)
    out = []
    while not book.finished:
        out += filter(None, [book.take(3) for _ in range(random.randint(1, 4))])
        random.shuffle(out)
        batch = batches.play(out.pop())
        for _ in range(random.randint(1, 2)):
            book.settle(batch)
    return book


@settings(max_examples=8)
@given(st.randoms(use_true_random=True))
def test_batches_may_come_back_in_any_order_and_twice(random):
    rules = loaded(draft=DRAFT)
    book = played_in_any_order(rules, 120, random)
    assert figures(rules, book.totals.tallies) == simulate(rules, 120, seats=RANDOM)


@settings(max_examples=8)
@given(st.randoms(use_true_random=True))
def test_the_failure_reported_is_always_the_first(random):
    rules = loaded(flaky=FLAKY)
    games = Games(rules, RANDOM)
    with pytest.raises(GameFailed) as first:
        for seed in range(1, 3000):
            games.play(seed)
    assert played_in_any_order(rules, 3000, random).failure.seed == first.value.seed


def test_a_table_that_has_played_before_gives_the_same_figures_as_a_fresh_one():
    rules = load("rivals", select(["wildcards"]))
    used = Batches([rules], ["greedy", "random"], 0)
    used.play(range(1, 2))
    fresh = used.plan().open()
    assert figures(rules, used.play(range(2, 3)).tallies) == figures(rules, fresh.play(range(2, 3)).tallies)


def test_a_tiny_run_starts_no_worker(monkeypatch):
    monkeypatch.setattr(workers._Worker, "start", lambda self: pytest.fail("a worker was started"))
    assert simulate(kuhn(), 50, jobs=8)["games"] == 50


def test_a_killed_worker_is_replaced_and_changes_no_figure(monkeypatch):
    monkeypatch.setattr(workers, "_ALONE_SECONDS", 0)
    monkeypatch.setattr(ledger, "BATCH_SECONDS", 0.002)
    helped, settle = threading.Event(), Ledger.settle

    def noting_help(self, batch):
        settle(self, batch)
        if threading.current_thread() is not threading.main_thread():
            helped.set()

    monkeypatch.setattr(Ledger, "settle", noting_help)
    killed, warnings = [], []

    def kill_then_stop(done):
        if not multiprocessing.active_children():
            return
        assert helped.wait(60)
        (worker,) = multiprocessing.active_children()
        if killed and worker.pid != killed[0] and done > killed[1] + 500:
            raise KeyboardInterrupt
        if not killed:
            killed.extend([worker.pid, done])
            worker.kill()
            multiprocessing.connection.wait([worker.sentinel])
            time.sleep(0.05)
            helped.clear()

    rules = kuhn()
    run = play_run([rules], Setup(10**9, RANDOM, 0, 2, None, kill_then_stop, warnings.append))
    assert [warning.code for warning in warnings] == ["worker-lost"]
    assert not multiprocessing.active_children()
    assert figures(rules, run.tallies) == simulate(rules, run.games, seats=RANDOM)
