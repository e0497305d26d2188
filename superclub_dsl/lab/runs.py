"""A run: many seeded games under one or more sets of rules, wherever they are played."""

from collections.abc import Callable, Sequence
from numbers import Real
from typing import Any, NamedTuple, TypedDict

from superclub_dsl.base.diagnostics import Diagnostic, GameFailed, RulesError, in_order
from superclub_dsl.base.watch import Watch
from superclub_dsl.executors import execute, executor_for
from superclub_dsl.executors.batch_queue import BatchQueue, Totals
from superclub_dsl.lab.batches import MOST_GAMES, Batches, Tallies
from superclub_dsl.rulesets.leaving import Selection, load
from superclub_dsl.rulesets.ruleset import Ruleset
from superclub_dsl.seating.cautions import decimal_commas, poor_choices, with_diagnostics
from superclub_dsl.seating.names import USUAL_BOT, seat_problems


class Setup(TypedDict, total=False):
    """How to play a run, as JSON."""

    seats: Sequence[str] | None  # by default greedy bots, in the game's usual number
    seed: int
    jobs: int | None  # by default one; none is every usable core
    scheduler: str | None


class Run(NamedTuple):
    bots: list[str]
    seed: int
    games_asked: int
    tallies: Tallies

    @property
    def games(self) -> int:
        return self.tallies[0].games


def load_for_run(game: str, selection: Selection) -> Ruleset:
    rules = load(game, selection)
    rules.accept(decimal_commas(rules, selection))
    return rules


def play_run(
    rulesets: Sequence[Ruleset],
    games: int,
    setup: Setup,
    describe: Callable[[Run], dict[str, Any]],
    watch: Watch,
) -> dict[str, Any]:
    """The run as described, with its `diagnostics`. A cluster that fails on the way is an error among
    those. Raises GameFailed for the first game that fails, and RulesError if no game was played."""
    heard: dict[Diagnostic, None] = {}

    def tell(*problems: Diagnostic) -> None:
        for problem in problems:
            if problem not in heard:
                heard[problem] = None
                watch.on_problem(problem)

    def about_rules() -> list[Diagnostic]:
        return in_order(found for rules in rulesets for found in rules.warnings)

    def figures(totals: Totals[Tallies]) -> dict[str, Any]:
        by_chance = in_order(
            found
            for rules, tally in zip(rulesets, totals.result, strict=True)
            for found in poor_choices(rules.program, tally.counts["unadvised"], tally.counts["unthought"])
        )
        tell(*by_chance)
        others = (each for each in heard if each not in by_chance)
        problems = sorted([*others, *by_chance], key=lambda each: each.severity == "error")
        return with_diagnostics(describe(Run(bots, seed, games, totals.result)), problems)

    seats, seed, jobs = setup.get("seats"), setup.get("seed", 0), setup.get("jobs", 1)
    bots = list([USUAL_BOT] * rulesets[0].program.usual_seats if seats is None else seats)
    check_run(games, jobs, bots, seed)
    tell(*about_rules())
    job, queue = Batches(rulesets, bots, seed), BatchQueue[Tallies](games)
    tell(*about_rules())  # now with those about the seats and variants
    executor = executor_for(jobs, setup.get("scheduler"))
    try:
        totals = execute(job, queue, executor, watch._replace(on_problem=tell), figures)
    except RulesError as error:
        if isinstance(error, GameFailed) or not queue.totals:
            raise
        tell(*error.diagnostics)
        totals = queue.totals
    return figures(totals)


def check_run(games: int, jobs: int | None, bots: list[str], seed: object) -> None:
    problems = seat_problems(bots, people=False)
    if not isinstance(seed, Real):
        problems.append(Diagnostic("usage", "the seed must be a number"))
    if not 1 <= games <= MOST_GAMES:
        problems.append(Diagnostic("limit", f"the number of games must be from 1 to {MOST_GAMES:,}"))
    if jobs is not None and jobs < 1:
        problems.append(Diagnostic("usage", "the number of jobs must be 1 or more"))
    if problems:
        raise RulesError(*problems)
