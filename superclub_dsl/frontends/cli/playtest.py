"""`playtest`."""

from functools import partial

import click

from superclub_dsl.frontends.cli.common import Output, with_choice, with_output, with_step_limit
from superclub_dsl.frontends.cli.display.playtest import playtest_lines
from superclub_dsl.frontends.cli.runs import Runner, with_runner
from superclub_dsl.lab import run_playtest, with_saves

_FOUND = 3


@click.command()
@click.argument("game")
@click.option("--all", "everything", is_flag=True, help="Give each dead card a finding of its own.")
@click.option("--fail-on-findings", is_flag=True, help=f"End with status {_FOUND} if it finds anything.")
@with_output
@with_step_limit
@with_choice
@with_runner(None, "The most games for any one test [as the game needs].")
def command(everything: bool, fail_on_findings: bool, runner: Runner, output: Output) -> None:
    """Find what is broken in a game, and show it happening."""
    found = runner.play(partial(run_playtest, runner.rules, runner.games))
    found = with_saves(runner.rules, found, output.warning)
    runner.finish(found, playtest_lines(found, output.paint, everything))
    if fail_on_findings and found.findings:
        raise click.exceptions.Exit(_FOUND)
