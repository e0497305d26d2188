"""What a game asks of the world. Every die, shuffle and decision is one of these."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from superclub_dsl.kernel.arrangement import ArrangeRequest


class Roll(NamedTuple):
    """Answered with one of the faces."""

    faces: Sequence[int]


class Shuffle(NamedTuple):
    """Answered with the same cards in any order."""

    place: int
    cards: list[int]


class ChooseRequest:
    """Answered with one of the options or, if optional, with none; or if `taking`, with a list of them."""

    __slots__ = ("decision", "optional", "options", "prompt", "scores", "seat", "taking")

    def __init__(
        self,
        decision: int,
        seat: int,
        options: list[Any],
        optional: bool,
        scores: Callable[[], list[int]] | None,
        prompt: str = "",
        taking: range | None = None,
    ) -> None:
        self.decision = decision  # which of the program's decisions this is
        self.seat = seat
        self.options = options
        self.optional = optional
        self.scores = scores  # the rules' advice on each option, where they give any
        self.prompt = prompt
        self.taking = taking  # how many may be taken; never more than there are

    @property
    def advised(self) -> bool:
        return self.scores is not None

    @property
    def has_two_answers(self) -> bool:
        options, taking = [*self.options, *[None] * self.optional], self.taking
        differ = options.count(options[0]) < len(options)
        return len(taking) > 1 or (differ and 0 < taking[0] < len(options)) if taking else differ

    @property
    def first_answer(self) -> Any:
        return self.options[: self.taking[0]] if self.taking else self.options[0]

    def in_order(self, taken: list[Any]) -> list[Any] | None:
        """An answer to `taking`, as the options lie. None if it holds what isn't on offer."""
        waiting, found = list(taken), []
        for option in self.options:
            if option in waiting:
                waiting.remove(option)
                found.append(option)
        return None if waiting else found


Request = Roll | Shuffle | ChooseRequest | ArrangeRequest
