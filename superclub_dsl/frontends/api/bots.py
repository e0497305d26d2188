"""What a bot written in Python has to do."""

from collections.abc import Sequence
from typing import Protocol, runtime_checkable

from superclub_dsl.match.questions import Arrangement, Choice, Option, Rows
from superclub_dsl.match.views import View


@runtime_checkable
class Bot(Protocol):
    """It is given what a person in its seat would see, and nothing else."""

    def choose(self, view: View, choice: Choice, /) -> Option | Sequence[Option] | None:
        """One of `choice.options`, or None to decline an optional choice; a list if it is `taking`."""

    def arrange(self, view: View, arrangement: Arrangement, /) -> Rows:
        """A list of `arrangement.cards` for each zone. `arrangement.example` is always legal."""
