"""The same module, on the JavaScript engine's own WebAssembly."""

import shutil
import subprocess
import sys
from pathlib import Path

import lark
import pytest

from tests.support import ROOT

RUNNER = Path(__file__).with_name("run_pyodide.mjs")
CODE = """
import hashlib
from superclub_dsl.seating.bot_games import Games
from superclub_dsl.base.diagnostics import GameFailed
from superclub_dsl.rulesets.choice import RuleChoice
from superclub_dsl.rulesets.loading import load

games, outcomes = Games(load(RuleChoice("rivals")), ["greedy", "random"]), []
games.play_all(range(40), outcomes)
games.machine.start(1, 30)
position = games.machine.fork()
games.machine.start(2)
games.machine.restore(position)
games.machine.resume()
print(hashlib.sha256(games.machine.instance.module).hexdigest(), outcomes, games.table().rows)
try:
    Games(load(RuleChoice("rivals", max_steps=50)), ["greedy", "random"]).play(1)
except GameFailed as failure:
    print(failure.diagnostics[0].message)
"""


@pytest.mark.skipif(
    not (shutil.which("node") and (ROOT / "web" / "node_modules").is_dir()),
    reason="Pyodide needs Node, and `npm ci` in web/",
)
def test_pyodide_plays_the_same_games_from_the_same_module():
    here = subprocess.run([sys.executable, "-c", CODE], capture_output=True, text=True, check=True, cwd=ROOT)
    there = subprocess.run(
        ["node", RUNNER, CODE, ROOT, Path(lark.__file__).parents[1]], capture_output=True, text=True
    )
    assert "limit of 250" in here.stdout
    assert there.stdout == here.stdout, there.stderr[-2000:]
