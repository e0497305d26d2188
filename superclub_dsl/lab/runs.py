"""A run: many seeded games under one or more sets of rules, wherever they are played."""

from collections.abc import Callable, Sequence
from functools import partial
from numbers import Real

import attrs

from superclub_dsl.base import Diagnostic, GameFailed, Progress, RulesError, Watch, in_order, wire
from superclub_dsl.bots import TrainedBot
from superclub_dsl.executors import BatchQueue, Job, Result, execute, executor_for
from superclub_dsl.rulesets import Ruleset
from superclub_dsl.seating import seat_problems, trained, usual_bot

MOST_GAMES = 10**9


@attrs.frozen
class RunPlan:
    """Who sits, and where the games are played."""

    seats: Sequence[str] | None = None  # by default the usual number; "" is the usual bot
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


class LabRun:
    """Its seats, and all that it has warned of. Raises RulesError if the plan or the rules refuse them."""

    def __init__(self, rulesets: Sequence[Ruleset], games: int | None, plan: RunPlan, watch: Watch) -> None:
        bots = {usual_bot(rules.program) for rules in rulesets}
        usual = bots.pop() if len(bots) == 1 else "guided"
        seats = [""] * rulesets[0].program.usual_seats if plan.seats is None else plan.seats
        self.seats, self.seed = [name or usual for name in seats], plan.seed
        problems = seat_problems(self.seats, people=False)
        if not isinstance(plan.seed, Real):
            problems.append(Diagnostic("usage", "the seed must be a number"))
        if games is not None and not 1 <= games <= MOST_GAMES:
            problems.append(Diagnostic("limit", f"the number of games must be from 1 to {MOST_GAMES:,}"))
        if plan.jobs is not None and plan.jobs < 1:
            problems.append(Diagnostic("usage", "the number of jobs must be 1 or more"))
        if problems:
            raise RulesError(*problems)
        self.watch, self.executor = watch, executor_for(plan.jobs, plan.scheduler)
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

    def train(self, rules: Ruleset, start: TrainedBot | None = None, attempt: int = 0) -> TrainedBot | None:
        """None if the seats need no training."""
        watch = self.watch._replace(on_problem=self.tell)
        bot = trained(rules, self.seats, watch, self.executor, start, attempt=attempt)
        self.tell(*(bot.warnings if bot else ()))
        return bot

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
            execute(job, queue, self.executor, Watch(on_progress, self.watch.should_stop, self.tell))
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
