"""States of the table, each held once, so that equal ones are the same object."""

from itertools import compress, count
from operator import is_not, itemgetter, ne
from typing import Any

from superclub_dsl.app.scenarios.odds.relevance import Relevance
from superclub_dsl.app.scenarios.scenarios import Scenario as LoadedTable
from superclub_dsl.engine.stepper.evaluator import Evaluator, Locals
from superclub_dsl.kernel.secrecy import Secrecy
from superclub_dsl.program.code import Suppose
from superclub_dsl.program.model import Value


class _Kept(list[Any]):
    """The only list with these items, so its identity serves as its hash."""

    __slots__ = ()
    __hash__ = object.__hash__  # type: ignore[assignment]


class World:
    __slots__ = ("lists", "readings", "secrecy")

    def __init__(self, lists: tuple[_Kept, ...], secrecy: Secrecy | None) -> None:
        self.lists = lists
        self.secrecy = secrecy
        self.readings: dict[tuple[Any, ...], Any] = {}


_CONTAINERS = frozenset({list, tuple})


class Worlds:
    """Whoever changes the table sets `current` to none."""

    def __init__(self, table: LoadedTable, relevance: Relevance) -> None:
        self.state = state = table.state
        self.dice_used = [0]  # of the table's own
        self._lists: list[list[Any]] = [*state.rows.values(), *state.live, *state.columns, self.dice_used]
        unordered = [
            at
            for at, place in enumerate(state.rows)
            if not state.shapes[place].slots and not relevance.order_matters(place)
        ]
        self._sort_keys: dict[int, Any] = dict.fromkeys(unordered) | dict.fromkeys(
            range(len(state.rows), len(state.rows) + len(state.live)), itemgetter(0)
        )
        self._kept: dict[tuple[Any, ...], _Kept] = {}
        self._met: dict[int, tuple[list[Any], _Kept]] = {}
        self._worlds: dict[object, World] = {}
        self._laid = (_Kept(),) * len(self._lists)  # what the lists held when last loaded or saved
        self.current: World | None = None
        self.stored = 0  # list items, in all

    def here(self) -> World:
        """The world that is on the table."""
        return self.current or self._save()

    def _save(self) -> World:
        saved, secrecy = list(self._laid), self.state.secrecy
        for at in compress(count(), map(ne, self._lists, self._laid)):
            items = self._lists[at]
            if at in self._sort_keys:
                items.sort(key=self._sort_keys[at])
            saved[at] = self._keep(items)
        self._laid = lists = tuple(saved)
        key = (lists, self._secrets(secrecy)) if secrecy else lists
        world = self._worlds.get(key)
        if world is None:
            world = self._worlds[key] = World(lists, secrecy and secrecy.copy())
        self.current = world
        return world

    def _secrets(self, secrecy: Secrecy) -> tuple[Any, ...]:
        parts = [part for changes in (secrecy.before, *secrecy.held) for part in changes]
        fields = [tuple([(key, self.frozen(value)) for key, value in part.items()]) for part in parts[::2]]
        rows = [tuple([(place, *row) for place, row in part.items()]) for part in parts[1::2]]
        return secrecy.seats, secrecy.created, *fields, *rows

    def load(self, world: World) -> None:
        lists, wanted = self._lists, world.lists
        differing = map(is_not, self._laid, wanted) if self.current else map(ne, lists, wanted)
        for at in compress(count(), differing):
            lists[at][:] = wanted[at]
        self.state.secrecy = world.secrecy and world.secrecy.copy()
        self._laid, self.current = wanted, world

    def frozen(self, value: Any) -> Any:
        """An equal value that can be hashed."""
        if type(value) is list:
            # A list may hold one part many times over, so each is gone through only once.
            met = self._met.get(id(value))
            if met is None:
                met = self._met[id(value)] = value, self._keep(value)
                self.stored += len(value)
            return met[1]
        return self.all_frozen(value) if type(value) is tuple else value

    def all_frozen(self, values: Any) -> tuple[Any, ...]:
        flat = _CONTAINERS.isdisjoint(map(type, values))
        return tuple(values if flat else map(self.frozen, values))

    def _keep(self, items: list[Any]) -> _Kept:
        key = self.all_frozen(items)
        kept = self._kept.get(key)
        if kept is None:
            kept = self._kept[key] = _Kept(key)
            self.stored += len(key)
        return kept


class RememberingEvaluator(Evaluator):
    """Reads a value once in each world."""

    def __init__(self, table: LoadedTable, worlds: Worlds) -> None:
        super().__init__(table.rules.program, table.state, table.rules.settings)
        self.worlds = worlds
        self.imagining = False  # the table is not as any world has it, or is seen from one seat
        self.worked_out = 0

    def read(self, value: Value, arguments: list[Any]) -> Any:
        if self.imagining:
            return super().read(value, arguments)
        worlds = self.worlds
        readings, key = (worlds.current or worlds.here()).readings, (value, worlds.all_frozen(arguments))
        if key not in readings:
            readings[key] = super().read(value, arguments)
        return readings[key]

    def work_out(self, value: Value, arguments: list[Any]) -> Any:
        self.worked_out += 1
        return super().work_out(value, arguments)

    def supposing(self, expr: Suppose, scope: Locals) -> Any:
        before, self.imagining = self.imagining, True
        try:
            return super().supposing(expr, scope)
        finally:
            self.imagining = before
