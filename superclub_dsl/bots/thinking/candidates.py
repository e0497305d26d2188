"""The plans that are worth weighing, for the thinking seat and for its rivals."""

from superclub_dsl.base import room_for
from superclub_dsl.bots.arranging.puzzle import are_equal
from superclub_dsl.bots.senses import (
    ANSWERING,
    AT_RANDOM,
    BY_ADVICE,
    Conduct,
    Imagination,
    ImaginedAnswer,
    Playout,
)

MOST_PLANS = 32
_MOST_RIVAL_PLANS = 8
_DRAWN_PLANS = 12
_ROUNDS_OF_ANSWERS = 3


def following(plan: list[ImaginedAnswer]) -> Conduct:
    return Conduct(plan, BY_ADVICE)


def unplanned(manner: int) -> Conduct:
    return Conduct(room_for(0), manner)


class Candidates:
    """The first plan of each side is what the advice would do."""

    mine: list[list[ImaginedAnswer]]
    theirs: list[list[ImaginedAnswer]]
    tried: list[Playout]  # pairs of them whose score is known already
    are_answers: bool  # to one another, in one deal of the unseen cards

    def __init__(self, imagination: Imagination, first: Playout, weighs_rivals: bool) -> None:
        self.mine, self.theirs = room_for(MOST_PLANS), room_for(MOST_PLANS)
        self.tried = room_for(1 + 2 * _ROUNDS_OF_ANSWERS)
        self._note(first)
        self.are_answers = first.mine[0].is_advised and not first.mine[0].ways and len(first.theirs) > 0
        if self.are_answers:
            self._answer_one_another(imagination)
            return
        _vary(imagination, self.mine, MOST_PLANS, True)
        if weighs_rivals and first.theirs:
            _vary(imagination, self.theirs, _MOST_RIVAL_PLANS, False)

    def _note(self, trial: Playout) -> bool:
        """Whether it holds a new plan."""
        self.tried.append(trial)
        return _add(self.mine, trial.mine) | _add(self.theirs, trial.theirs)

    def _answer_one_another(self, imagination: Imagination) -> None:
        theirs = self.theirs[0]
        for _ in range(_ROUNDS_OF_ANSWERS):
            mine = imagination.trial(unplanned(ANSWERING), following(theirs), 0)
            self._note(mine)
            reply = imagination.trial(following(mine.mine), unplanned(ANSWERING), 0)
            if not self._note(reply):
                return
            theirs = reply.theirs


def _vary(imagination: Imagination, plans: list[list[ImaginedAnswer]], most: int, are_mine: bool) -> None:
    """Each way to make the first move, or where those can't be listed, some plans at random."""
    move = plans[0][0]
    if move.ways and (are_mine or len(plans[0]) == 1):
        plans[0] = [move]
        for way in range(move.ways):
            if imagination.below(move.ways - way) < most - len(plans):
                _add(plans, [ImaginedAnswer(move.seat, move.decision, move.offer, [way])])
        return
    wild, tame = unplanned(AT_RANDOM), unplanned(BY_ADVICE)
    for luck in range(1, min(most, _DRAWN_PLANS)):
        trial = imagination.trial(wild if are_mine else tame, tame if are_mine else wild, luck)
        _add(plans, trial.mine if are_mine else trial.theirs)


def _add(plans: list[list[ImaginedAnswer]], plan: list[ImaginedAnswer]) -> bool:
    is_new = not any(are_same(plan, other) for other in plans) and (len(plan) > 0 or not plans)
    if is_new:
        plans.append(plan)
    return is_new


def are_same(plan: list[ImaginedAnswer], other: list[ImaginedAnswer]) -> bool:
    return len(plan) == len(other) and all(_is_same(move, other[at]) for at, move in enumerate(plan))


def _is_same(move: ImaginedAnswer, other: ImaginedAnswer) -> bool:
    return len(move.answer) == len(other.answer) and are_equal(move.answer, other.answer)
