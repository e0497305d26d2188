"""Playing the games of a run, and summing them by what they granted."""

from collections import Counter
from collections.abc import Sequence
from operator import add
from typing import Any, NamedTuple

import attrs

from superclub_dsl.base.diagnostics import GameFailed
from superclub_dsl.base.numbers import ONE
from superclub_dsl.engine.native.runtime import tallies
from superclub_dsl.engine.native.runtime.numbers import NONE
from superclub_dsl.lab.batches import game_seed
from superclub_dsl.lab.worth.granting import Deal, for_pricing, install
from superclub_dsl.lab.worth.items import Gift
from superclub_dsl.rulesets.ruleset import Ruleset
from superclub_dsl.seating.bot_games import Games

_CHUNK = 5_000


class Sums(NamedTuple):
    """Of wins and of luck, over some games. They are whole numbers, so they add up alike in any order."""

    games: int
    wins: int
    luck: int
    wins_squared: int
    product: int
    luck_squared: int


class Results(NamedTuple):
    # By deal and seat. Seat 0 holds the total over the seats, and each other how far it is above their mean,
    # times the number of seats.
    sums: dict[tuple[tuple[tuple[int, int], ...], int], Sums]
    games: int
    refused: Counter[int]  # by gift
    unadvised: frozenset[int]  # the decisions that were left to chance
    unthought: frozenset[int]  # and those that a bot could not look ahead from

    def plus(self, other: "Results") -> "Results":
        sums = dict(self.sums)
        for key, more in other.sums.items():
            sums[key] = Sums(*map(add, sums[key], more)) if key in sums else more
        games, refused = self.games + other.games, self.refused + other.refused
        return Results(
            sums, games, refused, self.unadvised | other.unadvised, self.unthought | other.unthought
        )


NO_RESULTS = Results({}, 0, Counter(), frozenset(), frozenset())


class GrantedGames:
    """A job. Its game 1 is the run's game `played + 1`."""

    def __init__(
        self,
        rules: Ruleset,
        gifts: Sequence[Gift],
        deals: Sequence[Deal],
        bots: Sequence[str],
        seed: int,
        played: int,
    ) -> None:
        self._arguments = rules, gifts, deals, bots, seed, played
        self._deals, self._seats = [tuple(deal) for deal in deals], len(bots)
        self._first_seed = game_seed(seed, played)
        priced = for_pricing(rules)
        install(priced, gifts, deals, len(bots))
        self._games = Games(priced, bots)

    def __reduce__(self) -> tuple[Any, ...]:
        return GrantedGames, self._arguments

    def play(self, numbers: range) -> Results:
        results = NO_RESULTS
        for first in range(0, len(numbers), _CHUNK):
            results = results.plus(self._play_chunk(numbers[first : first + _CHUNK]))
        return results

    def _play_chunk(self, numbers: range) -> Results:
        machine, words = self._games.machine, list[int]()
        machine.clear_counts()
        try:
            self._games.play_all(
                range(self._first_seed + numbers.start, self._first_seed + numbers.stop), words
            )
        except GameFailed as failure:
            raise _without_replay(failure) from None
        sums: dict[Any, Sums] = {}
        refused: Counter[int] = Counter()
        for winners, drawn, refusal, *rest in zip(*[iter(words)] * (1 + len(machine.readings)), strict=True):
            if refusal != NONE:
                refused[refusal // ONE] += 1
            elif drawn != NONE:
                wins = _about_mean([winners >> seat & 1 for seat in range(1, self._seats + 1)])
                luck = _about_mean([0 if each == NONE else each for each in rest[: self._seats]])
                for seat, (won, lucky) in enumerate(zip(wins, luck, strict=True)):
                    key = self._deals[drawn // ONE - 1], seat
                    more = Sums(1, won, lucky, won * won, won * lucky, lucky * lucky)
                    sums[key] = Sums(*map(add, sums[key], more)) if key in sums else more
        counts = list(machine.take_counts())
        unadvised, unthought = (
            frozenset(each.key for each in counts if each.topic == topic)
            for topic in (tallies.GUESS, tallies.UNTHOUGHT)
        )
        return Results(sums, len(numbers), refused, unadvised, unthought)


def _about_mean(values: list[int]) -> list[int]:
    total = sum(values)
    return [total, *(len(values) * each - total for each in values)]


def _without_replay(failure: GameFailed) -> GameFailed:
    """`play` grants nothing, so it would show another game."""
    note = "this was in a game with granted cards; the same command shows it again"
    return GameFailed(
        failure.seed, *(attrs.evolve(each, notes=(*each.notes[:-1], note)) for each in failure.diagnostics)
    )
