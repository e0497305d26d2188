"""How soon rules that never end are refused."""

import resource
import subprocess
import tempfile
from collections.abc import Iterator
from pathlib import Path

from benchmarks.timing import COMMAND, Figure

_SECONDS = 3
_GAME = """game g "G" for 2 seats
card Tile {{ face: number = 1, wear: number = 0 resets after tick }}
zone deck of Tile: hidden
zone hand of Tile: per seat
zone row of Tile: per seat, 5 slots
state total: number = 0
phase tick() {{ total += 0 }}
phase fork(depth: number) {{ if depth < 60 {{ for n in 1..2 {{ fork(depth + 1) }} }} }}
phase spin() {{
  for n in 1..{cards} {{ new Tile {{ face: n }} into deck }}
  move take(12, deck) to A.hand
  while total >= 0 {{
    {turn}
  }}
}}
phase main() {{ spin() }}
rule hope {{ set prospects(any) to total }}
"""
_EXAMPLE = 'example "E" {\n  spin()\n  expect true\n}\n'
ENDLESS = {
    "counting": (0, "total += 1"),
    "big rolls": (0, "total = roll 1000d6"),
    "calls": (0, "fork(0)"),
    "lists": (0, "total = count(n for n in 1..300 for m in 1..300 where n > m)"),
    "texts": (52, 'say "{deck} and {total}" to seats'),
    "shuffles": (52, "shuffle deck"),
    "long piles": (5000, "move deck[count(deck)] to deck[1]"),
    "resets": (5000, "tick()"),
    "choices": (0, "A chooses n from 1..3"),
    "choices that count": (0, "A chooses n from 1..3\ntotal += n * roll d2"),
    "advice": (52, "A chooses n from 1..20 prefer sum(n * m % 7 for m in 1..50)"),
    "line-ups": (
        52,
        "move A.row to A.hand\nA arranges t from A.hand into row prefer sum(u.face * u.slot for u in A.row)",
    ),
}
_COMMANDS = {
    "play": ["play", "g.rules", "--seats", "greedy,greedy", "--seed", "1", "--json"],
    "simulate": ["simulate", "g.rules", "--jobs", "1"],
    "planner": ["simulate", "g.rules", "--jobs", "1", "--seats", "planner,planner"],
    "expert": ["play", "g.rules", "--seats", "expert,expert", "--seed", "1", "--json"],
    "playtest": ["validate", "g.rules", "--playtest", "5"],
    "validate": ["validate", "with_example/g.rules"],
    "run": ["run", "t.yaml"],
    "odds": ["odds", "t.yaml"],
}


def _cpu_seconds(command: list[str], folder: str) -> float:
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    ran = subprocess.run([*COMMAND, *command], cwd=folder, capture_output=True, text=True)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    assert ran.returncode == 1 and "limit" in ran.stdout + ran.stderr, ran.stdout + ran.stderr
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def refusals(name: str) -> dict[str, float]:
    cards, turn = ENDLESS[name]
    with tempfile.TemporaryDirectory() as folder:
        game = _GAME.format(cards=cards, turn=turn)
        Path(folder, "with_example").mkdir()
        for file, text in {
            "g.rules": game,
            "with_example/g.rules": game + _EXAMPLE,
            "t.yaml": "game: g.rules\nrun: spin()\n",
        }.items():
            Path(folder, file).write_text(text, encoding="utf-8")
        # An example stops at the first die that it wasn't given.
        commands = {
            word: each for word, each in _COMMANDS.items() if word != "validate" or "roll" not in turn
        }
        return {word: _cpu_seconds(command, folder) for word, command in commands.items()}


def endless_rules() -> Iterator[Figure]:
    times = {(name, word): taken for name in ENDLESS for word, taken in refusals(name).items()}
    (name, word), slowest = max(times.items(), key=lambda each: each[1])
    work = f"Refusing {len(ENDLESS)} kinds of endless rule, in {len(_COMMANDS)} commands"
    yield Figure(
        work,
        f"the slowest: {name}, in `{word}`",
        f"{slowest:.1f} s of CPU",
        f"{_SECONDS} s",
        slowest <= _SECONDS,
    )
