"""Which items are granted together, and to whom. Each game draws one deal from such a list."""

import math
from collections.abc import Collection, Iterable, Mapping, Sequence
from statistics import fmean

from superclub_dsl.kernel.chance import Stream
from superclub_dsl.lab.worth.granting import Deal
from superclub_dsl.lab.worth.regression import Effects

# More would save games, but gifts blunt one another, and an effect must be that of the item alone.
_TOGETHER = 3
_MOST_ROUNDS = 56
# How much of the margin that blunting may take up.
_BLUNTING = 0.25


def loud_items(effects: Effects, items: Iterable[int], margin: float) -> list[int]:
    """Those to grant alone, so that the rest barely blunt one another.

    A chance of winning flattens toward 0 and 1. On a normal curve, a gift beside others loses π times their
    squared effects. Where gifts also raise the number of winners, they move it along the curve as well.
    """
    squares = {item: max(effects.mean({item: 1}) ** 2 - effects.error({item: 1}) ** 2, 0.0) for item in items}
    mixed = sorted(squares, key=squares.__getitem__)
    while (others := _group_size(len(mixed)) - 1) and (
        math.sqrt(squares[mixed[-1]])
        * others
        * (math.pi * fmean(squares[item] for item in mixed) + 3 * abs(fmean(map(effects.shared, mixed))))
        > _BLUNTING * margin
    ):
        mixed.pop()
    return [item for item in squares if item not in mixed]


def _group_size(items: int) -> int:
    """Items that were never apart couldn't be told apart."""
    return max(1, min(_TOGETHER, items // 2))


def single_deals(gifts: Mapping[int, Sequence[int]], seats: int) -> list[Deal]:
    """Each item by itself. `gifts` has the numbers of each item's gifts."""
    return _deals(gifts, gifts, seats, 8, True, Stream(0, "deals"))


def mixed_deals(
    gifts: Mapping[int, Sequence[int]], alone: Collection[int], seats: int, blanks: bool, seed: int
) -> list[Deal]:
    rounds = min(_MOST_ROUNDS, max(8, 12_000 // (len(gifts) * seats)))
    return _deals(gifts, alone, seats, rounds, blanks, Stream(seed, "deals"))


def _deals(
    gifts: Mapping[int, Sequence[int]],
    alone: Collection[int],
    seats: int,
    rounds: int,
    blanks: bool,
    stream: Stream,
) -> list[Deal]:
    """A round has every item once. `blanks` adds games with no gift. Every deal is also turned round the
    table, so no item is tied to a seat."""
    deals: list[Deal] = []
    for turn in range(rounds):
        mixed = stream.shuffled([item for item in gifts if item not in alone])
        groups = [[item] for item in gifts if item in alone]
        size = _group_size(len(mixed))
        groups += [mixed[at : at + size] for at in range(0, len(mixed), size)]
        groups += [[]] * (blanks * (1 + len(groups) // 5))
        for group in groups:
            given = [(gifts[item][turn % len(gifts[item])], stream.below(seats)) for item in group]
            deals += [[(gift, (seat + shift) % seats + 1) for gift, seat in given] for shift in range(seats)]
    return deals
