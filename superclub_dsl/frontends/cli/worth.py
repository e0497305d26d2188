"""`worth`."""

from functools import partial

import click

from superclub_dsl.frontends.cli.common import Output, with_options, with_output, with_step_limit, with_sweep
from superclub_dsl.frontends.cli.display.worth import worth_lines
from superclub_dsl.frontends.cli.runs import Runner, with_runner
from superclub_dsl.lab.sweeps import sweep_worth
from superclub_dsl.lab.worth import DEFAULT_BOT, USUAL_MARGIN, Wanted, worth
from superclub_dsl.rulesets.leaving import Options, Spec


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
@with_runner(None, "Play this many games; with --margin, at most this many.", DEFAULT_BOT)
@with_step_limit
@with_options
def command(
    game: str,
    cards: tuple[str, ...],
    traits: tuple[str, ...],
    margin: float | None,
    sweep: str | None,
    options: Options,
    runner: Runner,
    output: Output,
) -> None:
    """Measure what each of your cards and traits is worth, and what it should cost."""
    spec, wanted = Spec(game=game, options=options), Wanted(cards=cards, traits=traits, margin=margin)
    figures = runner.play(
        partial(worth, spec, wanted) if sweep is None else partial(sweep_worth, spec, sweep, wanted)
    )
    runner.finish(figures, worth_lines(figures, output.paint))
