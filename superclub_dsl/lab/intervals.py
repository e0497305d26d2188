"""Confidence intervals. `risk` is the chance that an interval misses the true figure."""

import math
from statistics import NormalDist

import attrs

from superclub_dsl.base import ONE
from superclub_dsl.lab.tally import Moments

RISK = 0.05

Interval = tuple[float, float]

# From here on, two terms of the series for Student's t are right to five places.
_MANY_DEGREES = 200


def normal_reach(risk: float) -> float:
    return NormalDist().inv_cdf(1 - risk / 2)


def student_reach(degrees: int, risk: float) -> float:
    """The t that Student's distribution exceeds, on either side, with chance `risk`."""
    if degrees >= _MANY_DEGREES:
        z = normal_reach(risk)
        return z + (z**3 + z) / (4 * degrees) + (5 * z**5 + 16 * z**3 + 3 * z) / (96 * degrees**2)
    low, high = 0.0, math.pi / 2
    for _ in range(50):
        angle = (low + high) / 2
        low, high = (angle, high) if _student_within(angle, degrees) < 1 - risk else (low, angle)
    return math.sqrt(degrees) * math.tan(low)


def watched_reach(tries: int, risk: float) -> float:
    """In standard errors, an interval that holds at every moment of a run at once, so wherever it is stopped.
    It is Robbins's normal mixture, tightest at about 500 tries."""
    spread = 1 + max(tries, 1) / 60
    return math.sqrt(spread / (spread - 1) * math.log(spread / risk**2))


def _student_within(angle: float, degrees: int) -> float:
    """The chance that |t| is below √degrees × tan(angle). For whole degrees this is a finite sum."""
    odd, cosine = degrees % 2, math.cos(angle)
    total, term = 0.0, cosine**odd
    for power in range(odd, degrees - 1, 2):
        total += term
        term *= cosine**2 * (power + 1) / (power + 2)
    total *= math.sin(angle)
    return (angle + total) * 2 / math.pi if odd else total


def share_interval(hits: int, tries: int) -> Interval:
    """Wilson's interval, which stays sound near 0% and 100%."""
    if not tries:
        return 0.0, 1.0
    z = normal_reach(RISK)
    centre = (hits + z * z / 2) / (tries + z * z)
    margin = z * math.sqrt(hits * (tries - hits) / tries + z * z / 4) / (tries + z * z)
    return centre - margin if hits else 0.0, centre + margin if hits < tries else 1.0


@attrs.frozen
class Rate:
    """A share, with its 95% interval."""

    rate: float
    low: float
    high: float

    @classmethod
    def of(cls, hits: int, tries: int) -> "Rate":
        return cls(hits / tries, *share_interval(hits, tries))


def paired_share_interval(gained: int, lost: int, pairs: int, risk: float) -> Interval:
    """Bonett and Price's interval for a change of share, from the pairs that went each way."""
    up, down = (gained + 1) / (pairs + 2), (lost + 1) / (pairs + 2)
    margin = normal_reach(risk) * math.sqrt((up + down - (up - down) ** 2) / (pairs + 2))
    return max(up - down - margin, -1.0), min(up - down + margin, 1.0)


def mean_interval(moments: Moments, risk: float = RISK) -> Interval | None:
    """Student's interval. One value says nothing of the spread."""
    size = moments.size
    if size < 2:
        return None
    variance = (size * moments.squares - moments.total**2) / (size * (size - 1) * ONE * ONE)
    margin = student_reach(size - 1, risk) * math.sqrt(variance / size)
    return moments.mean - margin, moments.mean + margin
