"""A run: many seeded games under one or more sets of rules, wherever they are played."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from numbers import Real

import attrs

from superclub_dsl.base import wire
from superclub_dsl.base.diagnostics import Diagnostic, GameFailed, RulesError, in_order
from superclub_dsl.base.watch import Progress, Watch
from superclub_dsl.executors import execute, executor_for
from superclub_dsl.executors.batch_queue import BatchQueue
from superclub_dsl.executors.jobs import Job, Result
from superclub_dsl.rulesets.ruleset import Ruleset
from superclub_dsl.seating.names import seat_problems

MOST_GAMES = 10**9


@attrs.frozen
class RunPlan:
    """Who sits, and where the games are played."""

    seats: Sequence[str] | None = None  # by default the usual bot, in the game's usual number
    seed: int = 0
    # A page has no say in the rest. With no number of jobs, every usable core plays.
    jobs: int | None = attrs.field(default=1, metadata=wire.HIDDEN)
    scheduler: str | None = attrs.field(default=None, metadata=wire.HIDDEN)


USUAL_PLAN = RunPlan()


@attrs.frozen
class RunFacts:
    """What every result begins with."""

    diagnostics: list[Diagnostic]
    game: str
    title: str
    with_: list[str]
    variants: dict[str, object]
    seats: list[str]
    seed: int
    games: int
    games_asked: int

    @property
    def was_stopped(self) -> bool:
        return self.games < self.games_asked


def game_seed(run_seed: int, number: int) -> int:
    """Games count from 1. Each run has a block of seeds to itself."""
    return run_seed * MOST_GAMES + number


def usual_seat(rulesets: Iterable[Ruleset]) -> str:
    """A bot that leaves no choice to chance under any of these."""
    is_advised = all(each.advice for rules in rulesets for each in rules.program.decisions)
    return "greedy" if is_advised else "planner"


class LabRun:
    """Its seats, and all that it has warned of. Raises RulesError if the plan or the rules refuse them."""

    def __init__(self, rulesets: Sequence[Ruleset], games: int | None, plan: RunPlan, watch: Watch) -> None:
        usual = [usual_seat(rulesets)] * rulesets[0].program.usual_seats
        self.seats, self.seed = list(usual if plan.seats is None else plan.seats), plan.seed
        problems = seat_problems(self.seats, people=False)
        if not isinstance(plan.seed, Real):
            problems.append(Diagnostic("usage", "the seed must be a number"))
        if games is not None and not 1 <= games <= MOST_GAMES:
            problems.append(Diagnostic("limit", f"the number of games must be from 1 to {MOST_GAMES:,}"))
        if plan.jobs is not None and plan.jobs < 1:
            problems.append(Diagnostic("usage", "the number of jobs must be 1 or more"))
        if problems:
            raise RulesError(*problems)
        self.watch, self._executor = watch, executor_for(plan.jobs, plan.scheduler)
        self._heard: dict[Diagnostic, None] = {}
        self.tell(*in_order(each for rules in rulesets for each in rules.warnings))
        for rules in rulesets:
            rules.new_state(len(self.seats))
            self.tell(*in_order(rules.warnings))  # now with those about the seats and variants

    def tell(self, *problems: Diagnostic) -> None:
        for problem in problems:
            if problem not in self._heard:
                self._heard[problem] = None
                self.watch.on_problem(problem)

    def play(
        self,
        job: Job[Result],
        queue: BatchQueue[Result],
        describe: Callable[[Result], object],
        before: Result | None = None,
        show: Callable[[Progress], None] | None = None,
    ) -> Result:
        """What came `before`, with the games that were played. A cluster that fails on the way is an error
        among the diagnostics. Raises GameFailed for the first game that fails, and RulesError if there is
        nothing to give."""

        def found() -> Result | None:
            if queue.totals is None:
                return before
            return queue.totals.result if before is None else before.plus(queue.totals.result)

        def on_progress(progress: Progress) -> None:
            so_far = None if (result := found()) is None else partial(describe, result)
            (show or self.watch.on_progress)(progress._replace(so_far=so_far))

        try:
            execute(job, queue, self._executor, Watch(on_progress, self.watch.should_stop, self.tell))
        except RulesError as error:
            if isinstance(error, GameFailed) or found() is None:
                raise
            self.tell(*error.diagnostics)
        result = found()
        assert result is not None
        return result

    def facts(self, rules: Ruleset, games: int, asked: int) -> RunFacts:
        heard = sorted(in_order(self._heard), key=lambda each: each.severity == "error")
        program = rules.program
        chosen = list(program.expansions), rules.plain_settings()
        return RunFacts(heard, program.name, program.title, *chosen, self.seats, self.seed, games, asked)
