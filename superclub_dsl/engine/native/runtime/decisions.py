"""What `chooses` and `arranges` share: pausing, the host's own answers, and the budget for advice."""

from superclub_dsl.base.subset import inline
from superclub_dsl.bots.registry import GREEDY
from superclub_dsl.engine.native.runtime.machine import RuleBroken, supplied
from superclub_dsl.engine.native.runtime.memory import extend, with_room
from superclub_dsl.engine.native.runtime.orders import orders
from superclub_dsl.engine.native.runtime.position import ITEM_LIMIT, PAUSED, game


class Decision:
    number: int
    optional: bool
    advised: bool
    card_depth: int  # how deep in lists an option's cards lie; -1 if it has none
    part_depths: list[int]  # the same for each part, if an option has several
    # For `arranges`
    has_condition: bool
    edge_fields: list[int]  # offsets in a card, as in `engine.advice_analysis`
    face_fields: list[int]
    names_cards: bool
    far_reaching: list[int]  # traits


decisions = supplied(list[Decision], "decisions")


@inline
def pauses(decision: Decision, seat: int, options: list[int], frame_top: int) -> bool:
    """Whether the game stops here. It comes here again when it is resumed."""
    if game.resuming:
        game.resuming = False
    else:
        game.decisions += 1
        if game.decisions == orders.pause_at:
            orders.decision, orders.seat, orders.options = decision.number, seat, options
            game.unwinding, game.frame_top = PAUSED, frame_top
            return True
    return False


@inline
def hosts_answer() -> list[int] | None:
    answer = orders.answer
    if answer is not None:
        orders.answer = None
    return answer


@inline
def follows_advice(decision: Decision, seat: int) -> bool:
    return decision.advised and orders.bots[seat] == GREEDY


def keep_answer(answer: list[int]) -> None:
    if game.answers is not None:
        game.answers = with_room(game.answers, len(answer) + 1)
        game.answers.append(len(answer))
        extend(game.answers, answer)


@inline
def begin_judging() -> int:
    """Judging has a budget of its own. Gives the game's, for `end_judging`."""
    budget, game.items_left = game.items_left, ITEM_LIMIT
    return budget


@inline
def end_judging(budget: int) -> None:
    game.advice_left -= ITEM_LIMIT - game.items_left
    game.items_left = budget
    if game.advice_left < 0:
        raise RuleBroken
