"""Drawing a plan for a `secretly` block, so that it can't be guessed.

The rivals are taken to follow their advice as often as they have so far, and otherwise to do whatever
hurts most. Against that the best mix of plans is found, and one is drawn from it.
"""

from superclub_dsl.bots.senses import BY_ADVICE, Imagination
from superclub_dsl.bots.thinking.candidates import Candidates, are_same, following, unplanned

SURE = 100  # the trust in rivals who are certain to follow their advice
_STEPS = 200
_MOST_ROUNDS = 200


def mixed_plan(imagination: Imagination, plans: Candidates, trust: int, effort: int) -> int:
    is_exact = plans.are_answers and plans.tried[0].is_exact
    scores = _exact_scores(imagination, plans) if is_exact else _sampled_scores(imagination, plans, effort)
    drawn = imagination.below(_STEPS)
    for plan, times in enumerate(solution(scores, trust)):
        drawn -= times
        if drawn < 0:
            return plan
    return 0


def solution(scores: list[list[int]], trust: int) -> list[int]:
    """How often to play each row, by fictitious play. Column 0 is the advised one."""
    times, gains, losses = [0] * len(scores), [0] * len(scores), [0] * len(scores[0])
    column = 0
    for _ in range(_STEPS):
        best = 0
        for row, against in enumerate(scores):
            gains[row] += trust * against[0] + (SURE - trust) * against[column]
            best = row if gains[row] > gains[best] else best
        times[best] += 1
        column = 0
        for each, score in enumerate(scores[best]):
            losses[each] += score
            column = each if losses[each] < losses[column] else column
    return times


def _exact_scores(imagination: Imagination, plans: Candidates) -> list[list[int]]:
    columns = len(plans.theirs)
    return [
        [_exact_score(imagination, plans, row, column) for column in range(columns)]
        for row in range(len(plans.mine))
    ]


def _exact_score(imagination: Imagination, plans: Candidates, row: int, column: int) -> int:
    mine, theirs = plans.mine[row], plans.theirs[column]
    for trial in plans.tried:
        if are_same(trial.mine, mine) and are_same(trial.theirs, theirs):
            return trial.score
    return imagination.trial(following(mine), following(theirs), 0).score


def _sampled_scores(imagination: Imagination, plans: Candidates, effort: int) -> list[list[int]]:
    """The advised column gets as many trials as the rest together."""
    columns, enough, rounds = len(plans.theirs), imagination.work() + effort, 0
    totals, weights = [[0] * columns for _ in plans.mine], [0] * columns
    while rounds == 0 or (rounds < _MOST_ROUNDS and imagination.work() < enough):
        rounds += 1
        for turn in range(2 * columns - 2):
            column = 0 if turn % 2 else turn // 2 + 1
            rivals = following(plans.theirs[column]) if column else unplanned(BY_ADVICE)
            weights[column] += 1
            imagination.redraw()
            for row, plan in enumerate(plans.mine):
                luck = rounds * columns + turn // 2
                totals[row][column] += imagination.trial(following(plan), rivals, luck).score
    return [[total // weights[column] for column, total in enumerate(row)] for row in totals]
