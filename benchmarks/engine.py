"""The generated code against hand-written Python, and against OpenSpiel."""

import random
from collections.abc import Callable, Iterator
from functools import partial
from itertools import count
from statistics import mean, median

import yaml

from benchmarks import by_hand
from benchmarks.timing import ROOT, Figure, ratio, times_by_turns
from superclub_dsl.app.play.bot_games import Games
from superclub_dsl.app.rulesets.loading import Selection, load, select
from superclub_dsl.app.scenarios.scenarios import load_table
from superclub_dsl.engine.compiler.machine import Machine
from superclub_dsl.kernel.chance import Stream
from superclub_dsl.kernel.layout import seat_name

MATCHES = 1_000
GAMES = 300


def matches() -> tuple[Callable[[], list[str | None]], Callable[[], list[str | None]]]:
    """The same seeded matches, generated and by hand. Both draw their dice from the same kind of stream."""
    written = yaml.safe_load((ROOT / "benchmarks" / "match.yaml").read_text(encoding="utf-8"))
    table = load_table(written, Selection())
    machine, stream = Machine(table.rules.evaluator(table.state)), Stream(1)
    machine.connect(stream, {})
    home, away = (
        [
            [by_hand.Player(**card) for card in seat[third]] + [None] * (5 - len(seat[third]))
            for third in ("defence", "midfield", "attack")
        ]
        for seat in written["seats"].values()
    )

    def generated() -> list[str | None]:
        stream.reseed(1)
        table.state.refuel()
        winners = [machine.run(table.script.procedure) for _ in range(MATCHES)]
        return [winner and seat_name(winner) for winner in winners]

    def hand_written() -> list[str | None]:
        stream.reseed(1)
        die = partial(stream.pick, range(1, 7))
        return [by_hand.match(home, away, die) for _ in range(MATCHES)]

    return generated, hand_written


def against_hand_written() -> Iterator[Figure]:
    generated, hand_written = matches()
    if generated() != hand_written():
        raise RuntimeError("the two matches give different results")
    ours, theirs = times_by_turns(generated, hand_written, rounds=101)
    slower = ratio(ours, theirs)
    measured = f"{slower:.2f}× ({median(ours) / MATCHES * 1e6:.0f} µs)"
    yield Figure("A Wild cards match", "the same match by hand", measured, "at most 1.5×", slower <= 1.5)
    # No seed is played twice, or the bots' tables would already hold all its answers.
    games, seeds = Games(load("rivals", select()), ["greedy", "greedy"]), count()
    whole, theirs = times_by_turns(lambda: games.play(next(seeds)), hand_written, rounds=GAMES)
    cost = sum(whole) / sum(theirs) * MATCHES
    measured = f"{cost:,.0f} matches ({mean(whole) * 1e3:.0f} ms)"
    yield Figure("A greedy Rivals game", "that hand-written match", measured, "at most 2,000", cost <= 2_000)


def _open_spiel_games(name: str, games: int) -> Callable[[], None]:
    import open_spiel.python.games  # noqa: F401  (registers the Python games)
    import pyspiel

    game, pick = pyspiel.load_game(name), random.Random(1).choice

    def play() -> None:
        for _ in range(games):
            state = game.new_initial_state()
            while not state.is_terminal():
                if state.is_chance_node():
                    state.apply_action(pick(state.chance_outcomes())[0])  # every deal here is uniform
                elif state.is_simultaneous_node():
                    state.apply_actions([pick(state.legal_actions(seat)) for seat in (0, 1)])
                else:
                    state.apply_action(pick(state.legal_actions()))
            state.returns()

    return play


def _our_games(name: str, games: int) -> Callable[[], object]:
    table = Games(load(ROOT / "examples" / f"{name}.rules", select()), ["random", "random"])
    return lambda: [table.play(seed) for seed in range(games)]


def against_open_spiel() -> Iterator[Figure]:
    for title, ours, theirs, games, least in [
        ("Random Kuhn poker", "kuhn_poker", "python_kuhn_poker", 4_000, 2),
        ("Random Kuhn poker", "kuhn_poker", "kuhn_poker", 4_000, None),
        ("Random 13-card Goofspiel", "goofspiel", "goofspiel(num_cards=13)", 400, None),
    ]:
        mine, other = times_by_turns(_our_games(ours, games), _open_spiel_games(theirs, games), rounds=21)
        faster = ratio(other, mine)
        measured = f"{faster:.2f}× its games a second ({games / median(mine):,.0f})"
        against = f"OpenSpiel's `{theirs}`" + ("" if least else " in C++, driven from Python")
        goal = f"at least {least}×" if least else "none"
        yield Figure(title, against, measured, goal, least and faster >= least)
