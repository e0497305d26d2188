"""Every bot, by name."""

RANDOM, GREEDY = range(2)

BOTS = {"greedy": GREEDY, "random": RANDOM}
