"""`rulebook`."""

import click

from superclub_dsl.frontends.cli.common import (
    FILE,
    Output,
    with_options,
    with_output,
)
from superclub_dsl.frontends.cli.pages import mine_option, template_option
from superclub_dsl.publish.documents import rulebook
from superclub_dsl.rulesets.loading import Options


@click.command()
@click.argument("game")
@click.option("--out", required=True, type=FILE, metavar="FILE.html", help="The page to write.")
@mine_option
@template_option
@with_output
@with_options
def command(game: str, out: str, mine: bool, template: str | None, options: Options, output: Output) -> None:
    """Write a rulebook from the rules' own descriptions."""
    book = rulebook({"game": game, "options": options}, out, mine, template, output.watch)
    output.line(output.paint(f"Wrote {out}. Open it in a browser to read or print it."))
    output.json(book)
