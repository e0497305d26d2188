"""What training leaves: the learner's weights, as plain data."""

import zlib
from typing import Self

import attrs

from superclub_dsl.base import Diagnostic

_KEY_LENGTH = 64


@attrs.frozen
class TrainedBot:
    key: str  # a hash of the compiled rules, and of how it was trained
    games: int
    weights: bytes = attrs.field(repr=False)
    is_finished: bool = True

    @property
    def warnings(self) -> list[Diagnostic]:
        if self.is_finished:
            return []
        message = f"training was stopped after {self.games:,} games, so the bots play worse than they could"
        return [Diagnostic("training-stopped", message, None, "run it again, and let it finish", "warning")]

    def to_bytes(self) -> bytes:
        return zlib.compress(self.key.encode() + self.games.to_bytes(8) + self.weights, 1)

    @classmethod
    def from_bytes(cls, data: bytes) -> Self:
        data = zlib.decompress(data)
        key, games, weights = data[:_KEY_LENGTH], data[_KEY_LENGTH : _KEY_LENGTH + 8], data[_KEY_LENGTH + 8 :]
        return cls(key.decode(), int.from_bytes(games), weights)
