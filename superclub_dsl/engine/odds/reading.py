"""Reading the table while noting which parts are read, so that work is done once for all the worlds that
agree on those."""

from collections.abc import Callable, Hashable, Iterator
from functools import cache
from operator import itemgetter
from typing import Any

from superclub_dsl.base import ONE
from superclub_dsl.engine.odds.experiment import Experiment
from superclub_dsl.engine.odds.frozen import Freezer, numbers_in
from superclub_dsl.engine.odds.orders import OrderNeeds
from superclub_dsl.engine.odds.piles import Piles
from superclub_dsl.engine.odds.relevance import may_hold_cards
from superclub_dsl.engine.odds.worlds import WHEREABOUTS, Worlds, bits_of
from superclub_dsl.engine.stepper.errors import none_error
from superclub_dsl.engine.stepper.evaluator import Evaluator, Locals
from superclub_dsl.engine.stepper.operations import MEANINGS
from superclub_dsl.kernel import TRAITS, Trait
from superclub_dsl.program import Apply, Carrier, Const, Expr, Op, Read, Suppose, Type, Value

Parts = tuple[Any, ...]


@cache
def _picker(footprint: int) -> Callable[[Parts], Hashable]:
    return itemgetter(*bits_of(footprint)) if footprint else lambda parts: ()


class FootprintIndex:
    """What work came to, filed under the parts of the world that were in its footprint."""

    def __init__(self) -> None:
        self._files: dict[Hashable, dict[int, tuple[Callable[[Parts], Hashable], dict[Hashable, Any]]]] = {}

    def add(self, work: Hashable, parts: Parts, footprint: int, finding: Any) -> None:
        pick, file = self._files.setdefault(work, {}).setdefault(footprint, (_picker(footprint), {}))
        file[pick(parts)] = finding, footprint

    def find(self, work: Hashable, parts: Parts) -> tuple[Any, int] | None:
        """A finding that holds here too, with its footprint."""
        if files := self._files.get(work):
            for pick, file in files.values():
                if found := file.get(pick(parts)):
                    return found  # type: ignore[no-any-return]
        return None

    def find_all(self, work: Hashable, parts: Parts) -> Iterator[tuple[Any, int]]:
        return filter(None, (file.get(pick(parts)) for pick, file in self._files.get(work, {}).values()))


class ExpressionReader(Evaluator):
    """Raises Unsettled."""

    def __init__(
        self, experiment: Experiment, worlds: Worlds, freezer: Freezer, piles: Piles, orders: OrderNeeds
    ) -> None:
        super().__init__(experiment.program, experiment.state, experiment.settings)
        self.worlds, self.freezer, self.piles, self.orders = worlds, freezer, piles, orders
        self.imagining = False  # the table is not as any world has it, or is seen from one seat
        self.unseen: Expr | None = None  # the card of a move, which any of its lot may stand in for
        self.worked_out = 0
        self._readings = FootprintIndex()
        self._shows_cards = cache(lambda of: may_hold_cards(self.program, of))

    def read(self, value: Value, arguments: list[Any]) -> Any:
        if self.imagining:
            return super().read(value, arguments)
        worlds = self.worlds
        work, world = (value, self.freezer.all_frozen(arguments)), worlds.here()
        if found := self._readings.find(work, world):
            worlds.footprint |= found[1]
            return found[0]
        outer, worlds.footprint = worlds.footprint, 0
        try:
            result = super().read(value, arguments)
            self._readings.add(work, world, worlds.footprint, result)
            return result
        finally:
            worlds.footprint |= outer

    def work_out(self, value: Value, arguments: list[Any]) -> Any:
        self.worked_out += 1
        return super().work_out(value, arguments)

    def supposing(self, expr: Suppose, scope: Locals) -> Any:
        for target, _ in expr.changes:
            if target.field.column == TRAITS:  # they must suit the card's type
                self.note_cards([self.evaluate(target.subject, scope)])
        before, self.imagining = self.imagining, True
        try:
            return super().supposing(expr, scope)
        finally:
            self.imagining = before

    def note_cards(self, values: list[Any]) -> None:
        worlds, places = self.worlds, self.state.place
        for card in numbers_in(values):
            if 0 < card < len(places):
                worlds.footprint |= worlds.place_bits[places[card]]

    def text(self, of: Type, value: Any) -> str:
        if self._shows_cards(of):
            self.note_cards([value])
        return super().text(of, value)

    def carriers(self, carrier: Carrier, scope: Locals) -> list[tuple[int, Trait]]:
        if carrier.parameter is None:
            self._note_carriers(carrier.trait.trait_number)
        elif card := scope[carrier.parameter]:
            self.worlds.footprint |= self.worlds.place_bits[self.state.place[card]]
        return super().carriers(carrier, scope)

    def _note_carriers(self, trait: int) -> None:
        worlds, place = self.worlds, self.state.place
        worlds.footprint |= 1 << WHEREABOUTS
        cards = {card for card, _ in self.state.live[trait]}
        for card in cards:
            worlds.footprint |= worlds.place_bits[place[card]]
            if card in worlds.unplaced and any(place[other] == place[card] for other in cards - {card}):
                self.piles.require(place[card])

    def _read(self, expr: Read, scope: Locals) -> Any:
        worlds, field = self.worlds, expr.field
        if field.holder != "card":
            worlds.footprint |= worlds.column_bits[field.column]
            return super()._read(expr, scope)
        card = self.evaluate(expr.subject, scope)
        if card is None:
            raise none_error(expr.subject, f"it has no `{field.name}`")
        worlds.footprint |= worlds.place_bits[self.state.place[card]]
        if self.viewer is not None:
            return super()._read(expr._replace(subject=_known(expr.subject, card)), scope)
        return self.state.columns[field.column][card]

    def _apply(self, expr: Apply, scope: Locals) -> Any:
        operation = expr.operation
        if operation.is_lazy:
            return self._special(expr, scope)
        if operation is Op.TAKE and self.worlds.unplaced and self.viewer is None:
            return self._take(expr, scope)
        parts, evaluate = expr.arguments, self.evaluate
        arguments = [evaluate(part, scope) for part in parts]
        if operation.on_none and None in arguments:
            raise none_error(parts[arguments.index(None)], operation.on_none)
        if operation.reads_table:
            self._note(expr, arguments)
            if self.viewer is not None:
                return super()._apply(expr._replace(arguments=[*map(_known, parts, arguments)]), scope)
        function, takes_state = MEANINGS[operation]
        return function(self.state, *arguments) if takes_state else function(*arguments)

    def _take(self, expr: Apply, scope: Locals) -> Any:
        """The top of a pile can be taken without settling the rest."""
        count, items = expr.arguments
        if isinstance(items, Apply) and items.operation is Op.CONTENTS:
            wanted, place = self.evaluate(count, scope), self.evaluate(items.arguments[0], scope)
            self.piles.require(place, slice(max(0, (wanted or 0) // ONE)))
            expr = expr._replace(arguments=[count, _known(items, super()._apply(items, scope))])
        return super()._apply(expr, scope)

    def _note(self, expr: Apply, arguments: list[Any]) -> None:
        operation, worlds, first = expr.operation, self.worlds, arguments[0]
        if operation.looks_into_place or operation is Op.SIZE:
            worlds.footprint |= worlds.place_bits.get(first, 0)
            if worlds.unplaced and operation is not Op.SIZE and expr is not self.unseen:
                self._settle(expr, arguments)
        elif operation.looks_at_card or operation is Op.OPEN_TO:
            if first:
                worlds.footprint |= worlds.place_bits[self.state.place[first]]
            if operation is Op.SLOT and first in worlds.unplaced:
                self.piles.require(self.state.place[first])
        elif operation.reads_names:
            self.note_cards([first])
        elif operation is Op.CARRIERS:
            self._note_carriers(first)
        else:
            raise NotImplementedError(f"exact odds don't know what {operation} reads")

    def _settle(self, expr: Apply, arguments: list[Any]) -> None:
        if expr.operation is Op.CARD_AT:
            position = max(0, arguments[1] // ONE)
            self.piles.require(arguments[0], slice(max(0, position - 1), position))
        elif self.orders.of_contents(expr):
            self.piles.require(arguments[0])
        else:
            self.piles.require_contents(arguments[0])


def _known(expr: Expr, value: Any) -> Expr:
    return Const(expr.type, expr.site, value)
