"""A player with no opinions."""

from typing import Any

from superclub_dsl.kernel.arrangement import Arrangement, Rows
from superclub_dsl.kernel.chance import Stream
from superclub_dsl.kernel.requests import Choice


class RandomBot:
    """Every option is as likely as any other, and so is declining where that is allowed."""

    def __init__(self, stream: Stream, unadvised: set[int] | None = None) -> None:
        self.stream = stream
        # Where a bot that follows advice notes the decisions that it had to leave to chance.
        self.unadvised = set() if unadvised is None else unadvised

    def choose(self, choice: Choice) -> Any:
        return self.stream.pick([*choice.options, None] if choice.optional else choice.options)

    def arrange(self, arrangement: Arrangement) -> Rows:
        return arrangement.filled(
            self.stream.pick(arrangement.shapes), self.stream.shuffled(arrangement.cards)
        )
