"""Who may sit in a seat."""

from collections.abc import Iterable

from superclub_dsl.base.diagnostics import Diagnostic, RulesError, did_you_mean, listed
from superclub_dsl.bots.registry import BOTS

HUMAN = "human"
USUAL_BOT = "greedy"
ADVISER = "expert"


def seat_problems(seats: Iterable[str], *, people: bool) -> list[Diagnostic]:
    """One for each name that is neither a bot's nor, where `people` may sit, a person's."""
    known, noun = ([HUMAN, *BOTS], "kind of seat") if people else (list(BOTS), "bot")
    help = f"{'a seat is' if people else 'each seat takes'} {listed(known, 'or')}"
    return [
        Diagnostic("seats", f"there is no {noun} called `{name}`", None, did_you_mean(name, known) or help)
        for name in dict.fromkeys(seats)
        if name not in known
    ]


def check_seats(seats: Iterable[str], *, people: bool) -> None:
    if problems := seat_problems(seats, people=people):
        raise RulesError(*problems)
