"""`cards`."""

from pathlib import Path

import click

from superclub_dsl.app.publish.card_data import CardData
from superclub_dsl.app.publish.card_export import CardExport
from superclub_dsl.app.rulesets.loading import Selection, load
from superclub_dsl.app.rulesets.references import refuse_to_overwrite
from superclub_dsl.base.diagnostics import Diagnostic, RulesError, counted, listed
from superclub_dsl.frontends.cli.common import Output, with_output, with_selection
from superclub_dsl.frontends.cli.pages import (
    HTML_SUFFIXES,
    house_file,
    mine_option,
    template_option,
    write_page,
)

_LIST_SUFFIXES = (".csv", ".tsv", ".txt", ".xlsx", ".yaml", ".yml", ".json")


@click.command()
@click.argument("game")
@click.option(
    "--out",
    type=click.Path(path_type=Path),
    metavar="FILE",
    help="Write a list to edit (.csv, .tsv, .xlsx, .yaml, .json) or a sheet to print (.html).",
)
@click.option(
    "--type", "card_types", multiple=True, metavar="TYPE", help="Only the cards of this type; repeatable."
)
@mine_option
@template_option
@with_output
@with_selection
def command(
    game: str,
    out: Path | None,
    card_types: tuple[str, ...],
    mine: bool,
    template: Path | None,
    selection: Selection,
    output: Output,
) -> None:
    """List a game's cards, export them, or print them."""
    suffix = out.suffix.lower() if out else None
    if out and suffix not in _LIST_SUFFIXES + HTML_SUFFIXES:
        raise click.UsageError(
            "--out must end in .csv, .tsv, .xlsx, .yaml or .json, or in .html for printing"
        )
    if template and suffix not in HTML_SUFFIXES:
        raise click.UsageError("--template goes with --out FILE.html")
    rules = load(game, selection)
    output.problems(rules.warnings)
    data = CardData(rules, card_types, mine)
    lists = "card list of your own" if mine else "card list"
    extra: dict[str, object] = {}
    if out is None:
        _show(data, lists, output)
    elif not data.cards:
        sorts = f"{listed(card_types, 'or')} " if card_types else ""
        message = f"there is nothing to write: no {lists} holds {sorts}cards"
        raise RulesError(
            Diagnostic("no-cards", message, None, "cards that `new` makes in play are not listed")
        )
    elif suffix in HTML_SUFFIXES:
        write_page(out, rules, "cards.html", template, data.for_printing())
        output.line(output.paint(f"Wrote {counted(len(data.cards), 'card')} to {out}."))
        output.line("Open it in a browser, and print at 100% on A4 or Letter.")
    else:
        extra["load_with"] = _export(data, out, mine, output)
    if output.as_json:
        output.json({"cards": data.listing(), "out": out and str(out)} | extra, rules.warnings)


def _show(data: CardData, lists: str, output: Output) -> None:
    from superclub_dsl.frontends.cli.display.card_grids import card_lines

    for line in card_lines(data, output.paint):
        output.line(line)
    if data.cards:
        output.line(
            f"{counted(len(data.cards), 'card')}. Edit them with --out F.csv; print with --out F.html."
        )
    else:
        output.line(f"No {lists} holds such cards. Those that `new` makes in play are not listed.")


def _export(data: CardData, out: Path, mine: bool, output: Output) -> str | None:
    refuse_to_overwrite(out, data.rules, [house_file()])
    export, paint = CardExport(data), output.paint
    export.write(out)
    name, lines = export.loader(out)
    output.line(paint(f"Wrote {counted(len(data.cards), 'card')} to {out}."))
    if mine:  # those lines would put these few cards in place of all the game's
        output.line("To play with that file's cards, name it in your own `cards` lines.")
        return None
    output.line(f"To play with that file's cards, save these lines as {name}, and add --with {name}:")
    output.line()
    for line in lines:
        output.line(f"  {paint(line, 'cyan')}")
    return "\n".join(lines) + "\n"
