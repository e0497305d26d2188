"""What is being imagined, and the memory for it. None of this belongs to a position."""

from superclub_dsl.base import inline, wrapped
from superclub_dsl.bots import Conduct, Playout
from superclub_dsl.engine.native.runtime.forks import Fork
from superclub_dsl.engine.native.runtime.machine import quotient, supplied
from superclub_dsl.engine.native.runtime.memory import heap, run_out

REAL, REPLAYING, REHEARSING, PLAYING_ON = range(4)

# How far a trial plays on
TO_THE_END, TO_NEXT_STAGE, TO_OWN_DECISION = range(3)
HORIZON = supplied(int, "horizon")

HAS_SECRETS = supplied(int, "has secrets")  # one seat may know what another doesn't
THINKS = supplied(int, "thinks")
NOTES_START = supplied(int, "notes start")
NOTES_END = supplied(int, "notes end")
_MARGIN = 4 << 20  # more than a bot takes between two trials


class Mind:
    mode: int
    seat: int
    real: Fork | None  # the game, while it is put aside
    has_strayed: bool  # a replay has parted from the record
    is_repeating: bool  # the decision in hand is one of the record's
    work: int
    notes_top: int
    game_top: int  # of the heap, while notes are being taken
    game_floor: int
    # The trial in hand
    stage: int  # the `game_stage` at which it began
    mine: Conduct
    theirs: Conduct
    trial: Playout
    is_open: bool  # seats in a `secretly` block see what those before them did


mind = supplied(Mind, "mind")


@inline
def is_imagining() -> bool:
    return THINKS != 0 and mind.mode != REAL


def take_notes() -> None:
    """New lists and records now outlast the position."""
    if mind.notes_top > NOTES_END - _MARGIN:
        run_out()
    mind.game_top, mind.game_floor = heap.top, heap.floor
    heap.top, heap.floor = mind.notes_top, NOTES_START


def close_notes() -> None:
    mind.notes_top = heap.top
    heap.top, heap.floor = mind.game_top, mind.game_floor


@inline
def mixed(total: int, more: int) -> int:
    total = wrapped((total ^ more) * 0x2545F4914F6CDD1D + 0x1234567)
    return total ^ (total >> 32 & 0xFFFFFFFF)


class Luck:
    """Far quicker than the game's own streams, and nothing to do with them."""

    state: int

    def below(self, count: int) -> int:
        self.state += 1
        drawn = mixed(mixed(self.state, 1), 2) & (1 << 62) - 1
        return drawn - quotient(drawn, count) * count
