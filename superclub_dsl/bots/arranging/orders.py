"""The best order for any of the cards in one row, given which neighbours suit one another.

Cards are of one *sort* if they have the same edge and may take the same slots. A *mix* is one number that
counts the cards of each sort, so mixes add up. A mix's best order ends in some sort, after the best order
of the rest that leads well into it; so each is worked out from smaller ones, when it is first wanted.

An *order* is one number too, and the greater of two is the better: shorter, and then better linked.
From its highest bits down, it holds its length negated, its links, and the sort that it ends in.
"""

from typing import cast

from superclub_dsl.base import inline, room_for
from superclub_dsl.bots.arranging.puzzle import PuzzleRow, are_equal

MOST_MIXES = 30_000

_SORT_BITS = 4  # each sort at least doubles the mixes
_LINK_BITS = 16
_LINK = 1 << _SORT_BITS
_SLOT = _LINK << _LINK_BITS
_NO_CARDS = _SLOT // 2  # half way, as links may be negative
_WORST = -(1 << 62)
_NO_EDGE = 0


@inline
def length_of(order: int) -> int:
    """The slots that it takes. They may be more than the row has."""
    return -(order // _SLOT)


@inline
def links_of(order: int) -> int:
    return (order % _SLOT - _NO_CARDS) // _LINK


class CardSort:
    card: int  # one of them
    edge: int  # from 1
    gains: list[int]  # what an order that ends in it gains, by the edge that follows
    cards: int  # how many there are
    unit: int  # the mix of one
    span: int  # the mix of one more than there can be
    top: int  # of those that are waiting to be laid

    def __init__(self, card: int, edge: int, links: list[int]) -> None:
        self.card, self.edge, self.cards, self.top = card, edge + 1, 0, 0
        self.gains = [links[at - 1] * _LINK if at else 0 for at in range(len(links) + 1)]

    @inline
    def is_in(self, mix: int) -> bool:
        return mix % self.span >= self.unit


class RowOrders:
    row: PuzzleRow
    sorts: list[CardSort]
    sort_of: list[int]  # by card
    units: list[int]  # by card; 0 for one that may not stand in the row
    mixes: int
    filler: int  # a sort that may as well come last in any order, or -1
    known: list[list[int] | None]  # by mix: its best order, by the edge that follows it
    under: list[int]  # by card: the next of its sort that is waiting to be laid

    def __init__(self, row: PuzzleRow, edges: list[int], links: list[list[int]]) -> None:
        """`links` are small numbers, by left and right edge."""
        self.row, self.sorts = row, room_for(len(edges))
        self.sort_of, self.under = [-1] * len(edges), [0] * len(edges)
        for card in range(1, len(edges)):
            if row.first_slot(card, 0) < row.size:
                self.sort_of[card] = self._sort(card, edges[card], links[edges[card]])
                self.sorts[self.sort_of[card]].cards += 1
        self.mixes = 1
        for sort in self.sorts:
            sort.unit = self.mixes
            sort.span = sort.unit * (min(sort.cards, row.size + 1) + 1)
            self.mixes = min(sort.span, MOST_MIXES + 1)
        self.filler = -1
        for at, sort in enumerate(self.sorts):
            if all(self._may_follow(sort, other) for other in self.sorts):
                self.filler = at
        self.units = [0 if at < 0 else self.sorts[at].unit for at in self.sort_of]
        self.known = [cast(list[int] | None, None)] * (self.mixes if self.mixes <= MOST_MIXES else 1)
        self.known[0] = [_NO_CARDS] * (len(links) + 1)

    def _sort(self, card: int, edge: int, links: list[int]) -> int:
        for at, sort in enumerate(self.sorts):
            if sort.edge == edge + 1 and are_equal(self.row.allowed[card], self.row.allowed[sort.card]):
                return at
        self.sorts.append(CardSort(card, edge, links))
        return len(self.sorts) - 1

    def _may_follow(self, sort: CardSort, other: CardSort) -> bool:
        """Whether nothing is lost by putting all of that sort after the other."""
        row = self.row
        first, other_first = row.first_slot(sort.card, 0), row.first_slot(other.card, 0)
        is_unlinked = sort.gains[other.edge] == other.gains[sort.edge] == 0
        comes_before = row.first_slot(other.card, first) == row.size
        is_alike = other_first == first and all(
            row.allowed[other.card][slot] for slot in range(first, row.size)
        )
        return is_unlinked and all(gain >= 0 for gain in other.gains) and (comes_before or is_alike)

    def serves(self, row: PuzzleRow) -> bool:
        """Whether that row is like the start of this one."""
        return row.size <= self.row.size and all(
            are_equal(slots, self.row.allowed[card]) for card, slots in enumerate(row.allowed)
        )

    @inline
    def best(self, mix: int) -> int:
        return self._orders(mix)[_NO_EDGE]

    @inline
    def _orders(self, mix: int) -> list[int]:
        orders = self.known[mix]
        return orders if orders is not None else self._work_out(mix)

    def _work_out(self, mix: int) -> list[int]:
        orders = [_WORST] * len(self.sorts[0].gains)
        if self.filler >= 0 and self.sorts[self.filler].is_in(mix):
            self._end_with(self.filler, mix, orders)
        else:
            for at, sort in enumerate(self.sorts):
                if sort.is_in(mix):
                    self._end_with(at, mix, orders)
        self.known[mix] = orders
        return orders

    @inline
    def _end_with(self, sort: int, mix: int, orders: list[int]) -> None:
        """Improves the mix's orders with the one that ends in that sort."""
        last = self.sorts[sort]
        before = self.known[mix - last.unit]
        if before is None:
            before = self._work_out(mix - last.unit)
        length = length_of(before[_NO_EDGE])
        gap = self.row.first_slot(last.card, length) - length
        order = before[_NO_EDGE if gap else last.edge] // _LINK * _LINK - (gap + 1) * _SLOT + sort
        for edge, gain in enumerate(last.gains):
            orders[edge] = max(orders[edge], order + gain)

    def lay(self, cards: list[int], layout: list[int], start: int) -> None:
        """Put the cards in the empty row that starts there, in their best order."""
        mix = 0
        for card in cards:
            sort = self.sorts[self.sort_of[card]]
            self.under[card], sort.top = sort.top, card
            mix += sort.unit
        order = self.best(mix)
        while mix:
            last, slot = self.sorts[order % _LINK], length_of(order) - 1
            layout[start + slot], last.top = last.top, self.under[last.top]
            mix -= last.unit
            before = self._orders(mix)
            order = before[last.edge if length_of(before[_NO_EDGE]) == slot else _NO_EDGE]
