"""Every answer that a request may get, with its chance."""

from collections import Counter
from collections.abc import Sequence
from itertools import combinations, permutations
from math import comb, factorial, gcd, lcm, prod
from typing import Any

from superclub_dsl.bots import GREEDY, BuiltInBot, Counsel, bot_number
from superclub_dsl.kernel import ArrangeRequest, ChooseRequest

Fork = tuple[list[tuple[Any, int]], int]
"""Answers with their weights, and the sum of those."""

# Nobody has room for the orders of more cards than this, and counting them takes time itself.
_LONGEST_SHUFFLE = 20


class TooMany(Exception):
    """Exact odds would take more states than are allowed."""


def in_lowest_terms(weights: dict[Any, int], total: int) -> Fork:
    common = gcd(*weights.values())
    return [(each, weight // common) for each, weight in weights.items()], total // common


def die_fork(faces: Sequence[Any], room: int) -> Fork:
    if isinstance(faces, range) and len(faces) > room:
        raise TooMany
    return list(Counter(faces).items()), len(faces)


def shuffle_fork(cards: list[int], room: int) -> Fork:
    orders = _orders(cards, room)
    return [(list(order), 1) for order in permutations(cards)], orders


def _orders(cards: list[Any], room: int) -> int:
    if len(cards) > _LONGEST_SHUFFLE or factorial(len(cards)) > room:
        raise TooMany
    return factorial(len(cards))


def bot_fork(
    bot: str, request: ChooseRequest | ArrangeRequest, room: int, unadvised: set[int], counsel: Counsel
) -> Fork:
    """Asks the bot itself, once for each way that its random draws can fall."""
    draws = _EveryDraw(room)
    player = BuiltInBot(bot, draws, unadvised, counsel)
    if isinstance(request, ChooseRequest) and request.taking and not player.follows_advice(request):
        if bot_number(bot) == GREEDY and request.has_two_answers:
            unadvised.add(request.decision)
        return _taking_fork(request, request.taking, room)
    ask = player.decide
    found = [(ask(request), prod(draws.sizes))]
    while draws.advance():
        found.append((ask(request), prod(draws.sizes)))
    total = lcm(*(ways for _, ways in found))
    return [(answer, total // ways) for answer, ways in found], total


def _taking_fork(request: ChooseRequest, counts: range, room: int) -> Fork:
    """The bot has very many ways to draw each set, so the sets are counted instead."""
    ways = {count: comb(len(request.options), count) for count in counts}
    if sum(ways.values()) > room:
        raise TooMany
    each_count = lcm(*ways.values())
    found = [
        (request.in_order(list(taken)), each_count // ways[count])
        for count in counts
        for taken in combinations(request.options, count)
    ]
    return found, each_count * len(counts)


class _EveryDraw:
    """Stands in for a bot's stream, and counts through its draws like a milometer."""

    def __init__(self, room: int) -> None:
        self.room = room
        self.sizes: list[int] = []
        self._picks: list[int] = []
        self._made = 0

    def below(self, count: int) -> int:
        if self._made == len(self._picks):
            self._picks.append(0)
            self.sizes.append(count)
            if prod(self.sizes) > self.room:
                raise TooMany
        self._made += 1
        return self._picks[self._made - 1]

    def advance(self) -> bool:
        """Go on to the next way, if there is one."""
        self._made = 0
        while self._picks and self._picks[-1] + 1 == self.sizes[-1]:
            self._picks.pop()
            self.sizes.pop()
        if self._picks:
            self._picks[-1] += 1
        return bool(self._picks)
