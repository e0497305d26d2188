"""Exact odds against plain brute force, which plays every sequence of answers and merges nothing."""

import tempfile
from collections import Counter
from fractions import Fraction
from itertools import combinations, permutations
from math import lcm
from pathlib import Path
from unittest import mock

from hypothesis import given, settings

from superclub_dsl.base.diagnostics import RulesError
from superclub_dsl.base.faults import Fault
from superclub_dsl.bots.players import seat_bot
from superclub_dsl.engine.odds import futures
from superclub_dsl.engine.odds.experiment import readings
from superclub_dsl.engine.stepper.errors import PlayError
from superclub_dsl.engine.stepper.stepper import Stepper
from superclub_dsl.kernel.requests import ChooseRequest, Roll, Shuffle
from superclub_dsl.program.showing import as_code
from superclub_dsl.scenarios.odds import odds_of
from tests.games.tables import scenario
from tests.generated import games, scaled
from tests.support import write

MOST_FORKS = 200


class TooBig(Exception):
    pass


def equally_likely(request, bots):
    if isinstance(request, Roll):
        return list(request.faces)
    if isinstance(request, Shuffle):
        if len(request.cards) > 5:
            raise TooBig
        return [list(order) for order in permutations(request.cards)]
    greedy = seat_bot("greedy", request.seat, 0) if bots[request.seat - 1] == "greedy" else None
    if isinstance(request, ChooseRequest):
        if greedy and request.scores:
            return [greedy.decide(request)]
        if request.taking:
            sets = [list(combinations(request.options, count)) for count in request.taking]
            each_count = lcm(*map(len, sets))
            return [request.in_order(taken) for each in sets for taken in each * (each_count // len(each))]
        return [*request.options, *[None] * request.optional]
    if greedy and request.advised:
        return [greedy.decide(request)]
    return [request.filled(shape, order) for shape in request.shapes for order in permutations(request.cards)]


def brute_force(table, bots, most_forks=MOST_FORKS):
    state, stepper = table.state, Stepper(table.rules.evaluator(table.state))
    columns = [Counter() for _ in range(1 + len(table.script.show))]
    forks = iter(range(most_forks))

    def play(chance):
        if next(forks, None) is None:
            raise TooBig
        request = stepper.run()
        if request is None:
            found = readings(table.script, stepper.evaluator, stepper.result, stepper.last_scope)
            for column, typed in zip(columns, found, strict=True):
                column[as_code(table.rules.program, state, *typed)] += chance
            return
        answers = equally_likely(request, bots)
        snapshot, frames = state.snapshot(), stepper.frames
        for answer in answers:
            state.restore(snapshot)
            stepper.frames = [frame.copy() for frame in frames]
            stepper.answer(request, answer)
            play(chance / len(answers))

    start = state.snapshot()
    stepper.start(table.script.procedure, table.cards)
    try:
        play(Fraction(1))
    except (PlayError, Fault):
        return "a mistake"
    finally:
        state.restore(start)
    return columns


def check_game(game):
    with tempfile.TemporaryDirectory() as folder:
        base, *others = (str(write(Path(folder, f"{name}.rules"), text)) for name, text in game.files.items())
        description = {"game": base, "with": others, "run": "let last = main()", "show": [*game.show, "last"]}
        table = scenario(description, len(game.bots), variants=game.variants)
    try:
        expected = brute_force(table, game.bots)
    except TooBig:
        return "too big"
    found, depth_first = both_ways(table, game.bots, 25 * MOST_FORKS)
    if "too big" in (found, depth_first):
        return "too big"
    assert found == depth_first == expected
    return found if found == "a mistake" else "uncertain" if max(map(len, found)) > 1 else "certain"


def both_ways(table, bots, max_states=100_000):
    """As `odds` would go, and then depth first wherever that is allowed."""

    def everywhere(procedures):
        return {each for each in procedures if not futures.may_be_endless(each)}, set(procedures)

    usual = exact_columns(table, bots, max_states)
    with mock.patch.object(futures, "_survey", everywhere):
        return [usual, exact_columns(table, bots, max_states)]


def exact_columns(table, bots, max_states):
    try:
        odds = odds_of(table, bots, max_states=max_states, samples=20)
    except RulesError:
        return "a mistake"
    chances = [{key: Fraction(weight, odds.total) for key, weight in each.items()} for each in odds.weights]
    return chances if odds.exact else "too big"


def test_exact_odds_equal_brute_force():
    verdicts = Counter()

    @settings(max_examples=scaled(25))
    @given(games(chance=0.08))
    def agree(game):
        verdicts[check_game(game)] += 1

    agree()
    assert verdicts["uncertain"] >= 2
    assert verdicts["a mistake"] >= 1
