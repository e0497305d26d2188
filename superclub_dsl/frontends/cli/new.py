"""`new`."""

import click

from superclub_dsl.base import listed, shell_line
from superclub_dsl.frontends.cli.common import Output, with_output
from superclub_dsl.workspace import Workspace


@click.command()
@click.argument("name")
@click.option(
    "--for",
    "games",
    required=True,
    multiple=True,
    metavar="GAME",
    help="The game that it adds to; repeatable.",
)
@with_output
def command(name: str, games: tuple[str, ...], output: Output) -> None:
    """Start an expansion: NAME.rules and a card list, ready to edit."""
    from superclub_dsl.publish import new_expansion

    files, warnings = new_expansion(Workspace(), name, games)
    output.warn(warnings)
    game, main = games[0], files[0]
    output.line(output.paint(f"Wrote {listed(files)}. Edit them, and then:"))
    for words in (["validate", main], ["play", game, "--with", main], ["compare", game, "--try-with", main]):
        output.line(f"  {output.paint(shell_line(['superclub-dsl', *words]), 'cyan')}")
    output.json({"files": files})
