"""Weighing plans against what the rivals' advice would do: all on the same luck, dropping the worse half
time after time."""

from superclub_dsl.bots.arranging.puzzle import falling_order, positions
from superclub_dsl.bots.senses import BY_ADVICE, Imagination, ImaginedAnswer
from superclub_dsl.bots.thinking.candidates import following, unplanned

_FEWEST_ROUNDS = 4
_MANY_PLANS = 9


def best_plan(
    imagination: Imagination, plans: list[list[ImaginedAnswer]], effort: int, most_rounds: int
) -> int:
    left, totals, rivals = positions(len(plans)), [0] * len(plans), unplanned(BY_ADVICE)
    stages, luck = 0, 0
    while 1 << stages < len(plans):
        stages += 1
    for stage in range(1, stages + 1):
        enough = imagination.work() + effort // stages
        while luck < most_rounds * stage // stages and (
            luck < _FEWEST_ROUNDS + stage or imagination.work() < enough
        ):
            luck += 1
            imagination.redraw()
            for plan in left:
                totals[plan] += imagination.trial(following(plans[plan]), rivals, luck).score
        order = falling_order([totals[plan] for plan in left])
        left = [left[order[rank]] for rank in range((len(left) + 1) // 2)]
    return left[0]


def shortlist(imagination: Imagination, plans: list[list[ImaginedAnswer]]) -> list[int]:
    """Of many plans, the two that look best at a glance. A middling one and the worst go with them, as a
    cost may show at once and its gain only later. If most look alike, a glance tells too little."""
    if len(plans) < _MANY_PLANS:
        return positions(len(plans))
    scores = [imagination.glance(following(plan), unplanned(BY_ADVICE)) for plan in plans]
    order, middle = falling_order(scores), len(plans) // 2
    if scores[order[1]] == scores[order[middle]]:
        return positions(len(plans))
    return [order[0], order[1], order[middle], order[len(plans) - 1]]
