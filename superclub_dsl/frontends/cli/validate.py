"""`validate`."""

import sys
from collections.abc import Callable
from contextlib import ExitStack, suppress
from functools import partial
from typing import Any

import click

from superclub_dsl.base.problems import Diagnostic, RulesError, counted, failed, listed
from superclub_dsl.base.watch import Progress, Watch
from superclub_dsl.frontends.cli.common import (
    Output,
    with_choice,
    with_output,
    with_step_limit,
)
from superclub_dsl.rulesets.choice import RuleChoice
from superclub_dsl.validation.validation import validate_files
from superclub_dsl.workspace.library import Library
from superclub_dsl.workspace.workspace import Workspace

Check = Callable[..., dict[str, Any]]


@click.command()
@click.argument("paths", nargs=-1, required=True, type=click.Path(), metavar="PATH...")
@click.option("--example", metavar="TITLE", help="Run only the examples whose title contains this.")
@click.option(
    "--playtest",
    type=click.IntRange(min=1),
    metavar="N",
    help="Also play N bot games, and name the rules that never applied.",
)
@click.option("--watch", is_flag=True, help="Check again whenever a file is saved, until Ctrl-C.")
@with_output
@with_step_limit
@with_choice
def command(
    paths: tuple[str, ...],
    example: str | None,
    playtest: int | None,
    watch: bool,
    choice: RuleChoice,
    output: Output,
) -> None:
    """Check rule files or folders, with their card lists and examples."""
    check = partial(validate_files, paths, choice, example, playtest)
    if watch:
        with suppress(KeyboardInterrupt):
            _keep_checking(check, playtest, output)
    elif not _passes(check, playtest, output):
        raise click.exceptions.Exit(1)


def _keep_checking(check: Check, playtest: int | None, output: Output) -> None:
    from time import strftime

    while True:
        library = Library(Workspace())
        try:
            _passes(partial(check, library=library), playtest, output)
        except RulesError as error:
            output.problems(error.diagnostics)
            output.json({}, error.diagnostics)
        click.echo(f"Checked at {strftime('%H:%M:%S')}. Watching for changes; Ctrl-C stops.\n", err=True)
        library.wait_for_change()


def _passes(check: Check, playtest: int | None, output: Output) -> bool:
    found: list[Diagnostic] = []
    with ExitStack() as stack:
        bar = None

        def on_progress(progress: Progress) -> None:
            nonlocal bar
            bar = bar or stack.enter_context(_bar(progress.total))
            bar.update(progress.done - bar.pos)

        result = check(Watch(on_progress, on_problem=found.append))
    output.problems(found)
    output.line(_verdict(result, output))
    if played := result.get("playtest"):
        ending = " before one went wrong" if failed(result) else ""
        if played.pop("playable"):
            output.line(f"Played {counted(played['games'], 'game')} with bots{ending}.")
        else:
            output.line("Played no games: there is no game with a `main` phase here.")
    elif playtest:
        output.line("Played no games: mend the errors first.")
    output.json({key: value for key, value in result.items() if key not in ("files", "games")})
    return not failed(result)


def _bar(games: int | None) -> Any:
    hidden = not sys.stderr.isatty()
    return click.progressbar(
        length=games or 0, label="Playtesting", show_pos=True, file=sys.stderr, hidden=hidden
    )


def _verdict(result: dict[str, Any], output: Output) -> str:
    diagnostics, files, games, paint = result["diagnostics"], result["files"], result["games"], output.paint
    passed, unmet = result["examples"]["passed"], result["examples"]["failed"]
    errors = sum(found["severity"] == "error" for found in diagnostics)
    subject = files[0] if len(files) == 1 else counted(len(files), "file")
    parts = [counted(errors, "error") if errors else "no errors"]
    if len(diagnostics) > errors:
        parts.append(counted(len(diagnostics) - errors, "warning"))
    if passed or unmet:
        parts.append(f"{counted(passed, 'example')} passed" + (f", {unmet} failed" if unmet else ""))
    verdict = paint("Failed", "red") if errors else paint("OK", "green")
    return (
        f"{verdict} {paint(subject)}{paint(f' (for {listed(games)})' if games else '')}: {', '.join(parts)}"
    )
