"""`replay`."""

from pathlib import Path

import click

from superclub_dsl.frontends.cli.common import Output, chosen_step_limit, with_output, with_step_limit


@click.command()
@click.argument("path", type=click.Path(path_type=Path), metavar="FILE")
@with_output
@with_step_limit
def command(path: Path, max_steps: int, output: Output) -> None:
    """Show a saved game, as an onlooker saw it."""
    from superclub_dsl.frontends.cli.terminal_play.game import replay

    replay(path, chosen_step_limit(), output)
