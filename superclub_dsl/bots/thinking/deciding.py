"""What the `planner` and the `expert` do at a decision that they think about."""

from superclub_dsl.bots.registry import EXPERT
from superclub_dsl.bots.senses import BY_ADVICE, Imagination, ImaginedAnswer
from superclub_dsl.bots.thinking.candidates import Candidates, unplanned
from superclub_dsl.bots.thinking.looking_ahead import best_plan, is_surely_better
from superclub_dsl.bots.thinking.mixing import mixed_plan

# Work for one decision, and the most rounds of trials.
_PLANNER_EFFORT, _PLANNER_ROUNDS = 60_000, 60
_EXPERT_EFFORT, _EXPERT_ROUNDS = 1_000_000, 400


class Thought:
    plan: list[ImaginedAnswer]  # empty if no imagined game came to the decision
    is_advised: bool  # the advice would have done the same

    def __init__(self, plan: list[ImaginedAnswer], is_advised: bool) -> None:
        self.plan, self.is_advised = plan, is_advised


def think(imagination: Imagination, bot: int, trust: int, is_learnt: bool) -> Thought:
    """Where the decision `is_learnt`, the first plan is the learner's, and must be plainly beaten."""
    first = imagination.trial(unplanned(BY_ADVICE), unplanned(BY_ADVICE), 0)
    if not first.mine:
        return Thought(first.mine, False)
    plans = Candidates(imagination, first, bot == EXPERT)
    if len(plans.mine) == 1:
        chosen = 0
    elif len(plans.theirs) > 1:
        chosen = mixed_plan(imagination, plans, trust, _EXPERT_EFFORT)
    elif bot == EXPERT:
        chosen = best_plan(imagination, plans.mine, _EXPERT_EFFORT, _EXPERT_ROUNDS)
        if is_learnt and chosen:
            plan, usual = plans.mine[chosen], plans.mine[0]
            chosen *= int(is_surely_better(imagination, plan, usual, _EXPERT_EFFORT // 2, _EXPERT_ROUNDS))
    else:
        chosen = best_plan(imagination, plans.mine, _PLANNER_EFFORT, _PLANNER_ROUNDS)
    return Thought(plans.mine[chosen], chosen == 0)
