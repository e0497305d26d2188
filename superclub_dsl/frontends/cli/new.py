"""`new`."""

import click

from superclub_dsl.base import listed, shell_line
from superclub_dsl.frontends.cli.common import Output, with_output
from superclub_dsl.workspace import Workspace, bundled_kits

_KITS = " or ".join(bundled_kits())


@click.command()
@click.argument("name")
@click.option("--for", "games", multiple=True, metavar="GAME", help="The game that it adds to; repeatable.")
@click.option("--kit", metavar="KIT", help=f"Start a whole game of this sort: {_KITS}.")
@with_output
def command(name: str, games: tuple[str, ...], kit: str | None, output: Output) -> None:
    """Start an expansion or a game: NAME.rules and a card list, ready to edit."""
    from superclub_dsl.publish import new_expansion, new_game

    if bool(games) == bool(kit):
        raise click.UsageError(f"give `--for GAME` for an expansion, or else `--kit KIT` for a game: {_KITS}")
    if kit:
        files = new_game(Workspace(), name, kit)
        steps = [[each, files[0]] for each in ("validate", "names", "play", "playtest")]
    else:
        files, warnings = new_expansion(Workspace(), name, games)
        output.warn(warnings)
        game, main = games[0], files[0]
        steps = [["validate", main], ["play", game, "--with", main], ["compare", game, "--try-with", main]]
    output.line(output.paint(f"Wrote {listed(files)}. Edit them, and then:"))
    for words in steps:
        output.line(f"  {output.paint(shell_line(['superclub-dsl', *words]), 'cyan')}")
    output.json({"files": files})
