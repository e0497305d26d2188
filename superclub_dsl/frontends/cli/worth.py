"""`worth`."""

from functools import partial

import click

from superclub_dsl.frontends.cli.common import Output, with_choice, with_output, with_step_limit, with_sweep
from superclub_dsl.frontends.cli.display.worth import worth_lines
from superclub_dsl.frontends.cli.runs import Runner, with_runner
from superclub_dsl.lab import USUAL_MARGIN, Wanted, measure_worth, sweep_worth


@click.command()
@click.argument("game")
@click.option(
    "--card", "cards", multiple=True, metavar="NAME", help="Price this card; repeatable [all of yours]."
)
@click.option(
    "--trait",
    "traits",
    multiple=True,
    metavar='"NAME RATINGS"',
    help="Price this trait; repeatable [all of yours].",
)
@click.option(
    "--margin",
    type=float,
    metavar="POINTS",
    help=f"Play until every effect is known this closely [{USUAL_MARGIN:g}].",
)
@with_sweep
@with_output
@with_step_limit
@with_choice
@with_runner(None, "Play this many games; with --margin, at most this many.")
def command(
    cards: tuple[str, ...],
    traits: tuple[str, ...],
    margin: float | None,
    sweep: str | None,
    runner: Runner,
    output: Output,
) -> None:
    """Measure what each of your cards and traits is worth, and what it should cost."""
    asked = Wanted(cards, traits, margin), runner.games
    figures = (
        runner.play(partial(measure_worth, runner.rules, *asked))
        if sweep is None
        else runner.play(partial(sweep_worth, runner.rules, sweep, *asked))
    )
    runner.finish(figures, worth_lines(figures, output.paint))
