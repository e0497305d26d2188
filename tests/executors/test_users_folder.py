"""Nothing in the user's folder is ever run."""

import subprocess
import sys

import pytest

from tests.lab.games import KUHN
from tests.support import COMMAND, write

# It has no `__main__` guard, and ends once a worker has played some games.
SCRIPT = f"""
    import sys, threading
    sys.path.append(sys.path.pop(0))
    from superclub_dsl import load
    from superclub_dsl.executors import batch_queue, workers
    from superclub_dsl.publish.confinement import confined
    rules = load({str(KUHN)!r})
    rules.simulate(1, seats=["random"] * 2)
    sys.path.insert(0, sys.path.pop())
    print("started")
    workers._ALONE_SECONDS, settle = 0, batch_queue.BatchQueue.settle
    def until_helped(queue, batch):
        settle(queue, batch)
        if threading.current_thread() is not threading.main_thread():
            queue.games = queue.done
    batch_queue.BatchQueue.settle = until_helped
    print(rules.simulate(10**9, seats=["random"] * 2, jobs=2)["diagnostics"], confined(60, abs, -7))
"""


@pytest.fixture
def mined(folder):
    for name in ("multiprocessing", "pickle", "click", "attrs", "json", "wasmtime"):
        write(f"{name}.py", "open('ran.txt', 'w')")
    yield
    assert not (folder / "ran.txt").exists()


def test_the_module_imports_nothing_from_it(mined):
    subprocess.run([*COMMAND, "validate", KUHN], check=True)


def test_other_processes_import_nothing_from_it_and_never_run_the_script_again(mined):
    ran = subprocess.run(
        [sys.executable, write("mine.py", SCRIPT)], capture_output=True, text=True, timeout=120
    )
    assert (ran.stdout, ran.stderr) == ("started\n[] 7\n", "")
