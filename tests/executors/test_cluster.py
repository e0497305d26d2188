"""A real scheduler and two workers, each a process of its own on loopback."""

import json
import socket
import subprocess
import sys
import time
from typing import NamedTuple

import distributed
import pytest

from superclub_dsl.base.diagnostics import RulesError
from superclub_dsl.base.watch import Watch
from superclub_dsl.executors import batch_queue, cluster
from superclub_dsl.executors.execution import executor_for
from superclub_dsl.rulesets.choice import RuleChoice
from superclub_dsl.rulesets.loading import load
from superclub_dsl.seating.training import Training
from tests.lab.games import DRAFT, DUEL, FLAKY, KUHN, RANDOM, compare, simulate, worth
from tests.support import ROOT, cli, loaded, write

LOOPBACK = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]


class Cluster(NamedTuple):
    address: str
    scheduler: subprocess.Popen
    workers: list[subprocess.Popen]


@pytest.fixture(scope="module")
def running(tmp_path_factory):
    """In a folder with no rule files. The tests below take it apart as they go."""
    folder, started = tmp_path_factory.mktemp("cluster"), []
    contact = folder / "scheduler.json"

    def start(program, *options):
        command = [sys.executable, "-m", f"distributed.cli.{program}", "--scheduler-file", contact]
        quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
        started.append(subprocess.Popen([*command, *LOOPBACK, *options], cwd=folder, **quiet))
        return started[-1]

    try:
        scheduler = start("dask_scheduler", "--port", "0")
        workers = [start("dask_worker", "--no-nanny", "--nthreads", threads) for threads in "21"]
        deadline = time.monotonic() + 120
        while not (contact.exists() and contact.read_text().endswith("}")):
            assert scheduler.poll() is None and time.monotonic() < deadline, "the scheduler didn't start"
            time.sleep(0.05)
        address = json.loads(contact.read_text())["address"]
        with distributed.Client(address, set_as_default=False) as client:
            client.wait_for_workers(2, timeout=120)
        yield Cluster(address, scheduler, workers)
    finally:
        for process in started:
            process.kill()
            process.wait()


def test_a_cluster_from_its_first_run_to_its_last_breath(running, folder, monkeypatch):
    monkeypatch.setattr(batch_queue, "BATCH_SECONDS", 0.01)
    for check in (
        gives_the_figures_of_a_local_run,
        trains_the_bot_of_a_local_run,
        playtests_as_a_local_run_does,
        reports_the_same_failing_game,
        refuses_another_version,
        gives_what_it_has_when_stopped,
        survives_a_killed_worker,
        keeps_what_is_done_when_the_scheduler_goes,
    ):
        with monkeypatch.context() as patch:
            check(running, patch)


def gives_the_figures_of_a_local_run(running, patch):
    baseline, trials = loaded(duel=DUEL), {"edge": loaded({"edge": 1}, duel=DUEL)}
    assert compare(baseline, trials, 2000, scheduler=running.address) == compare(baseline, trials, 2000)
    priced = load(RuleChoice(str(ROOT / "examples" / "tourney.rules")))
    assert worth(priced, {"margin": 5}, scheduler=running.address) == worth(priced, {"margin": 5})


def trains_the_bot_of_a_local_run(running, patch):
    training = Training.of(load(RuleChoice(str(ROOT / "examples/kuhn_poker.rules"))), ["learner:40"] * 2)
    there, here = (
        [*training.milestones(executor_for(1, address), Watch())] for address in (running.address, None)
    )
    assert there == here and here[-1].games == 40


def playtests_as_a_local_run_does(running, patch):
    arguments = ["playtest", KUHN, "--seats", "learner:40,learner:40", "--games", 100, "--json"]
    remote = cli(*arguments, "--scheduler", running.address)
    assert remote.status == 0 and remote.json["games"] and remote.json == cli(*arguments, "--jobs", 1).json


def reports_the_same_failing_game(running, patch):
    arguments = ["simulate", write("flaky.rules", FLAKY), "--json"]
    remote = cli(*arguments, "--scheduler", running.address)
    assert remote.status == 1 and "failed_seed" in remote.json and remote.json == cli(*arguments).json


def refuses_another_version(running, patch):
    patch.setattr(cluster, "version", lambda name: "0.1")
    ran = cli("simulate", KUHN, "--scheduler", running.address)
    assert ran.status == 1 and "this machine has 0.1" in ran.err


def survives_a_killed_worker(running, patch):
    """The run has no end of its own, as the workers may finish a short one before any is killed."""
    rules, victim, seen = loaded(draft=DRAFT), running.workers[0], []

    def kill_on_the_way(progress):
        if progress.done > 300:
            seen.append(progress.done)
            victim.kill()
            victim.wait()

    watch = Watch(kill_on_the_way, should_stop=lambda: bool(seen) and seen[-1] > seen[0] + 20_000)
    figures = simulate(rules, 10**8, watch, seats=RANDOM, scheduler=running.address)
    assert figures["games"] > seen[0] + 20_000
    assert figures == simulate(rules, figures["games"], seats=RANDOM) | {"games_asked": 10**8}


def gives_what_it_has_when_stopped(running, patch):
    rules = loaded(duel=DUEL)
    figures = simulate(rules, 10**8, Watch(should_stop=lambda: True), scheduler=running.address)
    assert figures == simulate(rules, figures["games"]) | {"games_asked": 10**8}


def keeps_what_is_done_when_the_scheduler_goes(running, patch):
    patch.setattr(cluster, "CONNECT_SECONDS", 2)
    rules = loaded(duel=DUEL)
    watch = Watch(lambda progress: progress.done and running.scheduler.kill())
    figures = simulate(rules, 10**8, watch, scheduler=running.address)
    assert "was lost" in figures["diagnostics"][-1]["message"]
    assert figures["wins"] == simulate(rules, figures["games"])["wins"]


def test_a_cluster_with_no_workers_is_waited_for_and_then_given_up(monkeypatch):
    monkeypatch.setattr(cluster, "NO_WORKER_SECONDS", 0)
    monkeypatch.setattr(cluster, "_POLL_SECONDS", 0.02)
    warnings = []
    options = {"host": "127.0.0.1", "protocol": "tcp", "dashboard_address": "127.0.0.1:0"}
    with (
        distributed.LocalCluster(n_workers=0, scheduler_kwargs={"dashboard": False}, **options) as empty,
        pytest.raises(RulesError, match="has no workers"),
    ):
        simulate(loaded(duel=DUEL), 5, Watch(on_problem=warnings.append), scheduler=empty.scheduler_address)
    assert "waiting" in warnings[0].message


def test_an_unreachable_scheduler_is_a_clear_error(monkeypatch):
    monkeypatch.setattr(cluster, "CONNECT_SECONDS", 0.3)
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))  # reserved, and not listening
        address = f"tcp://127.0.0.1:{closed.getsockname()[1]}"
        ran = cli("simulate", KUHN, "--scheduler", address)
    assert ran.status == 1 and f"no Dask scheduler answers at `{address}`" in ran.err
    assert "Traceback" not in ran.err


@pytest.mark.parametrize("address", ["", "tcp://127.0.0.1:port", "pigeon://127.0.0.1:1"])
def test_a_malformed_address_is_a_clear_error(address):
    ran = cli("simulate", KUHN, "--scheduler", address)
    assert ran.status == 1 and "error[cluster]" in ran.err


def test_a_scheduler_of_another_version_is_named_as_that(monkeypatch):
    options = {"host": "127.0.0.1", "protocol": "tcp", "dashboard_address": "127.0.0.1:0"}
    with distributed.LocalCluster(n_workers=0, scheduler_kwargs={"dashboard": False}, **options) as old:
        # As in 2024, when `identity` took no arguments.
        old.scheduler.handlers["identity"] = dict
        old.scheduler.handlers["versions"] = lambda: {
            "packages": distributed.versions.get_versions()["packages"] | {"distributed": "2024.8.0"}
        }
        ran = cli("simulate", KUHN, "--scheduler", old.scheduler_address)
    said = f"the scheduler has distributed 2024.8.0, and this machine has {distributed.__version__}"
    assert ran.status == 1 and said in ran.err
