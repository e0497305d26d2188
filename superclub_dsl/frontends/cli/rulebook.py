"""`rulebook`."""

import click

from superclub_dsl.base import to_json
from superclub_dsl.frontends.cli.common import (
    FILE,
    Output,
    with_choice,
    with_output,
)
from superclub_dsl.frontends.cli.pages import mine_option, template_option
from superclub_dsl.publish import write_rulebook
from superclub_dsl.rulesets import RuleChoice, load


@click.command()
@click.argument("game")
@click.option("--out", required=True, type=FILE, metavar="FILE.html", help="The page to write.")
@mine_option
@template_option
@with_output
@with_choice
def command(out: str, mine: bool, template: str | None, choice: RuleChoice, output: Output) -> None:
    """Write a rulebook from the rules' own descriptions."""
    rules = load(choice)
    output.warn(rules.warnings)
    book = write_rulebook(rules, out, mine, template)
    output.line(output.paint(f"Wrote {out}. Open it in a browser to read or print it."))
    output.json(to_json(book) | {"out": out})
