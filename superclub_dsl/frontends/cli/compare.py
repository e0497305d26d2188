"""`compare`."""

from functools import partial

import click

from superclub_dsl.frontends.cli.common import (
    Output,
    variant_pair,
    with_options,
    with_output,
    with_step_limit,
    with_sweep,
)
from superclub_dsl.frontends.cli.display.simulation import comparison_lines
from superclub_dsl.frontends.cli.display.worth import sweep_lines
from superclub_dsl.frontends.cli.runs import Runner, with_runner
from superclub_dsl.lab.comparison import compare
from superclub_dsl.lab.sweeps import sweep_compare
from superclub_dsl.rulesets.leaving import Options, Spec


@click.command()
@click.argument("game")
@click.option("--try", "settings", multiple=True, metavar="NAME[=VALUE]", help="Try a variant; repeatable.")
@click.option(
    "--try-with", "additions", multiple=True, metavar="NAME_OR_PATH", help="Try an expansion; repeatable."
)
@with_sweep
@with_output
@with_runner()
@with_step_limit
@with_options
def command(
    game: str,
    settings: tuple[str, ...],
    additions: tuple[str, ...],
    sweep: str | None,
    options: Options,
    runner: Runner,
    output: Output,
) -> None:
    """Play the same games with and without a change, and see what differs."""
    tries = [*map(variant_pair, settings)]
    spec = Spec(game=game, options=options)
    use_case = partial(compare, spec) if sweep is None else partial(sweep_compare, spec, sweep)
    figures = runner.play(partial(use_case, tries, additions))
    runner.finish(figures, [*comparison_lines(figures, output.paint), *sweep_lines(figures, output.paint)])
