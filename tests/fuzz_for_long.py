"""Coverage-guided fuzzing of every reader: `python -m tests.fuzz_for_long TARGET SECONDS`. Needs atheris.

Whatever the input, the command must end with status 0 or 1, in time, and never with a Python error.
The test suite holds quick seeded slices of the same; this is for long runs.
"""

import contextlib
import io
import os
import random
import re
import sys
import tempfile
from pathlib import Path

import atheris

with atheris.instrument_imports(include=["superclub_dsl"]):
    import superclub_dsl.engine.stepper.explainer
    import superclub_dsl.files.yaml.reader
    import superclub_dsl.frontends.cli.replay
    import superclub_dsl.frontends.cli.run
    import superclub_dsl.frontends.cli.validate
    import superclub_dsl.syntax.whole_sources  # noqa: F401
    from superclub_dsl.frontends.cli.main import run

from tests.checker.arena import ARENA, expansion
from tests.checker.test_fuzz import SOUND, STRANGERS

GAME = (
    ARENA
    + """
trait sturdy(level: number = 1) for Unit { add level to might(self) }
phase main() {
  for power in 1..6 { new Unit { power: power } into deck }
  shuffle deck
  for seat in seats { for n in 1..3 { move deck[1] to seat.hand } }
  for seat in seats secretly { seat arranges unit from seat.hand into row as [2] prefer seat.total }
  A may choose suit from Suit
  end game with if A.total + roll d6 > B.total + roll 2d6 then A else B
}
"""
)
TABLE = """\
game: arena.rules
variants: {bonus: 0.5}
state: {leader: B, log: "x"}
seats:
  A: &side
    gold: 3
    row: [{id: hero, power: 3, traits: [sturdy(2)]}, ~, {suit: moon, copies: 1}]
  B: {hand: [{name: No}], book: [{cost: 2}]}
shared: {pile: [{type: Spell, cost: 1}]}
run: [let hit = strike(A, 2), rest(), main()]
seed: 4
show: [hero.might, "total(A, row)", hit]
"""
SHEET = (
    'sep=;\nMy cards;;\nName;Power;Suit;Traits;copies;type\nOne;1,5;Sun;"Sturdy 2";2;Unit\n007;2;moon;;;\n'
)
LIST = "- {name: One, power: 0.5, traits: [sturdy]}\n- name: Two\n  suit: Moon\n  copies: 2\n"
STEPS = ["--max-steps", "2000"]

# Each target's file, its first content, and the command that reads it.
TARGETS = {
    "rules": (
        "mine.rules",
        expansion("mine", "").strip() + "\n" + SOUND,
        ["validate", "mine.rules", "--playtest", "1", *STEPS],
    ),
    "game": ("arena.rules", GAME, ["validate", "arena.rules", "--playtest", "1", *STEPS]),
    "sheet": ("cards.csv", SHEET, ["validate", "sheet.rules"]),
    "list": ("cards.yaml", LIST, ["validate", "list.rules"]),
    "table": ("table.yaml", TABLE, ["run", "table.yaml", "--explain", *STEPS]),
    "save": ("game.jsonl", None, ["replay", "game.jsonl"]),
}


def quietly(arguments):
    with contextlib.redirect_stdout(io.StringIO()), contextlib.redirect_stderr(io.StringIO()):
        return run(arguments)


def mutate(data, most, seed):
    """Mostly whole words and lines, as bytes alone seldom get past the first reader."""
    draw = random.Random(seed)
    if draw.random() < 0.2 or not data:
        return atheris.Mutate(data, most)
    text = data.decode("utf-8", "replace")
    pieces = text.splitlines(keepends=True) if draw.random() < 0.25 else re.findall(r"\w+|\W", text)
    solid = [at for at, piece in enumerate(pieces) if piece.strip()] or [0]
    words = [at for at in solid if pieces[at][0].isalnum()] or solid
    among = words if draw.random() < 0.8 else solid
    at, other = draw.choice(among), pieces[draw.choice(among)]
    pieces[at] = draw.choice(
        [other, other, other, "", f"{pieces[at]} {other}", draw.choice([*STRANGERS, "null", "1e9", "{}"])]
    )
    return "".join(pieces).encode()[:most]


def main(target, seconds):
    name, first, arguments = TARGETS[target]
    os.environ["SUPERCLUB_DSL_DEBUG"] = "1"
    folder = tempfile.mkdtemp(prefix=f"fuzz-{target}-")
    print("Working, and keeping any failing input, in", folder)
    os.chdir(folder)
    Path("arena.rules").write_text(GAME, encoding="utf-8")
    for rules, cards in [("sheet", "cards.csv"), ("list", "cards.yaml")]:
        Path(f"{rules}.rules").write_text(
            expansion(rules, f'cards Unit from "{cards}" into deck'), encoding="utf-8"
        )
    if first is None:
        quietly(["play", "arena.rules", "--seats", "greedy,random", "--seed", "1", "--save", name])
        first = Path(name).read_text(encoding="utf-8")
    Path("corpus").mkdir()
    Path("corpus", "first").write_text(first, encoding="utf-8")

    def read(data):
        Path(name).write_bytes(data)
        assert quietly(arguments) in (0, 1)

    read(first.encode())
    assert quietly(arguments) == 0
    options = [
        sys.argv[0],
        "corpus",
        f"-max_total_time={seconds}",
        "-timeout=20",
        "-max_len=8000",
        "-len_control=0",
    ]
    atheris.Setup(options, read, custom_mutator=mutate)
    atheris.Fuzz()


if __name__ == "__main__":
    main(*sys.argv[1:])
