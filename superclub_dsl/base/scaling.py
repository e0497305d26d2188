"""How Python in a browser has its pictures scaled."""

from typing import NamedTuple

from superclub_dsl.base import cache


class Scaling(NamedTuple):
    """A picture for the browser to scale, and the cache's name and key for the result."""

    content: bytes
    size: tuple[int, int]
    type: str
    quality: int
    place: tuple[str, str]

    def keep(self, scaled: bytes) -> None:
        cache.store(*self.place, scaled)
        if cache.load(*self.place) is None:  # or the call would be made again for ever
            raise MemoryError


class NotYetScaled(BaseException):
    """A browser's Python has no Pillow, and can't wait in a call. So the call ends, the browser scales these,
    and the call is made again."""

    def __init__(self, wanted: list[Scaling]) -> None:
        self.wanted = wanted
