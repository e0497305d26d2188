"""Which items are granted together, and to whom. Each game draws one deal from such a list."""

from collections.abc import Collection, Mapping, Sequence

from superclub_dsl.app.lab.worth.granting import Deal
from superclub_dsl.kernel.chance import Stream

# More would save games, but gifts blunt one another, and an effect must be that of the item alone.
_TOGETHER = 3
_MOST_ROUNDS = 56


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
        size = max(1, min(_TOGETHER, len(mixed) // 2))  # items that were never apart couldn't be told apart
        groups += [mixed[at : at + size] for at in range(0, len(mixed), size)]
        groups += [[]] * (blanks * (1 + len(groups) // 5))
        for group in groups:
            given = [(gifts[item][turn % len(gifts[item])], stream.below(seats)) for item in group]
            deals += [[(gift, (seat + shift) % seats + 1) for gift, seat in given] for shift in range(seats)]
    return deals
