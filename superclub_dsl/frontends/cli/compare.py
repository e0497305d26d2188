"""`compare`."""

from functools import partial

import click

from superclub_dsl.frontends.cli.common import (
    Output,
    variant_pair,
    with_choice,
    with_output,
    with_step_limit,
    with_sweep,
)
from superclub_dsl.frontends.cli.display.simulation import comparison_lines
from superclub_dsl.frontends.cli.display.worth import sweep_lines
from superclub_dsl.frontends.cli.runs import Runner, with_runner
from superclub_dsl.lab import compare, trials_of


@click.command()
@click.argument("game")
@click.option("--try", "settings", multiple=True, metavar="NAME[=VALUE]", help="Try a variant; repeatable.")
@click.option(
    "--try-with", "additions", multiple=True, metavar="NAME_OR_PATH", help="Try an expansion; repeatable."
)
@with_sweep
@click.option(
    "--target", metavar="NAME=NUMBER", help="Aim the sweep at a measure's mean, or at a seat's wins."
)
@with_output
@with_step_limit
@with_choice
@with_runner()
def command(
    settings: tuple[str, ...],
    additions: tuple[str, ...],
    sweep: str | None,
    target: str | None,
    runner: Runner,
    output: Output,
) -> None:
    """Play the same games with and without a change, and see what differs."""
    trials = trials_of(runner.rules, map(variant_pair, settings), additions)
    figures = runner.play(
        partial(compare, runner.rules, trials, runner.games or 0, sweep=sweep, target=target)
    )
    swept = sweep_lines(figures.sweep, output.paint) if figures.sweep else ()
    runner.finish(figures, [*comparison_lines(figures, output.paint), *swept])
