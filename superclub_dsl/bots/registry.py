"""Every bot, by name."""

RANDOM, GREEDY, PLANNER, EXPERT = range(4)

BOTS = {"greedy": GREEDY, "random": RANDOM, "planner": PLANNER, "expert": EXPERT}


def thinks(bot: str) -> bool:
    """Whether it looks ahead, which only the native engine can do."""
    return BOTS.get(bot, RANDOM) >= PLANNER


def would_think(bot: int, is_advised: bool, is_secret: bool) -> bool:
    return bot >= PLANNER and (not is_advised or (bot == EXPERT and is_secret))
