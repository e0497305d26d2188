"""A run: many seeded games under one or more sets of rules, wherever they are played."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from superclub_dsl.app.lab.batches import MOST_GAMES, Batches
from superclub_dsl.app.lab.cautions import random_choices
from superclub_dsl.app.lab.executors.batch_queue import Ledger
from superclub_dsl.app.lab.executors.workers import play_here, usable_cores
from superclub_dsl.app.lab.tally import Tally
from superclub_dsl.app.rulesets.loading import Ruleset, in_order
from superclub_dsl.base.diagnostics import Diagnostic, RulesError, did_you_mean, listed
from superclub_dsl.bots.registry import BOTS


class Setup(NamedTuple):
    games: int
    seats: Sequence[str] | None = None  # none is greedy bots, in the game's usual number
    seed: int = 0
    jobs: int | None = 1  # none is every usable core
    scheduler: str | None = None
    on_progress: Callable[[int], None] = lambda games_done: None
    on_warning: Callable[[Diagnostic], None] = lambda warning: None


class Run(NamedTuple):
    setup: Setup
    bots: list[str]
    tallies: list[Tally]
    # Why it has fewer games than were asked for: Ctrl-C, or a cluster that failed on the way.
    stopped_by: KeyboardInterrupt | RulesError | None
    warnings: list[Diagnostic]  # about the rules, and about how the bots played them

    @property
    def games(self) -> int:
        return self.tallies[0].games

    def whole(self) -> "Run":
        if self.stopped_by:
            raise self.stopped_by
        return self


def play_run(rulesets: Sequence[Ruleset], setup: Setup) -> Run:
    """Raises GameFailed for the first game that fails, and whatever stops the run before any game is done."""
    bots = list(["greedy"] * rulesets[0].program.usual_seats if setup.seats is None else setup.seats)
    _check(setup, bots)
    batches = Batches(rulesets, bots, setup.seed)
    ledger = Ledger(setup.games, len(rulesets))
    stopped_by = None

    def on_progress() -> None:
        setup.on_progress(ledger.totals.games)

    try:
        if setup.scheduler is None:
            play_here(batches, ledger, setup.jobs or usable_cores(), on_progress, setup.on_warning)
        else:
            from superclub_dsl.app.lab.executors.cluster import play_on_cluster

            play_on_cluster(setup.scheduler, batches.plan(), ledger, on_progress, setup.on_warning)
    except (KeyboardInterrupt, RulesError) as error:
        if not ledger.totals.games:
            raise
        stopped_by = error
    if ledger.failure:
        raise ledger.failure
    tallies = ledger.totals.tallies
    warnings = in_order(found for rules in rulesets for found in rules.warnings) + in_order(
        found
        for rules, tally in zip(rulesets, tallies, strict=True)
        for found in random_choices(rules.program, tally.counts["unadvised"])
    )
    return Run(setup, bots, tallies, stopped_by, warnings)


def unknown_bot(name: str) -> Diagnostic | None:
    if name in BOTS:
        return None
    help = did_you_mean(name, BOTS) or f"each seat takes {listed(BOTS, 'or')}"
    return Diagnostic("seats", f"there is no bot called `{name}`", None, help)


def _check(setup: Setup, bots: list[str]) -> None:
    problems = [problem for problem in map(unknown_bot, dict.fromkeys(bots)) if problem]
    if not 1 <= setup.games <= MOST_GAMES:
        problems.append(Diagnostic("limit", f"the number of games must be from 1 to {MOST_GAMES:,}"))
    if setup.jobs is not None and setup.jobs < 1:
        problems.append(Diagnostic("usage", "the number of jobs must be 1 or more"))
    if problems:
        raise RulesError(*problems)
