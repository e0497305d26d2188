"""Every arm's effect at once, by least squares over all the games.

A gift can move wins from seat to seat, and it can change how many seats win. Each is a regression of its
own, and the effect on the holder is their sum. Luck is taken out of both.
"""

import math
from collections import defaultdict
from collections.abc import Mapping, Sequence
from operator import mul
from typing import NamedTuple

from superclub_dsl.lab.worth.games import DealSums, Sums

Weights = Mapping[int, float]
"""A sum of effects, by arm."""

# It keeps an arm that no game has granted from making the equations unsolvable.
_RIDGE = 1e-7
# Luck that goes with an arm, by this many standard errors, is not luck.
_SUSPECT = 5.0


class _Equation(NamedTuple):
    terms: dict[int, float]  # the arms, and after them the constants
    held: list[int]  # the arms whose spread this row tells of
    sums: Sums


class _Fit:
    """`share` is how much of an independent observation each game of a row is."""

    def __init__(
        self, rows: list[_Equation], arms: int, size: int, share: float, doubt: float, uses_luck: bool
    ) -> None:
        products = [[_RIDGE * (i == j) for j in range(size)] for i in range(size)]
        with_wins, with_luck = [0.0] * size, [0.0] * size
        for terms, _, sums in rows:
            for i, x in terms.items():
                with_wins[i] += x * sums.wins
                with_luck[i] += x * sums.luck
                for j, y in terms.items():
                    products[i][j] += sums.games * x * y
        self.inverse = _inverted(products)
        wins, luck = ([sum(map(mul, row, each)) for row in self.inverse] for each in (with_wins, with_luck))
        left = [_left_over(row, wins, luck) for row in rows]
        observations = share * sum(row.sums.games for row in rows)
        luck_squares = sum(each[2] for each in left)
        has_luck = uses_luck and luck_squares > 1 and observations > 2 * size + 30
        slope = sum(each[1] for each in left) / luck_squares if has_luck else 0.0
        self.effects = [won - slope * lucky for won, lucky in zip(wins, luck, strict=True)]
        self.games, squares, own_luck = [0] * arms, [0.0] * arms, [0.0] * arms
        for row, (of_wins, of_both, of_luck) in zip(rows, left, strict=True):
            for arm in row.held:
                self.games[arm] += row.sums.games
                squares[arm] += max(of_wins - 2 * slope * of_both + slope * slope * of_luck, 0.0)
                own_luck[arm] += of_luck
        # Each arm has a spread of its own. `doubt` keeps a few games that fell alike from looking certain.
        unspent = max(observations - size - has_luck, 1) / max(observations, 1)
        self.spreads = [
            math.sqrt((squared / unspent + doubt) / (games + 1) / share)
            for squared, games in zip(squares, self.games, strict=True)
        ]
        self.suspects = [
            arm
            for arm, games in enumerate(self.games)
            if has_luck
            and games > 30
            and luck[arm] ** 2
            > _SUSPECT**2
            * self.inverse[arm][arm]
            * max(own_luck[arm] / games / share, luck_squares / observations)
        ]

    def variance(self, weights: Weights) -> float:
        scaled = [(arm, weight * self.spreads[arm]) for arm, weight in weights.items()]
        return max(sum(x * y * self.inverse[i][j] for i, x in scaled for j, y in scaled), 0.0)


def _left_over(row: _Equation, wins: list[float], luck: list[float]) -> tuple[float, float, float]:
    """The squares and the product of what the fit doesn't explain."""
    won, lucky = (sum(x * each[i] for i, x in row.terms.items()) for each in (wins, luck))
    sums = row.sums
    return (
        sums.wins_squared - 2 * won * sums.wins + sums.games * won * won,
        sums.product - won * sums.luck - lucky * sums.wins + sums.games * won * lucky,
        sums.luck_squared - 2 * lucky * sums.luck + sums.games * lucky * lucky,
    )


def _inverted(matrix: list[list[float]]) -> list[list[float]]:
    """In place. The matrix is positive definite, so no pivot need be sought."""
    for at, row in enumerate(matrix):
        pivot, row[at] = row[at], 1.0
        row[:] = [each / pivot for each in row]
        for other in matrix:
            if other is not row and (factor := other[at]):
                other[at] = 0.0
                other[:] = [each - factor * part for each, part in zip(other, row, strict=True)]
    return matrix


class Effects:
    """In fractions of a win. `owners` has the arm that each gift belongs to."""

    def __init__(self, results: DealSums, owners: Sequence[int], seats: int) -> None:
        arms = max(owners) + 1
        shifts, totals = [], []
        for (deal, seat), sums in sorted(results.sums.items()):
            if seat:
                terms = defaultdict(float, {arms + seat - 1: 1.0})
                terms |= {owners[gift]: seats * (holder == seat) - 1.0 for gift, holder in deal}
                shifts.append(
                    _Equation(terms, [owners[gift] for gift, holder in deal if holder == seat], sums)
                )
            else:
                held = [owners[gift] for gift, _ in deal]
                totals.append(_Equation(dict.fromkeys([*held, arms], 1.0), held, sums))
        games, winners = (sum(row.sums[part] for row in totals) for part in (0, 1))
        self.winners_vary = games * sum(row.sums.wins_squared for row in totals) != winners**2 or seats == 1
        self.suspects: list[int] = []  # the arms that luck went with, so that it was left in
        for uses_luck in (True, False):
            self._fits: list[tuple[float, _Fit]] = []
            if seats > 1:
                fit = _Fit(shifts, arms, arms + seats, (seats - 1) / seats, seats**2 / 2, uses_luck)
                self._fits.append(((seats - 1) / seats, fit))
            if self.winners_vary:
                self._fits.append((1 / seats, _Fit(totals, arms, arms + 1, 1, 0.5, uses_luck)))
            if not (suspects := sorted({arm for _, fit in self._fits for arm in fit.suspects})):
                break
            self.suspects = suspects
        self.games = self._fits[0][1].games  # in which each arm was granted

    def mean(self, weights: Weights) -> float:
        return sum(
            part * weight * fit.effects[arm] for part, fit in self._fits for arm, weight in weights.items()
        )

    def shared(self, arm: int) -> float:
        """What it adds to the mean seat's chance, by changing how many win."""
        part, fit = self._fits[-1]
        return part * fit.effects[arm] if self.winners_vary else 0.0

    def error(self, weights: Weights) -> float:
        """The standard error."""
        return math.sqrt(sum(part * part * fit.variance(weights) for part, fit in self._fits))
