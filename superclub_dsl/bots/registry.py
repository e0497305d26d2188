"""Bots by name."""

from superclub_dsl.bots.greedy_bot import GreedyBot
from superclub_dsl.bots.random_bot import RandomBot
from superclub_dsl.kernel.chance import Stream
from superclub_dsl.kernel.layout import seat_name

BOTS: dict[str, type[RandomBot]] = {"greedy": GreedyBot, "random": RandomBot}


def seat_bot(name: str, seat: int, seed: int, unadvised: set[int] | None = None) -> RandomBot:
    """Each seat has a stream of its own, so no bot can use up the game's dice or another bot's."""
    return BOTS[name](Stream(seed, f"seat {seat_name(seat)}"), unadvised)
