import math

import pytest

from superclub_dsl.base.numbers import ONE
from superclub_dsl.lab.intervals import (
    mean_interval,
    paired_share_interval,
    share_interval,
    student_reach,
)
from superclub_dsl.lab.tally import Moments


@pytest.mark.parametrize(
    ("degrees", "risk", "tabled"),
    [
        (1, 0.05, 12.706),
        (2, 0.05, 4.303),
        (5, 0.01, 4.032),
        (30, 0.05, 2.042),
        (120, 0.001, 3.373),
        (200, 0.05, 1.972),
        (10**9, 0.05, 1.960),
    ],
)
def test_students_t_matches_the_tables(degrees, risk, tabled):
    assert student_reach(degrees, risk) == pytest.approx(tabled, abs=6e-4)


def test_a_share_of_nothing_or_everything_still_has_a_width():
    assert share_interval(0, 10) == pytest.approx((0, 0.2775), abs=1e-4)
    assert share_interval(10, 10) == pytest.approx((0.7225, 1), abs=1e-4)
    assert share_interval(50, 100) == pytest.approx((0.4038, 0.5962), abs=1e-4)


@pytest.mark.parametrize(("up", "down"), [(0.25, 0.25), (0.3, 0.1), (0.02, 0.0)])
def test_paired_intervals_cover_the_truth_as_often_as_they_claim(up, down):
    pairs, covered = 60, 0.0
    for gained in range(pairs + 1):
        for lost in range(pairs + 1 - gained):
            low, high = paired_share_interval(gained, lost, pairs, 0.05)
            ways = math.comb(pairs, gained) * math.comb(pairs - gained, lost)
            chance = ways * up**gained * down**lost * (1 - up - down) ** (pairs - gained - lost)
            covered += chance * (low <= up - down <= high)
    assert covered > 0.94


def test_a_mean_loses_nothing_to_large_numbers():
    small = mean_interval(Moments.of({ONE: 1, 2 * ONE: 1, 3 * ONE: 1}))
    large = mean_interval(Moments.of({(10**11 + n) * ONE: 1 for n in (1, 2, 3)}))
    assert small == pytest.approx((2 - 2.484, 2 + 2.484), abs=1e-3)
    assert large[1] - large[0] == pytest.approx(small[1] - small[0], abs=1e-3)
    assert mean_interval(Moments.of({ONE: 1})) is None
