"""`validate`."""

import sys
from contextlib import suppress

import click

from superclub_dsl.app.rulesets.loading import Selection, select
from superclub_dsl.app.rulesets.validation import Validation, validate
from superclub_dsl.base.diagnostics import RulesError, counted, has_errors, listed
from superclub_dsl.frontends.cli.common import (
    Output,
    variant_pair,
    with_output,
    with_selection,
    with_step_limit,
)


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
@with_selection
def command(
    paths: tuple[str, ...],
    example: str | None,
    playtest: int | None,
    watch: bool,
    selection: Selection,
    output: Output,
) -> None:
    """Check rule files or folders, with their card lists and examples."""
    if watch:
        with suppress(KeyboardInterrupt):
            _watch(paths, example, playtest, output)
        return
    report = validate(paths, selection, example)
    _finish(report, playtest, output)
    if has_errors(report.found):
        raise click.exceptions.Exit(1)


def _watch(paths: tuple[str, ...], example: str | None, playtest: int | None, output: Output) -> None:
    from time import strftime

    from superclub_dsl.app.rulesets.file_watch import WatchedLibrary

    given = click.get_current_context().params
    house = given["house"]
    while True:
        library = WatchedLibrary([*paths, *([house] if house else [])])
        try:
            # The house file may have been saved too, so the options are read afresh.
            variants = map(variant_pair, given["variants"])
            selection = select(given["expansions"], variants, house, given["max_steps"])
            _finish(validate(paths, selection, example, library), playtest, output)
        except RulesError as error:
            output.problems(error.diagnostics)
            output.json({}, error.diagnostics)
        click.echo(f"Checked at {strftime('%H:%M:%S')}. Watching for changes; Ctrl-C stops.\n", err=True)
        library.wait_for_change()


def _finish(report: Validation, playtest: int | None, output: Output) -> None:
    if not playtest or has_errors(report.found):
        show(report, output)
        if playtest:
            output.line("Played no games: mend the errors first.")
        output.json(report.to_json())
        return
    from superclub_dsl.app.lab.playtest import playtest_all

    playable = sum(bool(each.rules and each.rules.program.main) for each in report.checked)
    hidden = not playable or not sys.stderr.isatty()
    with click.progressbar(
        length=playtest * playable, label="Playtesting", show_pos=True, file=sys.stderr, hidden=hidden
    ) as bar:
        outcome = playtest_all(report, playtest, lambda: bar.update(1))
    show(report, output)
    if playable:
        ending = " before one went wrong" if has_errors(report.found) else ""
        output.line(f"Played {counted(outcome.games, 'game')} with bots{ending}.")
    else:
        output.line("Played no games: there is no game with a `main` phase here.")
    output.json(report.to_json() | {"playtest": outcome.to_json()})


def show(report: Validation, output: Output) -> None:
    diagnostics, paint = report.diagnostics, output.paint
    output.problems(diagnostics)
    errors = sum(found.severity == "error" for found in diagnostics)
    games = dict.fromkeys(each.context.program.name for each in report.checked if each.context.program.name)
    subject = report.files[0] if len(report.files) == 1 else counted(len(report.files), "file")
    parts = [counted(errors, "error") if errors else "no errors"]
    if len(diagnostics) > errors:
        parts.append(counted(len(diagnostics) - errors, "warning"))
    if report.passed or report.failed:
        parts.append(
            f"{counted(report.passed, 'example')} passed"
            + (f", {report.failed} failed" if report.failed else "")
        )
    verdict = paint("Failed", "red") if errors else paint("OK", "green")
    output.line(
        f"{verdict} {paint(subject)}{paint(f' (for {listed(games)})' if games else '')}: {', '.join(parts)}"
    )
