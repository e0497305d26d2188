"""What `simulate` and `compare` share: their options, the progress bar, the report and how they end."""

import functools
import os
from collections.abc import Callable, Iterable, Sequence
from importlib.util import find_spec
from pathlib import Path
from typing import Any

import click

from superclub_dsl.app.lab.batches import MOST_GAMES
from superclub_dsl.app.lab.cautions import decimal_commas
from superclub_dsl.app.lab.runs import Run, Setup, play_run, unknown_bot
from superclub_dsl.app.play.host import GameFailed
from superclub_dsl.app.rulesets.loading import Ruleset, Selection, in_order
from superclub_dsl.base.diagnostics import Diagnostic, RulesError
from superclub_dsl.files.writing import write_atomically
from superclub_dsl.frontends.cli.common import Command, Output, missing_extra
from superclub_dsl.frontends.cli.display.progress import progress_bar

_INTERRUPTED = 130


class Runner:
    def __init__(self, setup: Setup, report: Path | None, output: Output) -> None:
        self._setup, self._report, self._output = setup, report, output

    def play(self, rulesets: Sequence[Ruleset], selection: Selection) -> Run:
        self._output.warn(decimal_commas(rulesets[0], selection))
        self._output.warn(in_order(found for rules in rulesets for found in rules.warnings))
        try:
            with progress_bar(self._setup.games, "games") as advance:
                run = play_run(rulesets, self._setup._replace(on_progress=advance, on_warning=self._warn))
        except GameFailed as failure:
            self._output.problems(failure.diagnostics)
            self._output.json({"failed_seed": failure.seed}, failure.diagnostics)
            raise click.exceptions.Exit(1) from None
        self._output.warn(run.warnings)
        return run

    def _warn(self, warning: Diagnostic) -> None:
        self._output.warn([warning])

    def finish(
        self, run: Run, figures: dict[str, Any], lines: Iterable[str], page: Callable[[], str]
    ) -> None:
        """The report comes first, so that a closed pipe can't lose it. The figures follow either way."""
        output = self._output
        errors = list(run.stopped_by.diagnostics) if isinstance(run.stopped_by, RulesError) else []
        if self._report:
            try:
                write_atomically(self._report, page())
                lines = [*lines, output.paint(f"\nThe report is in {self._report}")]
            except RulesError as error:
                errors += error.diagnostics
        for line in lines:
            output.line(line)
        output.problems(errors)
        output.json(figures, errors)
        if errors or run.stopped_by:
            raise click.exceptions.Exit(1 if errors else _INTERRUPTED)


def _bots(context: click.Context, parameter: click.Parameter, text: str | None) -> list[str] | None:
    if text is None:
        return None
    names = text.lower().replace(",", " ").split()
    for problem in filter(None, map(unknown_bot, names)):
        raise click.BadParameter(f"{problem.message}; {problem.help}")
    return names


def _check_report(path: Path) -> None:
    """Before the games, so that nobody waits an hour to hear of a misspelt folder."""
    if not find_spec("matplotlib"):
        raise missing_extra("report", "`--report`")
    if path.suffix.lower() not in (".html", ".htm"):
        raise click.BadParameter("the name must end in .html", param_hint="--report")
    if not os.path.isdir(path.parent):
        reason = f"there is no folder `{path.parent}`"
    elif os.path.isdir(path):
        reason = "it is a folder"
    elif not os.access(path if os.path.exists(path) else path.parent, os.W_OK):
        reason = "it is read-only"
    else:
        return
    raise RulesError(Diagnostic("unwritable-file", f"`{path}` can't be written: {reason}"))


def with_runner(command: Command) -> Command:
    """Adds the options of a run, and passes `runner`. It goes below `with_output`."""

    @click.option(
        "--games", type=click.IntRange(1, MOST_GAMES), default=1000, metavar="N", help="Games to play [1000]."
    )
    @click.option(
        "--seats", callback=_bots, metavar="BOT,...", help="greedy or random for each seat [greedy]."
    )
    @click.option("--seed", type=int, default=0, metavar="N", help="Another seed gives other games [0].")
    @click.option(
        "--jobs", type=click.IntRange(min=1), metavar="N", help="Processes to play on [every core]."
    )
    @click.option("--scheduler", metavar="ADDRESS", help="Play on the Dask cluster with this scheduler.")
    @click.option(
        "--report", type=click.Path(path_type=Path), metavar="F.html", help="Also write a page with charts."
    )
    @functools.wraps(command)
    def running(
        games: int,
        seats: list[str] | None,
        seed: int,
        jobs: int | None,
        scheduler: str | None,
        report: Path | None,
        output: Output,
        **options: Any,
    ) -> None:
        if scheduler is not None and jobs:
            raise click.UsageError("--jobs is for this machine; with --scheduler, every worker plays")
        if scheduler is not None and not find_spec("distributed"):
            raise missing_extra("cluster", "`--scheduler`")
        if report:
            _check_report(report)
        runner = Runner(Setup(games, seats, seed, jobs, scheduler), report, output)
        command(runner=runner, output=output, **options)

    return running
