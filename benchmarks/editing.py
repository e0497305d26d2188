"""Checking again after an edit, and checking ten times as much."""

import time
import tracemalloc
from collections.abc import Callable, Iterator
from functools import partial
from itertools import count
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from benchmarks.timing import COMMAND, ROOT, Figure, process, ratio, times_by_turns
from superclub_dsl.ide.checking import diagnose
from superclub_dsl.ide.project import Project
from superclub_dsl.workspace.workspace import Workspace

_edits = count()

_RULE = """
value form_{n}(player: Player) = player.xp + {n} % 3
trait knack_{n} "A knack." for Player {{
  add 1 to strength(self) when self.form_{n} > 4 and self.zone == attack
}}
phase drill_{n}(manager: Seat) {{
  for player in manager.squad where knack_{n} in player.traits {{
    if roll d6 > player.xp {{ player.potential += 1 }}
  }}
}}
rule drills_{n} {{
  after training(any manager) {{ drill_{n}(manager) }}
}}
"""


def _check_edited(path: Path, text: str) -> None:
    """As the editor does it, on text that has never been seen before."""
    key = Workspace().key(path)
    project = Project(Workspace(), {key: f"{text}\n# edit {next(_edits)}\n"})
    found = diagnose(project, key).problems
    if any(each.severity == "error" for problems in found.values() for each in problems):
        raise RuntimeError(f"{path} has errors")


def after_an_edit() -> Iterator[Figure]:
    path = ROOT / "expansions" / "wildcards.rules"
    again = partial(_check_edited, path, path.read_text(encoding="utf-8"))
    warm, cold = times_by_turns(
        again, partial(process, *COMMAND, "validate", path), rounds=41, clock=time.perf_counter
    )
    share = ratio(warm, cold)
    measured = f"{share:.2f}× ({median(warm) * 1e3:.0f} ms)"
    yield Figure(
        "Checking Wild cards again after an edit",
        "`validate` in a new process",
        measured,
        "at most 0.5×",
        share <= 0.5,
    )


def _peak(work: Callable[[], None]) -> int:
    tracemalloc.start()
    work()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak


def ten_times_as_much() -> Iterator[Figure]:
    header = 'expansion big "Big" for rivals\n'
    with TemporaryDirectory() as folder:

        def rules(size: int) -> Callable[[], None]:
            return partial(
                _check_edited,
                Path(folder, "big.rules"),
                header + "".join(_RULE.format(n=n) for n in range(size)),
            )

        def cards(size: int) -> Callable[[], None]:
            rows = (f"Card {n},attacker,{n % 6 + 1},{n % 20}\n" for n in range(size))
            Path(folder, f"{size}.csv").write_text("name,position,xp,fee\n" + "".join(rows), encoding="utf-8")
            return partial(
                _check_edited,
                Path(folder, "big.rules"),
                f'{header}cards Player from "{size}.csv" into player_deck\n',
            )

        for what, make, size in [
            ("traits, each with a value, a phase and a hook", rules, 50),
            ("cards", cards, 1_500),
        ]:
            small, large = make(size), make(10 * size)
            little, much = times_by_turns(small, large, rounds=5)
            longer, larger = ratio(much, little), _peak(large) / _peak(small)
            measured = f"{longer:.1f}× the time, {larger:.1f}× the memory"
            yield Figure(
                f"Checking {10 * size:,} {what}",
                f"{size:,} of them",
                measured,
                "at most 10×",
                max(longer, larger) <= 10,
            )
