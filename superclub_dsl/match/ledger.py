"""How the numbers on seats and on the table came to stand as they do.

They are read only when something is said aloud. Which phase changed one is never told, as that could
give away a choice made in secret.
"""

import re
from collections.abc import Iterator

from superclub_dsl.base import numbers
from superclub_dsl.engine import Note
from superclub_dsl.kernel import State
from superclub_dsl.program import NUMBER, Field, Program
from superclub_dsl.publish import capitalised, plain_description, spaced

NUMERAL = re.compile(r"-?\d+(?:\.\d+)?")
_CHANGES_KEPT = 8


class Ledger:
    def __init__(self, program: Program, state: State) -> None:
        self._said = ""
        # By field and holder: the number when last read, and its latest changes.
        self.accounts: dict[tuple[Field, int], tuple[int | None, tuple[str, ...]]] = {
            (field, holder): (state.columns[field.column][holder], ())
            for field in program.fields
            if field.type == NUMBER and not field.name.startswith("_")
            for holder in {"seat": state.seats, "table": [0]}.get(field.holder, ())
        }

    def hear(self, state: State, line: str) -> None:
        for (field, holder), (before, changes) in self.accounts.items():
            if (now := state.columns[field.column][holder]) != before:
                changes += (_change(before, now, line, self._said),)
                self.accounts[field, holder] = now, changes[-_CHANGES_KEPT:]
        self._said = line

    def notes(self, state: State, holder: int, fields: set[Field], code: bool) -> Iterator[Note]:
        """For a seat, or with 0 for the table."""
        for (field, at), (before, changes) in self.accounts.items():
            if at == holder and field in fields:
                now = state.columns[field.column][holder]
                changes += (_change(before, now, self._said),) * (now != before)
                steps = [Note("change", each, None, []) for each in changes]
                doc = f" ({field.doc})" if field.doc and not field.mentions else ""
                name = f"{field.name} =" if code else f"{capitalised(spaced(field.name))}:"
                yield Note("value", f"{name} {_text(now)}{plain_description(doc)}", field.site, steps)


def _text(number: int | None) -> str:
    return "none" if number is None else numbers.to_text(number)


def _change(before: int | None, now: int | None, *lines: str) -> str:
    """With a line said just before or after it, if one has the amount in it."""
    amount = _text(abs((now or 0) - (before or 0)))
    quoted = (f", around “{line}”" for line in lines if amount in NUMERAL.findall(line))
    return f"{_text(before)} → {_text(now)}{next(quoted, '')}"
