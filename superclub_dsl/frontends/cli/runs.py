"""What every run of many games has: its options, the progress bar, the report and how it ends."""

import functools
from collections.abc import Callable, Iterable
from importlib.util import find_spec
from pathlib import Path
from typing import Any

import click

from superclub_dsl.base.diagnostics import GameFailed
from superclub_dsl.base.problems import Diagnostic, RulesError
from superclub_dsl.base.watch import Progress, Watch
from superclub_dsl.frontends.cli.common import FILE, Command, Output, missing_extra
from superclub_dsl.frontends.cli.display.progress import progress_bar
from superclub_dsl.lab.batches import MOST_GAMES
from superclub_dsl.lab.report import check_writable, write_report
from superclub_dsl.lab.runs import Setup
from superclub_dsl.seating.names import USUAL_BOT, seat_problems

_INTERRUPTED = 130


class Runner:
    def __init__(self, games: int | None, setup: Setup, report: str | None, output: Output) -> None:
        self._games, self._setup, self._report, self._output = games, setup, report, output
        self._errors: list[Diagnostic] = []

    def play(self, use_case: Callable[..., dict[str, Any]]) -> dict[str, Any]:
        """Ctrl-C gives the figures so far."""
        so_far = None

        def on_progress(progress: Progress) -> None:
            nonlocal so_far
            so_far = progress.so_far
            advance(progress.done, progress.total)

        try:
            with progress_bar(self._games or 0, "games") as advance:
                return use_case(self._games, Watch(on_progress, on_problem=self._hear), **self._setup)
        except KeyboardInterrupt:
            if so_far is None:
                raise
            stopped: dict[str, Any] = so_far()
            return stopped
        except GameFailed as failure:
            self._output.problems(failure.diagnostics)
            self._output.json({"failed_seed": failure.seed}, failure.diagnostics)
            raise click.exceptions.Exit(1) from None

    def _hear(self, problem: Diagnostic) -> None:
        (self._errors.append if problem.severity == "error" else self._output.warning)(problem)

    def finish(self, figures: dict[str, Any], lines: Iterable[str]) -> None:
        """The report comes first, so that a closed pipe can't lose it. The figures follow either way."""
        output, errors = self._output, self._errors
        if self._report:
            try:
                write_report(self._report, figures)
                lines = [*lines, output.paint(f"\nThe report is in {self._report}")]
            except RulesError as error:
                errors += error.diagnostics
        for line in lines:
            output.line(line)
        output.problems(errors)
        output.json(figures | {"diagnostics": []}, errors)  # the output has heard the warnings
        if errors or figures["games"] < figures["games_asked"]:
            raise click.exceptions.Exit(1 if errors else _INTERRUPTED)


def _bots(context: click.Context, parameter: click.Parameter, text: str | None) -> list[str] | None:
    if text is None:
        return None
    names = text.lower().replace(",", " ").split()
    for problem in seat_problems(names, people=False):
        raise click.BadParameter(f"{problem.message}; {problem.help}")
    return names


def _check_report(path: str) -> None:
    if not find_spec("matplotlib"):
        raise missing_extra("report", "`--report`")
    if Path(path).suffix.lower() not in (".html", ".htm"):
        raise click.BadParameter("the name must end in .html", param_hint="--report")
    check_writable(path)


def with_runner(
    usual_games: int | None = 1000, games_help: str = "Games to play [1000].", bot: str = USUAL_BOT
) -> Callable[[Command], Command]:
    """Adds the options of a run, and passes `runner`. It goes below `with_output`."""

    def decorate(command: Command) -> Command:
        @click.option(
            "--games", type=click.IntRange(1, MOST_GAMES), default=usual_games, metavar="N", help=games_help
        )
        @click.option("--seats", callback=_bots, metavar="BOT,...", help=f"A bot for each seat [{bot}].")
        @click.option("--seed", type=int, default=0, metavar="N", help="Another seed gives other games [0].")
        @click.option(
            "--jobs", type=click.IntRange(min=1), metavar="N", help="Processes to play on [every core]."
        )
        @click.option("--scheduler", metavar="ADDRESS", help="Play on the Dask cluster with this scheduler.")
        @click.option("--report", type=FILE, metavar="F.html", help="Also write a page with charts.")
        @functools.wraps(command)
        def running(
            games: int | None,
            seats: list[str] | None,
            seed: int,
            jobs: int | None,
            scheduler: str | None,
            report: str | None,
            output: Output,
            **options: Any,
        ) -> None:
            if scheduler is not None and jobs:
                raise click.UsageError("--jobs is for this machine; with --scheduler, every worker plays")
            if scheduler is not None and not find_spec("distributed"):
                raise missing_extra("cluster", "`--scheduler`")
            if report:
                _check_report(report)
            runner = Runner(
                games, Setup(seats=seats, seed=seed, jobs=jobs, scheduler=scheduler), report, output
            )
            command(runner=runner, output=output, **options)

        return running

    return decorate
