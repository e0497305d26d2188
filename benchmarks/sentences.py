"""Reading cards from their sentences, against the same cards with traits that are named."""

import csv
import os
import random
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from benchmarks.timing import COMMAND, Figure, process, ratio, times_by_turns

_CARDS = 500
_ABILITIES = [
    ("+{n} strength in attack.", "add n to strength(self) when self.zone == attack"),
    ("+{n} strength at home.", "add n to strength(self) when home_side == self.owner"),
    ("His neighbours have +{n} strength.", "add n to strength(any mate) when mate in self.neighbours"),
    (
        "The best player across from him has -{n} strength.",
        "subtract n from strength([p for p in opposing(self.owner, self.zone) order by -p.xp][1])",
    ),
    ("+{n} to your midfield.", "add n to total(self.owner, midfield)"),
    ("When he is injured, gain {n}.", "after injure(self) { earn(self.owner, n) }"),
    (
        "When his side wins a match, gain {n}.",
        "after match(any, any) when result == self.owner { earn(self.owner, n) }",
    ),
    (
        "Once a match, you may add {n} to his third.",
        "after last_word(self.owner, self.zone) once per match if self.owner agrees { result += n }",
    ),
]


def _write(folder: Path, name: str, in_words: bool, highest: int) -> Path:
    """Each card has one to three abilities, so that most cells are unlike any other."""
    chance, rows = random.Random(1), [("name", "position", "xp", "traits")]
    for card in range(_CARDS):
        picked = [(at, chance.randint(1, highest)) for at in chance.sample(range(8), chance.randint(1, 3))]
        said = " ".join(_ABILITIES[at][0].format(n=n) for at, n in picked)
        named = ", ".join(f"Knack {'abcdefgh'[at]} {n}" for at, n in picked)
        rows.append((f"Card {card}", "utility", "3", said if in_words else named))
    with (folder / f"{name}.csv").open("w", encoding="utf-8", newline="") as sheet:
        csv.writer(sheet).writerows(rows)
    traits = (
        f'trait knack_{letter}(n: number) "A knack." for Player {{ {clause} }}\n'
        for letter, (_, clause) in zip("abcdefgh", _ABILITIES, strict=True)
    )
    rules = f'expansion {name} "Many" for rivals\ncards Player from "{name}.csv" into player_deck\n'
    (path := folder / f"{name}.rules").write_text(
        rules + "".join(() if in_words else traits), encoding="utf-8"
    )
    return path


def cards_of_sentences() -> Iterator[Figure]:
    for highest in (5, 40):
        with TemporaryDirectory() as folder:
            files = [_write(Path(folder), name, name == "worded", highest) for name in ("worded", "named")]
            works = [partial(process, *COMMAND, "validate", each) for each in files]
            worded, named = times_by_turns(*works, rounds=9, clock=_time_of_children)
        share = ratio(worded, named)
        yield Figure(
            f"`validate` with {_CARDS} cards that say up to {highest * len(_ABILITIES)} different sentences",
            "the same cards with trait names",
            f"{share:.2f}× ({median(worded):.2f} s)",
            "at most 1.5×",
            share <= 1.5,
        )


def _time_of_children() -> float:
    return os.times().children_user + os.times().children_system
