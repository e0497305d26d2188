"""`cards`."""

import click

from superclub_dsl.base import counted
from superclub_dsl.frontends.cli.common import (
    FILE,
    Output,
    with_choice,
    with_output,
)
from superclub_dsl.frontends.cli.pages import mine_option, template_option
from superclub_dsl.publish import TypeTable, list_cards
from superclub_dsl.rulesets import RuleChoice, load


@click.command()
@click.argument("game")
@click.option(
    "--out",
    type=FILE,
    metavar="FILE",
    help="Write a list to edit (.csv, .tsv, .xlsx, .yaml, .json) or a sheet to print (.html).",
)
@click.option(
    "--type", "card_types", multiple=True, metavar="TYPE", help="Only the cards of this type; repeatable."
)
@mine_option
@template_option
@with_output
@with_choice
def command(
    out: str | None,
    card_types: tuple[str, ...],
    mine: bool,
    template: str | None,
    choice: RuleChoice,
    output: Output,
) -> None:
    """List a game's cards, export them, or print them."""
    rules = load(choice)
    output.warn(rules.warnings)
    result = list_cards(rules, out, card_types, mine, template)
    how_many = counted(len(result.cards), "card")
    if out is None:
        _show(result.tables, how_many, mine, output)
    else:
        output.line(output.paint(f"Wrote {how_many} to {out}."))
        if result.loader:
            _say_how_to_load(result.loader.name, result.loader.load_with, output)
        else:
            output.line("Open it in a browser, and print at 100% on A4 or Letter.")
    output.json(result)


def _show(grids: list[TypeTable], how_many: str, mine: bool, output: Output) -> None:
    from superclub_dsl.frontends.cli.display.card_grids import card_lines

    for line in card_lines(grids, output.paint):
        output.line(line)
    if grids:
        output.line(f"{how_many}. Edit them with --out F.csv; print with --out F.html.")
    else:
        lists = "card list of your own" if mine else "card list"
        output.line(f"No {lists} holds such cards. Those that `new` makes in play are not listed.")


def _say_how_to_load(name: str, text: str | None, output: Output) -> None:
    if text is None:
        output.line("To play with that file's cards, name it in your own `cards` lines.")
        return
    output.line(f"To play with that file's cards, save these lines as {name}, and add --with {name}:\n")
    for line in text.split("\n")[:-1]:
        output.line(f"  {output.paint(line, 'cyan')}")
