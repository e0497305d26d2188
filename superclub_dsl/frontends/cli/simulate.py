"""`simulate`."""

from functools import partial

import click

from superclub_dsl.frontends.cli.common import (
    Output,
    with_choice,
    with_output,
    with_step_limit,
)
from superclub_dsl.frontends.cli.display.simulation import simulation_lines
from superclub_dsl.frontends.cli.runs import Runner, with_runner
from superclub_dsl.lab import simulate


@click.command()
@click.argument("game")
@click.option("--all", "everything", is_flag=True, help="List every rule, trait and card.")
@with_output
@with_step_limit
@with_choice
@with_runner()
def command(everything: bool, runner: Runner, output: Output) -> None:
    """Let bots play many games, and see who wins and with what."""
    figures = runner.play(partial(simulate, runner.rules, runner.games or 0))
    runner.finish(figures, simulation_lines(figures, output.paint, everything))
