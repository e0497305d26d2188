"""Values in play in a form that can be hashed."""

from collections.abc import Iterable, Iterator
from typing import Any


class _Kept(list[Any]):
    """The only list with these items, so its identity serves as its hash."""

    __slots__ = ()
    __hash__ = object.__hash__  # type: ignore[assignment]


_CONTAINERS = frozenset({list, tuple})


class Freezer:
    def __init__(self) -> None:
        self._kept: dict[tuple[Any, ...], _Kept] = {}
        self._met: dict[int, tuple[list[Any], _Kept]] = {}
        self.stored = 0  # list items, in all

    def frozen(self, value: Any) -> Any:
        """An equal value that can be hashed."""
        if type(value) is list:
            # A list may hold one part many times over, so each is gone through only once.
            met = self._met.get(id(value))
            if met is None:
                met = self._met[id(value)] = value, self.keep(value)
                self.stored += len(value)
            return met[1]
        return self.all_frozen(value) if type(value) is tuple else value

    def all_frozen(self, values: Any) -> tuple[Any, ...]:
        flat = _CONTAINERS.isdisjoint(map(type, values))
        return tuple(values if flat else map(self.frozen, values))

    def keep(self, items: list[Any]) -> _Kept:
        """For a list that won't be met again."""
        key = self.all_frozen(items)
        kept = self._kept.get(key)
        if kept is None:
            kept = self._kept[key] = _Kept(key)
            self.stored += len(key)
        return kept


def numbers_in(values: Iterable[Any]) -> Iterator[int]:
    """Every number at any depth, and so every card."""
    waiting, seen = list(values), set()
    while waiting:
        value = waiting.pop()
        if type(value) is int:
            yield value
        elif isinstance(value, list | tuple) and id(value) not in seen:
            seen.add(id(value))
            waiting += value
