import os
import subprocess

import pytest

from tests.checker.arena import expansion
from tests.checker.on_disk import lay_out, table
from tests.support import COMMAND, ROOT, cli, write

DUEL = """\
seats:
  A:
    row:
      - {id: hero, power: 3, traits: [brave]}
      - {id: shade, suit: moon, traits: [brave]}
run: duel(A)
dice: [5]
show: [A.gold, hero.zone, leader]
"""


@pytest.fixture(autouse=True)
def files(folder):
    lay_out()


def test_text_and_json():
    assert cli("run", table(DUEL)).out == "A rolls 5\n\nresult: 11\nA.gold: 5\nhero.zone: row\nleader: none\n"
    data = cli("run", "table.yaml", "--json").json
    assert (data["result"], data["show"]) == (11, {"A.gold": 5, "hero.zone": "row", "leader": None})


def test_explain_shows_the_arithmetic_and_why_a_trait_was_off():
    out = cli("run", table(DUEL), "--explain", "--variant", "double").out
    lines = [" ".join(line.split()) for line in out.splitlines()]
    for parts in [
        ["duel(A) → 17"],
        ["rolled 5"],
        ["A.gold: 0 → 5"],
        ["might(hero) = 10"],
        ["+ 2 by hero's brave", "extra.rules:5"],
        ["× 2 by double (assumed)", "extra.rules:3"],
        ["shade's brave is off"],
        ["forbidden by gloom, as unit.suit == moon", "extra.rules:6"],
        ["result: 17"],
    ]:
        assert any(all(part in line for part in parts) for line in lines), (parts, out)


def test_a_mistake_is_json_too():
    ran = cli("run", table("run: duel()"), "--json")
    assert (ran.status, [each["code"] for each in ran.json["diagnostics"]]) == (1, ["arguments"])


def test_no_order_comes_from_a_hash():
    names = ["ash", "birch", "cedar", "elm", "fir", "oak"]
    for name in names:
        hook = f'rule r {{ after rest() {{ shuffle deck;say "{name} {{roll d6}} {{deck}}" to seats }} }}'
        write(f"{name}.rules", expansion(name, hook))
    command = [
        *COMMAND,
        "run",
        table("run: rest()\nseed: 3"),
        *(f"--with={name}" for name in reversed(names)),
    ]
    first, second = (
        subprocess.check_output(
            command, env=os.environ | {"PYTHONHASHSEED": seed, "PYTHONPATH": str(ROOT)}, text=True
        )
        for seed in "12"
    )
    assert first == second
    assert [line.split()[3] for line in first.splitlines()[:6]] == names
