"""`rulebook`."""

from pathlib import Path

import click

from superclub_dsl.app.publish.rulebook import Rulebook
from superclub_dsl.app.rulesets.loading import Selection, load
from superclub_dsl.base.diagnostics import Diagnostic, RulesError
from superclub_dsl.frontends.cli.common import Output, with_output, with_selection
from superclub_dsl.frontends.cli.pages import HTML_SUFFIXES, mine_option, template_option, write_page


@click.command()
@click.argument("game")
@click.option(
    "--out", required=True, type=click.Path(path_type=Path), metavar="FILE.html", help="The page to write."
)
@mine_option
@template_option
@with_output
@with_selection
def command(
    game: str, out: Path, mine: bool, template: Path | None, selection: Selection, output: Output
) -> None:
    """Write a rulebook from the rules' own descriptions."""
    if out.suffix.lower() not in HTML_SUFFIXES:
        raise click.UsageError("--out must end in .html; for a PDF, print that page from a browser")
    rules = load(game, selection)
    output.problems(rules.warnings)
    book = Rulebook(rules).data(mine)
    if mine and not book["chapters"]:
        message = "there is nothing to write: no file of your own describes a rule"
        raise RulesError(Diagnostic("no-rules", message, None, "add your file with `--with`"))
    write_page(out, rules, "rulebook.html", template, book)
    output.line(output.paint(f"Wrote {out}. Open it in a browser to read or print it."))
    output.json(book | {"out": str(out)}, rules.warnings)
