"""`replay`."""

import click

from superclub_dsl.frontends.cli.common import FILE, Output, chosen_step_limit, with_output, with_step_limit


@click.command()
@click.argument("path", type=FILE, metavar="FILE")
@with_output
@with_step_limit
def command(path: str, max_steps: int, output: Output) -> None:
    """Show a saved game, as an onlooker saw it."""
    from superclub_dsl.frontends.cli.terminal_play.game import replay
    from superclub_dsl.workspace import Workspace

    replay(Workspace(), path, chosen_step_limit(), output)
