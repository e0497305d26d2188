"""What the host and the module tell each other. The exports take no arguments; they read this."""

from superclub_dsl.engine.native.runtime.machine import supplied


class Orders:
    bots: list[int]  # by seat, from 1
    dice: list[int]  # the faces that come first in every game
    arguments: list[int]  # of the procedure that is played

    # A seed is these digits, and then a number of at least so many more.
    seed_start: list[int]
    seed_end: int
    seed_end_digits: int
    seed_step: int

    games: int
    games_done: int
    is_halfway: bool  # through a game in which bots have thought for long
    steps: int  # in all of them, imagined ones too
    first_steps: int  # the budgets that each starts with
    first_work: int
    most_thought: int
    outcomes: list[int] | None  # each game's winners, as bits, and then its readings, if the host wants them
    keeps_answers: bool
    tallies: bool
    tallied_seats: int  # as bits. If there are any, a game that ends in `resume` is tallied, with their cards

    pause_at: int  # the decision, from 1, before which to stop
    answer: list[int] | None  # to the decision at which it stopped; with none, the seat's bot decides
    asked_answer: list[int] | None  # if set, the next answer is put there, and the game stops short of it
    followed_advice: bool  # that answer did

    # The decision at which it stopped, or on which the host wants advice
    decision: int
    seat: int
    options: list[int]
    zones: list[int]
    counts: list[list[int]] | None

    attempt_failed: bool


orders = supplied(Orders, "orders")
