"""Weighing plans against what the rivals' advice would do: all on the same luck, dropping the worse half
time after time."""

from superclub_dsl.bots.arranging.puzzle import falling_order, positions
from superclub_dsl.bots.senses import BY_ADVICE, Imagination, ImaginedAnswer
from superclub_dsl.bots.thinking.candidates import following, unplanned

_FEWEST_ROUNDS = 4
_SURE = 2.0  # standard errors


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


def is_surely_better(
    imagination: Imagination,
    plan: list[ImaginedAnswer],
    usual: list[ImaginedAnswer],
    effort: int,
    most_rounds: int,
) -> bool:
    """On other luck than it was picked by."""
    rivals, enough = unplanned(BY_ADVICE), imagination.work() + effort
    rounds, total, squares = 0, 0.0, 0.0
    while rounds < most_rounds and (rounds < 2 * _FEWEST_ROUNDS or imagination.work() < enough):
        rounds += 1
        imagination.redraw()
        gain = float(imagination.trial(following(plan), rivals, -rounds).score)
        gain -= imagination.trial(following(usual), rivals, -rounds).score
        total, squares = total + gain, squares + gain * gain
    return total > 0 and total * total > _SURE * _SURE * (squares - total * total / rounds)
