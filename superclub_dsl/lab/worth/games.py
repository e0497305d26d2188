"""Playing the games of a run, and summing them by what they gave."""

from collections import Counter
from collections.abc import Iterator, Sequence
from operator import add
from typing import Any, NamedTuple

import attrs

from superclub_dsl.base import ONE, GameFailed
from superclub_dsl.bots import TrainedBot
from superclub_dsl.engine import NONE, tallies
from superclub_dsl.lab.worth.granting import GrantingRules, SwapGift, says_how
from superclub_dsl.seating import Games

_CHUNK = 5_000


class Sums(NamedTuple):
    """Of wins and of luck, over some games. They are whole numbers, so they add up alike in any order."""

    games: int
    wins: int
    luck: int
    wins_squared: int
    product: int
    luck_squared: int


class DealSums(NamedTuple):
    # By deal and seat. Seat 0 holds the total over the seats, and each other how far it is above their mean,
    # times the number of seats.
    sums: dict[tuple[tuple[tuple[int, int], ...], int], Sums]
    games: int
    refused: Counter[int]  # by gift
    unadvised: frozenset[int]  # the decisions that were left to chance
    unthought: frozenset[int]  # and those that a bot could not look ahead from

    def plus(self, other: "DealSums") -> "DealSums":
        sums = dict(self.sums)
        for key, more in other.sums.items():
            sums[key] = Sums(*map(add, sums[key], more)) if key in sums else more
        games, refused = self.games + other.games, self.refused + other.refused
        return DealSums(
            sums, games, refused, self.unadvised | other.unadvised, self.unthought | other.unthought
        )


NO_GAMES = DealSums({}, 0, Counter(), frozenset(), frozenset())


class GrantedOutcome(NamedTuple):
    deal: int
    refused: int | None  # a gift
    is_given: bool
    wins: list[int]  # from A on
    luck: list[int]


class GrantedGames:
    """A job. Its game 1 has the seed `last_seed + 1`."""

    def __init__(
        self, rules: GrantingRules, seats: Sequence[str], last_seed: int, bot: TrainedBot | None
    ) -> None:
        self._arguments, self._last_seed = (rules, seats, last_seed, bot), last_seed
        self._deals, self._seats = [tuple(deal) for deal in rules.deals], len(seats)
        self._needs_grant = [
            says and not any(isinstance(rules.gifts[gift], SwapGift) for gift, _ in deal)
            for says in [says_how(rules.program)]
            for deal in rules.deals
        ]
        self._games = Games(rules, seats, bot)

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), self._arguments

    def play(self, numbers: range) -> DealSums:
        results = NO_GAMES
        for first in range(0, len(numbers), _CHUNK):
            results = results.plus(self._play_chunk(numbers[first : first + _CHUNK]))
        return results

    def outcomes(self, numbers: range) -> Iterator[GrantedOutcome]:
        machine, words = self._games.machine, list[int]()
        machine.clear_counts()
        try:
            self._games.play_all(
                range(self._last_seed + numbers.start, self._last_seed + numbers.stop), words
            )
        except GameFailed as failure:
            raise _without_replay(failure) from None
        games = zip(*[iter(words)] * (1 + len(machine.readings)), strict=True)
        for winners, drawn, refusal, has_granted, waiting, *rest in games:
            deal, refused = drawn // ONE - 1, None if refusal == NONE else refusal // ONE
            is_given = refused is None and not waiting and (has_granted or not self._needs_grant[deal])
            wins = [winners >> seat & 1 for seat in range(1, self._seats + 1)]
            luck = [0 if each == NONE else each for each in rest[: self._seats]]
            yield GrantedOutcome(deal, refused, bool(is_given), wins, luck)

    def _play_chunk(self, numbers: range) -> DealSums:
        machine = self._games.machine
        sums: dict[Any, Sums] = {}
        refused: Counter[int] = Counter()
        for game in self.outcomes(numbers):
            if game.refused is not None:
                refused[game.refused] += 1
            elif game.is_given:
                both = zip(_about_mean(game.wins), _about_mean(game.luck), strict=True)
                for seat, (won, lucky) in enumerate(both):
                    key = self._deals[game.deal], seat
                    more = Sums(1, won, lucky, won * won, won * lucky, lucky * lucky)
                    sums[key] = Sums(*map(add, sums[key], more)) if key in sums else more
        counts = list(machine.take_counts())
        unadvised, unthought = (
            frozenset(each.key for each in counts if each.topic == topic)
            for topic in (tallies.GUESS, tallies.UNTHOUGHT)
        )
        return DealSums(sums, len(numbers), refused, unadvised, unthought)


def _about_mean(values: list[int]) -> list[int]:
    total = sum(values)
    return [total, *(len(values) * each - total for each in values)]


def _without_replay(failure: GameFailed) -> GameFailed:
    """`play` grants nothing, so it would show another game."""
    note = "this was in a game with granted cards; the same command shows it again"
    return GameFailed(
        failure.seed, *(attrs.evolve(each, notes=(*each.notes[:-1], note)) for each in failure.diagnostics)
    )
