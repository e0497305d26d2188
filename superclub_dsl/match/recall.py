"""Keeps what was worked out from a table for as long as all that was read for it stays the same.

Few cards change from one view to the next, and their display hints are most of a view's cost.
"""

import copy
from collections.abc import Callable, Hashable
from operator import getitem
from typing import Any, TypeVar

from superclub_dsl.kernel.state import State

_Result = TypeVar("_Result")
_Reads = dict[tuple[int, Any], tuple[Any, Any, Any]]
_WHOLE = slice(None)


class _Watched:
    """One of the state's lists, or its rows by place. It notes what each item was when first read."""

    __slots__ = ("_items", "_recall")

    def __init__(self, items: Any, recall: "Recall") -> None:
        self._items, self._recall = items, recall

    def __getitem__(self, key: Any) -> Any:
        item, reads = self._items[key], self._recall.reads
        if (spot := (id(self._items), None if key is _WHOLE else key)) not in reads:
            reads[spot] = self._items, key, item[:] if type(item) is list else item
        return item

    def __setitem__(self, key: Any, item: Any) -> None:
        self[key]  # `supposing` puts this back
        self._items[key] = item

    def __len__(self) -> int:
        return len(self[_WHOLE])

    def __contains__(self, place: int) -> bool:
        return place in (self._items if isinstance(self._items, dict) else self[_WHOLE])

    def get(self, place: int, otherwise: Any) -> Any:
        return self[place] if place in self._items else otherwise


class Recall:
    """Work must read the table through `state`, whose budgets are its own."""

    def __init__(self, real: State) -> None:
        self.reads: _Reads = {}
        self._known: dict[Hashable, tuple[Any, ...]] = {}
        self.state = copy.copy(real)
        watched = {id(each): _Watched(each, self) for each in [*real.columns, real.rows, real.live]}
        columns: Any = [watched[id(each)] for each in real.columns]
        vars(self.state).update(
            {name: watched[id(each)] for name, each in vars(real).items() if id(each) in watched},
            columns=columns,
        )

    def known(self, name: Hashable, work: Callable[[], _Result]) -> _Result:
        """Work may not ask for other work."""
        found: _Result
        if name in self._known:
            found, holders, keys, items = self._known[name]
            if items == list(map(getitem, holders, keys)):
                return found
        self.reads = {}
        found = work()
        holders, keys, items = zip(*self.reads.values(), strict=True) if self.reads else ((), (), ())
        self._known[name] = found, holders, keys, list(items)
        return found
