"""Figures as a reader wants them."""

import math


def percent(share: float | None) -> str:
    return "-" if share is None else f"{share:.1%}"


def points(difference: float) -> str:
    """A change of share, in percentage points."""
    return f"{100 * difference:+z.1f}"


def decimal(number: float | None, margin: float = 0.0, sign: str = "") -> str:
    """To two places, or as many as it takes to show the margin."""
    if number is None:
        return "-"
    places = min(max(2, -math.floor(math.log10(margin))), 6) if margin > 0 else 2
    return f"{number:{sign}z,.{places}f}"


def margin_between(low: float | None, high: float | None) -> float:
    return 0.0 if low is None or high is None else (high - low) / 2


def win_label(outcome: str) -> str:
    return "nobody wins" if outcome == "none" else f"{outcome} wins"
