"""Which gifts are given together, and to whom. Each game draws one deal from such a list."""

import math
from collections.abc import Callable, Collection, Mapping, Sequence

from superclub_dsl.kernel import Stream
from superclub_dsl.lab.worth.granting import Deal
from superclub_dsl.lab.worth.regression import Effects

# More would save games, but gifts blunt one another, and an effect must be that of the arm alone.
_TOGETHER = 3
_MOST_ROUNDS = 56
# How much of the margin that blunting may take up in any one game.
_BLUNTING = 0.25

Mixing = Callable[[list[int]], bool]
"""Whether some arms may be given in one game."""


def mild_together(effects: Effects, arms: Collection[int], margin: float) -> Mixing:
    """A chance of winning flattens toward 0 and 1. On a normal curve, a gift beside others loses π times
    their squared effects. Where gifts also raise the number of winners, they move it along the curve too."""
    found = {arm: (effects.mean({arm: 1}) ** 2, effects.error({arm: 1}) ** 2) for arm in arms}
    # Luck makes an effect look larger than it is, and can hide a small one.
    sizes = {arm: math.sqrt(max(square - luck, luck / 4)) for arm, (square, luck) in found.items()}
    blunts = {arm: math.pi * size**2 + 3 * abs(effects.shared(arm)) for arm, size in sizes.items()}

    def may_mix(group: list[int]) -> bool:
        total = sum(blunts[arm] for arm in group)
        return all(sizes[arm] * (total - blunts[arm]) <= _BLUNTING * margin for arm in group)

    return may_mix


def make_deals(
    gifts: Mapping[int, Sequence[int]],
    alone: Sequence[int],
    may_mix: Mixing,
    seats: int,
    blanks: bool,
    seed: int,
    minor: Collection[int | None] = (),
) -> list[Deal]:
    """`gifts` has the numbers of each arm's gifts. A round has every arm once, or as often as it is in
    `alone`; a `minor` one is in half the rounds. `blanks` adds games with no gift. Every deal is also turned
    round the table, so no arm is tied to a seat."""
    rounds, stream = min(_MOST_ROUNDS, max(8, 12_000 // (len(gifts) * seats))), Stream(seed, "deals")
    mixed, deals = [arm for arm in gifts if arm not in alone], list[Deal]()
    # Arms that were never apart couldn't be told apart.
    size = min(_TOGETHER, sum(may_mix([arm, arm]) for arm in mixed) // 2)
    for turn in range(rounds):
        groups: list[list[int]] = []
        for arm in stream.shuffled([each for each in mixed if 2 * turn < rounds or each not in minor]):
            if joined := next((each for each in groups if len(each) < size and may_mix([*each, arm])), None):
                joined.append(arm)
            else:
                groups.append([arm])
        groups += [[arm] for arm in alone if arm in gifts]
        groups += [[]] * (blanks * (1 + len(groups) // 5))
        for group in groups:
            given = [(gifts[arm][turn % len(gifts[arm])], stream.below(seats)) for arm in group]
            deals += [[(gift, (seat + shift) % seats + 1) for gift, seat in given] for shift in range(seats)]
    return deals
