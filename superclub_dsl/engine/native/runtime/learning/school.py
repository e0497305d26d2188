"""What the host and the learner tell each other, and the memory for one game's picks."""

from typing import cast

from superclub_dsl.base import inline
from superclub_dsl.engine.native.runtime.machine import supplied, write_word
from superclub_dsl.engine.native.runtime.memory import WORD, run_out

PLAYING, SURVEYING, LEARNING = range(3)

TAPE_START = supplied(int, "tape start")
TAPE_END = supplied(int, "tape end")


_SPARE_TAPE = 24 << 20


class School:
    mode: int
    # For learning
    batch: int  # games between two changes to the weights
    rate: float
    entropy: float
    pull: float  # toward the slow copy
    drift: float  # of the slow copy, after a round
    # The tables that one seat, and all the others, play from. Only those that play from their own learn
    odd_seat: int
    odd_table: int
    usual_table: int

    # What came of the games
    picks: int
    decisions: int  # with or without advice
    work: int
    failures: int
    situations: int  # that a survey could tell apart, up to some thousands
    payoffs: int
    payoff_total: float
    payoff_squares: float

    is_playing: bool  # still, if the game trapped
    game_picks: int
    top: int  # of the tape
    kept: int  # what lies below is needed until the game ends
    chances: list[float]  # of the distinct options, at the last pick
    expected_payoff: float  # there


school = supplied(School, "school")


@inline
def has_spare_tape() -> bool:
    """Without it, the rest of a very long game is played but not learnt from."""
    return school.top < TAPE_END - _SPARE_TAPE


@inline
def taped(length: int, capacity: int) -> list[int]:
    """Its items are whatever lay there."""
    made = school.top
    school.top = made + (capacity + 1) * WORD
    if school.top > TAPE_END:
        run_out()
    write_word(made, capacity << 32 | length)
    return cast(list[int], made)
