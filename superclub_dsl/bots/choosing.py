"""Picking among options, by their positions. The number of options stands for declining."""

from superclub_dsl.base import room_for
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


def any_several(draws: Draws, options: int, fewest: int, most: int) -> list[int]:
    """Each count is as likely as any other, and then each set of that size."""
    wanted = fewest + draws.below(most - fewest + 1)
    taken: list[int] = room_for(wanted)
    for option in range(options):
        if len(taken) < wanted and draws.below(options - option) < wanted - len(taken):
            taken.append(option)
    return taken


def best_several(judge: OptionJudge, options: int, fewest: int, most: int) -> list[int]:
    """The best `fewest`, and more while they score above 0."""
    scores, is_taken = [judge.score(option) for option in range(options)], [0] * options
    for count in range(most):
        best = -1
        for option, score in enumerate(scores):
            if not is_taken[option] and (best < 0 or score > scores[best]):
                best = option
        if count >= fewest and scores[best] <= 0:
            break
        is_taken[best] = 1
    return [option for option in range(options) if is_taken[option]]


def shuffle(draws: Draws, items: list[int]) -> None:
    for last in reversed(range(1, len(items))):
        other = draws.below(last + 1)
        items[last], items[other] = items[other], items[last]
