"""Dice and shuffles."""

from collections.abc import Sequence
from hashlib import blake2s
from typing import TypeVar

_Item = TypeVar("_Item")

# Below this, the pool holds too few bits to draw from evenly.
_LOW = 1 << 96


class Stream:
    """Random draws that depend on a seed and a name alone, on any machine and any Python.

    `random.Random` promises neither its `shuffle` nor its `choice` from one version to the next, and
    seeding it takes longer than a whole short game.
    """

    __slots__ = ("_blocks", "_pattern", "_pool", "_seed")

    def __init__(self, seed: int, name: str = "chance") -> None:
        self._pattern = b"%d %d " + name.encode().replace(b"%", b"%%")
        self.reseed(seed)

    def reseed(self, seed: int) -> None:
        self._seed = seed
        self._pool = self._blocks = 0

    def _refill(self) -> int:
        self._blocks += 1
        return int.from_bytes(blake2s(self._pattern % (self._seed, self._blocks)).digest())

    def below(self, count: int) -> int:
        return self.pick(range(count))

    def pick(self, items: Sequence[_Item], /) -> _Item:
        pool = self._pool
        self._pool, index = divmod(pool if pool > _LOW else self._refill(), len(items))
        return items[index]

    def shuffled(self, items: list[_Item], /) -> list[_Item]:
        items = items[:]
        for last in range(len(items) - 1, 0, -1):
            other = self.below(last + 1)
            items[last], items[other] = items[other], items[last]
        return items
