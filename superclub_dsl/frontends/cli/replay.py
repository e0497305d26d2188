"""`replay`."""

import click

from superclub_dsl.frontends.cli.common import FILE, Output, chosen_step_limit, with_output, with_step_limit


@click.command()
@click.argument("path", type=FILE, metavar="FILE")
@click.option(
    "--turn", type=click.IntRange(min=0), metavar="N", help="Stop at the moment that `review` names."
)
@with_output
@with_step_limit
def command(path: str, turn: int | None, max_steps: int, output: Output) -> None:
    """Show a saved game, as an onlooker saw it."""
    from superclub_dsl.frontends.cli.terminal_play.game import replay
    from superclub_dsl.workspace import Workspace

    replay(Workspace(), path, chosen_step_limit(), output, turn)
