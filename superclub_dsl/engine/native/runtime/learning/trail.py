"""The picks of one game of practice, and how the rules' `prospects` went on from each.

One small choice in a long game hardly shows in who wins. So a bot that follows advice anyway also heeds this.
"""

from superclub_dsl.base import ONE, inline
from superclub_dsl.bots import GUIDED
from superclub_dsl.engine.native.runtime import generated
from superclub_dsl.engine.native.runtime.learning.network import Layers, ViewPart
from superclub_dsl.engine.native.runtime.learning.school import LEARNING, school
from superclub_dsl.engine.native.runtime.machine import supplied
from superclub_dsl.engine.native.runtime.mind import HORIZON, TO_NEXT_STAGE, TO_THE_END
from superclub_dsl.engine.native.runtime.numbers import present
from superclub_dsl.engine.native.runtime.orders import orders
from superclub_dsl.engine.native.runtime.position import ITEM_LIMIT, SEATS, game
from superclub_dsl.engine.native.runtime.thought.sight import current_stage

_FADING = 0.35  # of a pick's credit, with each stage
_FADED = 0.1


class KeptPick:
    earlier: "KeptPick | None"
    seat: int
    view: list[ViewPart]
    piece: list[int]
    options: list[list[int]]
    layers: Layers
    expected: float
    chances: list[float]
    restraints: list[float]  # what the entropy and the slow copy have against each option
    chosen: int
    prospects: float  # when they were last read
    credit: float  # its share in their next change
    gain: float


class Trail:
    last: KeptPick | None
    stage: int


trail = supplied(Trail, "trail")


@inline
def heeds_prospects() -> bool:
    return HORIZON != TO_THE_END and school.mode == LEARNING and orders.bots[1] == GUIDED


def keep_pick(pick: KeptPick) -> None:
    pick.earlier, pick.credit, pick.gain, trail.last = trail.last, 1.0, 0.0, pick
    pick.prospects = _prospects(pick.seat) if heeds_prospects() else 0.0


@inline
def before_deciding(seat: int) -> None:
    if heeds_prospects() and HORIZON != TO_NEXT_STAGE:
        _credit(seat)
    elif heeds_prospects() and current_stage() != trail.stage:
        trail.stage = current_stage()
        credit_all()


def credit_all() -> None:
    for seat in range(1, SEATS + 1):
        _credit(seat)


def _credit(seat: int) -> None:
    pick, now, is_read = trail.last, 0.0, False
    while pick is not None and (pick.seat != seat or pick.credit > _FADED):
        if pick.seat == seat:
            now, is_read = now if is_read else _prospects(seat), True
            pick.gain += pick.credit * (now - pick.prospects)
            pick.prospects, pick.credit = now, pick.credit * _FADING
        pick = pick.earlier


def _prospects(seat: int) -> float:
    budget, game.items_left = game.items_left, ITEM_LIMIT
    found = present(generated.prospects(seat))
    game.items_left = budget
    return found / ONE
