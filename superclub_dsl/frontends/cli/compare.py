"""`compare`."""

import click

from superclub_dsl.app.lab.comparison import comparison, load_trials
from superclub_dsl.app.rulesets.loading import Selection, load
from superclub_dsl.frontends.cli.common import (
    Output,
    variant_pair,
    with_output,
    with_selection,
    with_step_limit,
)
from superclub_dsl.frontends.cli.display.simulation import comparison_lines
from superclub_dsl.frontends.cli.runs import Runner, with_runner


@click.command()
@click.argument("game")
@click.option("--try", "settings", multiple=True, metavar="NAME[=VALUE]", help="Try a variant; repeatable.")
@click.option(
    "--try-with", "additions", multiple=True, metavar="NAME_OR_PATH", help="Try an expansion; repeatable."
)
@with_output
@with_runner
@with_step_limit
@with_selection
def command(
    game: str,
    settings: tuple[str, ...],
    additions: tuple[str, ...],
    selection: Selection,
    runner: Runner,
    output: Output,
) -> None:
    """Play the same games with and without a change, and see what differs."""
    if not settings and not additions:
        raise click.UsageError("say what to try, with --try NAME=VALUE or --try-with NAME_OR_PATH")
    baseline = load(game, selection)
    trials = load_trials(game, selection, map(variant_pair, settings), additions)
    run = runner.play([baseline, *trials.values()], selection)
    figures = comparison(baseline, trials, run)

    def page() -> str:
        from superclub_dsl.app.lab.report.pages import comparison_page

        return comparison_page(figures, run.warnings)

    runner.finish(run, figures, comparison_lines(figures, output.paint), page)
