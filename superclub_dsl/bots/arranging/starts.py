"""Where the search starts: with the rows treated alike, and with each written off, which is often best."""

from superclub_dsl.base.subset import room_for
from superclub_dsl.bots.arranging.estimates import Estimates
from superclub_dsl.bots.arranging.puzzle import falling_order

_WHOLE = 10
_WRITTEN_OFF = 3  # how much such a row counts, in tenths
_MOST_WRITTEN_OFF = 4
_SHARE_BITS = 24


class Ranking:
    """The cards that may stand in a row, best first, each with its share of the row's whole worth."""

    cards: list[int]
    shares: list[int]

    def __init__(self, worths: list[int], units: list[int]) -> None:
        self.cards = [card for card in falling_order(worths) if units[card]]
        scale, shift = max(sum(abs(worth) for worth in worths), 1), 0
        while scale >> shift >> _SHARE_BITS:
            shift += 1
        self.shares = [(worths[card] >> shift << _SHARE_BITS) // (scale >> shift) for card in self.cards]


def starting_groups(estimates: Estimates) -> list[list[list[int]]]:
    """Each start has a list of cards for each row."""
    puzzle = estimates.puzzle
    rankings = [Ranking(worths, estimates.orders[row].units) for row, worths in enumerate(estimates.alone)]
    starts: list[list[list[int]]] = room_for(1 + _MOST_WRITTEN_OFF * _MOST_WRITTEN_OFF)
    starts.append(_deal(estimates, rankings, -1, puzzle.counts))
    for weak in range(min(len(rankings), _MOST_WRITTEN_OFF) if len(rankings) > 1 else 0):
        fewest = _bounds(puzzle.counts, False)[weak]
        ways = [counts for counts in puzzle.counts if counts[weak] == fewest]
        for way in range(min(len(ways), _MOST_WRITTEN_OFF)):
            groups = _deal(estimates, rankings, weak, [ways[way]])
            if not any(_are_alike(groups, other) for other in starts):
                starts.append(groups)
    return starts


def _deal(estimates: Estimates, rankings: list[Ranking], weak: int, ways: list[list[int]]) -> list[list[int]]:
    """Place whichever card is worth most anywhere, and so on while one of the ways has room."""
    groups = [_room(row.size) for row in estimates.puzzle.rows]
    mixes, tried, placed = [0] * len(groups), [0] * len(groups), [0] * (estimates.puzzle.cards + 1)
    most, fewest = _bounds(ways, True), _bounds(ways, False)
    while True:
        row, best = -1, 0
        for at, ranking in enumerate(rankings):
            while tried[at] < len(ranking.cards) and placed[ranking.cards[tried[at]]]:
                tried[at] += 1
            if tried[at] < len(ranking.cards):
                share = ranking.shares[tried[at]] * (_WRITTEN_OFF if at == weak else _WHOLE)
                if row < 0 or share > best:
                    row, best = at, share
        if row < 0:
            return groups
        card, orders = rankings[row].cards[tried[row]], estimates.orders[row]
        tried[row] += 1
        if len(groups[row]) >= most[row]:
            tried[row] = len(rankings[row].cards)
            continue
        length = orders.best(mixes[row] + orders.units[card]).length
        if 0 < length <= most[row]:
            groups[row].append(card)
            mixes[row] += orders.units[card]
            placed[card] = 1
            if length > fewest[row]:
                ways = [counts for counts in ways if counts[row] >= length]
                most, fewest = _bounds(ways, True), _bounds(ways, False)


def _bounds(ways: list[list[int]], highest: bool) -> list[int]:
    bounds = ways[0].copy()
    for counts in ways:
        for row, count in enumerate(counts):
            bounds[row] = max(bounds[row], count) if highest else min(bounds[row], count)
    return bounds


def _room(cards: int) -> list[int]:
    return room_for(cards)


def _are_alike(groups: list[list[int]], others: list[list[int]]) -> bool:
    return all(
        len(cards) == len(others[row]) and all(card in others[row] for card in cards)
        for row, cards in enumerate(groups)
    )
