"""Which gifts are given together, and to whom. Each game draws one deal from such a list."""

import math
from collections.abc import Collection, Iterable, Mapping, Sequence
from statistics import fmean

from superclub_dsl.kernel import Stream
from superclub_dsl.lab.worth.granting import Deal
from superclub_dsl.lab.worth.regression import Effects

# More would save games, but gifts blunt one another, and an effect must be that of the arm alone.
_TOGETHER = 3
_MOST_ROUNDS = 56
# How much of the margin that blunting may take up.
_BLUNTING = 0.25


def loud_arms(effects: Effects, arms: Iterable[int], margin: float) -> list[int]:
    """Those to grant alone, so that the rest barely blunt one another.

    A chance of winning flattens toward 0 and 1. On a normal curve, a gift beside others loses π times their
    squared effects. Where gifts also raise the number of winners, they move it along the curve as well.
    """
    squares = {arm: max(effects.mean({arm: 1}) ** 2 - effects.error({arm: 1}) ** 2, 0.0) for arm in arms}
    mixed = sorted(squares, key=squares.__getitem__)
    while (others := _group_size(len(mixed)) - 1) and (
        math.sqrt(squares[mixed[-1]])
        * others
        * (math.pi * fmean(squares[arm] for arm in mixed) + 3 * abs(fmean(map(effects.shared, mixed))))
        > _BLUNTING * margin
    ):
        mixed.pop()
    return [arm for arm in squares if arm not in mixed]


def _group_size(arms: int) -> int:
    """Arms that were never apart couldn't be told apart."""
    return max(1, min(_TOGETHER, arms // 2))


def make_deals(
    gifts: Mapping[int, Sequence[int]], alone: Collection[int], seats: int, blanks: bool, seed: int
) -> list[Deal]:
    """`gifts` has the numbers of each arm's gifts. A round has every arm once, or as often as it is in
    `alone`. `blanks` adds games with no gift. Every deal is also turned round the table, so no arm is tied
    to a seat."""
    rounds, stream = min(_MOST_ROUNDS, max(8, 12_000 // (len(gifts) * seats))), Stream(seed, "deals")
    deals: list[Deal] = []
    for turn in range(rounds):
        mixed = stream.shuffled([arm for arm in gifts if arm not in alone])
        groups = [[arm] for arm in alone if arm in gifts]
        size = _group_size(len(mixed))
        groups += [mixed[at : at + size] for at in range(0, len(mixed), size)]
        groups += [[]] * (blanks * (1 + len(groups) // 5))
        for group in groups:
            given = [(gifts[arm][turn % len(gifts[arm])], stream.below(seats)) for arm in group]
            deals += [[(gift, (seat + shift) % seats + 1) for gift, seat in given] for shift in range(seats)]
    return deals
