"""Every bot, by name."""

RANDOM, GREEDY, GUIDED, LEARNER, PLANNER, EXPERT = range(6)

BOTS = {
    "greedy": GREEDY,
    "random": RANDOM,
    "guided": GUIDED,
    "learner": LEARNER,
    "planner": PLANNER,
    "expert": EXPERT,
}
TRAINED = (GUIDED, LEARNER, EXPERT)


def bot_number(name: str) -> int:
    """A trained bot's name may end in the games that it is to train for, as in `learner:5000`."""
    return BOTS[name.partition(":")[0]]


def thinks(name: str) -> bool:
    """Whether it learns or looks ahead, which only the native engine can do."""
    return BOTS.get(name.partition(":")[0], RANDOM) >= GUIDED


def would_look_ahead(bot: int, is_advised: bool, is_secret: bool) -> bool:
    return bot >= PLANNER and (not is_advised or (bot == EXPERT and is_secret))


def would_think(bot: int, is_advised: bool, is_secret: bool) -> bool:
    """Whether this decision must be put to the native engine."""
    return (
        bot == LEARNER or (bot == GUIDED and not is_advised) or would_look_ahead(bot, is_advised, is_secret)
    )
