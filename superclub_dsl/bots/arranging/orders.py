"""The best order for any of the cards in one row, given which neighbours suit one another.

Cards are of one *sort* if they have the same edge and may take the same slots. A *mix* is one number that
counts the cards of each sort, so mixes add up. A mix's best order ends in some sort, after the best order
of the rest that leads well into it; so each is worked out from smaller ones, when it is first wanted.
"""

from typing import cast

from superclub_dsl.base.subset import inline, room_for
from superclub_dsl.bots.arranging.puzzle import Row, are_equal

MOST_MIXES = 30_000
NO_ORDER = -1


class Sort:
    card: int  # one of them
    edge: int
    cards: int  # how many there are
    unit: int  # the mix of one
    radix: int

    def __init__(self, card: int, edge: int) -> None:
        self.card, self.edge, self.cards = card, edge, 0


class Order:
    """The best of those that end in one sort: shortest, and then best linked."""

    length: int  # the slots that it takes, or NO_ORDER
    links: int  # what its neighbours add
    last: Sort
    before: "Order | None"  # the same order without its last card
    other: "Order | None"  # the same mix, ending in another sort. The best of all comes first

    def __init__(self, length: int, links: int, last: Sort, before: "Order | None") -> None:
        self.length, self.links, self.last, self.before, self.other = length, links, last, before, None


class Orders:
    row: Row
    gains: list[list[int]]  # what two neighbours add, by left and right edge
    sorts: list[Sort]
    units: list[int]  # by card; 0 for one that may not stand in the row
    mixes: int
    known: list[Order | None]  # by mix
    none: Order

    def __init__(self, row: Row, edges: list[int], gains: list[list[int]]) -> None:
        self.row, self.gains = row, gains
        self.sorts = room_for(len(edges))
        sort_of = [-1] * len(edges)
        for card in range(1, len(edges)):
            if row.first_slot(card, 0) < row.size:
                sort_of[card] = self._sort(card, edges[card])
                self.sorts[sort_of[card]].cards += 1
        self.mixes = 1
        for sort in self.sorts:
            sort.unit, sort.radix = self.mixes, min(sort.cards, row.size + 1) + 1
            self.mixes = min(self.mixes * sort.radix, MOST_MIXES + 1)
        self.units = [0 if at < 0 else self.sorts[at].unit for at in sort_of]
        self.none = Order(NO_ORDER, 0, Sort(0, 0), None)
        self.known = [cast(Order | None, None)] * (self.mixes if self.mixes <= MOST_MIXES else 1)
        self.known[0] = Order(0, 0, self.none.last, None)

    def _sort(self, card: int, edge: int) -> int:
        for at, sort in enumerate(self.sorts):
            if sort.edge == edge and are_equal(self.row.allowed[card], self.row.allowed[sort.card]):
                return at
        self.sorts.append(Sort(card, edge))
        return len(self.sorts) - 1

    @inline
    def best(self, mix: int) -> Order:
        order = self.known[mix]
        return order if order is not None else self._work_out(mix)

    def _work_out(self, mix: int) -> Order:
        best, rest = self.none, mix
        for at in reversed(range(len(self.sorts))):
            last = self.sorts[at]
            if rest < last.unit:
                continue
            while rest >= last.unit:
                rest -= last.unit
            order = self._ending_in(last, self.best(mix - last.unit))
            if order is None:
                continue
            if best is self.none:
                best = order
            elif _beats(order.length, order.links, best):
                order.other, best = best, order
            else:
                order.other, best.other = best.other, order
        self.known[mix] = best
        return best

    def _ending_in(self, last: Sort, before: Order | None) -> Order | None:
        best: Order | None = None
        while before is not None and before.length != NO_ORDER:
            slot = self.row.first_slot(last.card, before.length)
            touches = 0 < slot == before.length
            links = before.links + (self.gains[before.last.edge][last.edge] if touches else 0)
            if slot < self.row.size:
                if best is None:
                    best = Order(slot + 1, links, last, before)
                elif _beats(slot + 1, links, best):
                    best.length, best.links, best.before = slot + 1, links, before
            before = before.other
        return best

    def lay(self, cards: list[int], layout: list[int]) -> None:
        """Put the cards in their empty row, in their best order."""
        waiting = cards.copy()
        order: Order | None = self.best(sum(self.units[card] for card in cards))
        while order is not None and order.length > 0:
            for at in reversed(range(len(waiting))):
                if self.units[waiting[at]] == order.last.unit:
                    layout[self.row.start + order.length - 1], waiting[at] = waiting[at], 0
                    break
            order = order.before


@inline
def _beats(length: int, links: int, other: Order) -> bool:
    return length < other.length or (length == other.length and links > other.links)
