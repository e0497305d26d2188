"""What a game asks of the world. Every die, shuffle and decision is one of these."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from superclub_dsl.kernel.arrangement import Arrangement


class Roll(NamedTuple):
    """Answered with one of the faces."""

    faces: Sequence[int]


class Shuffle(NamedTuple):
    """Answered with the same cards in any order."""

    place: int
    cards: list[int]


class Choice:
    """Answered with one of the options or, if optional, with none."""

    __slots__ = ("decision", "optional", "options", "prompt", "scores", "seat")

    def __init__(
        self,
        decision: int,
        seat: int,
        options: list[Any],
        optional: bool,
        scores: Callable[[], list[int]] | None,
        prompt: str = "",
    ) -> None:
        self.decision = decision  # which of the program's decisions this is
        self.seat = seat
        self.options = options
        self.optional = optional
        self.scores = scores  # the rules' advice on each option, where they give any
        self.prompt = prompt

    @property
    def advised(self) -> bool:
        return self.scores is not None


Request = Roll | Shuffle | Choice | Arrangement
