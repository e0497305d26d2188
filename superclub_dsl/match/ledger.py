"""How the numbers on seats and on the table came to stand as they do.

They are read only when something is said aloud. Which phase changed one is never told, as that could
give away a choice made in secret.
"""

import re
from collections import defaultdict, deque
from collections.abc import Iterator

from superclub_dsl.base import numbers
from superclub_dsl.engine.stepper.explainer import Note
from superclub_dsl.kernel.state import State
from superclub_dsl.program.code import Field
from superclub_dsl.program.model import Program
from superclub_dsl.program.types import NUMBER

NUMERAL = re.compile(r"-?\d+(?:\.\d+)?")
_CHANGES_KEPT = 8


class Ledger:
    def __init__(self, program: Program, state: State) -> None:
        self._state, self._said = state, ""
        self._last: dict[tuple[Field, int], int | None] = {
            (field, holder): state.columns[field.column][holder]
            for field in program.fields
            if field.type == NUMBER and not field.name.startswith("_")
            for holder in {"seat": state.seats, "table": [0]}.get(field.holder, ())
        }
        self._changes: dict[tuple[Field, int], deque[str]] = defaultdict(lambda: deque(maxlen=_CHANGES_KEPT))

    def hear(self, line: str) -> None:
        for key, before in self._last.items():
            if (now := self._state.columns[key[0].column][key[1]]) != before:
                self._changes[key].append(_change(before, now, line, self._said))
                self._last[key] = now
        self._said = line

    def notes(self, holder: int, fields: set[Field] | None) -> Iterator[Note]:
        """For a seat, or with 0 for the table; of these fields, or of all."""
        for (field, at), before in self._last.items():
            if at == holder and (fields is None or field in fields):
                now = self._state.columns[field.column][holder]
                changes = [*self._changes[field, at], *([_change(before, now, self._said)] * (now != before))]
                steps = [Note("change", each, None, []) for each in changes]
                doc = f" ({field.doc})" if field.doc and not field.mentions else ""
                yield Note("value", f"{field.name} = {_text(now)}{doc}", field.site, steps)


def _text(number: int | None) -> str:
    return "none" if number is None else numbers.to_text(number)


def _change(before: int | None, now: int | None, *lines: str) -> str:
    """With a line said just before or after it, if one has the amount in it."""
    amount = _text(abs((now or 0) - (before or 0)))
    quoted = (f", around “{line}”" for line in lines if amount in NUMERAL.findall(line))
    return f"{_text(before)} → {_text(now)}{next(quoted, '')}"
