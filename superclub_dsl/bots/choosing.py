"""Picking one of some options. Each gives its position, or the number of options to decline."""

from superclub_dsl.bots.senses import Draws, OptionJudge


def any_option(draws: Draws, options: int, optional: bool) -> int:
    return draws.below(options + int(optional))


def best_option(judge: OptionJudge, options: int, optional: bool) -> int:
    """The first among equals. Where it may, it declines what scores no more than 0."""
    best, chosen = 0, -1
    for option in range(options):
        score = judge.score(option)
        if chosen < 0 or score > best:
            best, chosen = score, option
    return options if optional and best <= 0 else chosen


def shuffle(draws: Draws, items: list[int]) -> None:
    for last in reversed(range(1, len(items))):
        other = draws.below(last + 1)
        items[last], items[other] = items[other], items[last]
