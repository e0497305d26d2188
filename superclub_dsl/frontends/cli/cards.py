"""`cards`."""

from pathlib import Path
from typing import TYPE_CHECKING, Literal

import click

from superclub_dsl.base import Misuse, Watch, counted
from superclub_dsl.frontends.cli.common import (
    FILE,
    Output,
    with_choice,
    with_output,
)
from superclub_dsl.frontends.cli.pages import mine_option, template_option
from superclub_dsl.publish import TypeTable, list_cards
from superclub_dsl.rulesets import RuleChoice, load

if TYPE_CHECKING:
    from superclub_dsl.publish import Edition, PrintTarget


_PRINTERS = "Each face's name ends in its number of copies. Upload them as poker cards."
_ADVICE = {
    ".html": "Open it in a browser, and print at 100% on A4 or Letter.",
    "paper": "Print it at 100%, and cut from mark to mark.",
    "backs": "Print it at 100% on both sides, turned on the long edge, and cut from mark to mark.",
    "gamecrafter": _PRINTERS,
    "makeplayingcards": _PRINTERS,
    "tabletop": "Put its .json file in Tabletop Simulator's Saved Objects, and its images at the base URL.",
    "nowhere": "Its images have no address yet: add --base-url with that of the folder that will hold them.",
}


@click.command()
@click.argument("game")
@click.option(
    "--out",
    type=FILE,
    metavar="FILE",
    help="Write a list to edit (.csv, .tsv, .xlsx, .yaml, .json), or sheets to print (.pdf, .html).",
)
@click.option(
    "--for",
    "target",
    type=click.Choice(["gamecrafter", "makeplayingcards", "tabletop"]),
    help="Write a .zip for that printer, or for Tabletop Simulator.",
)
@click.option("--backs", is_flag=True, help="In a PDF, follow each page with its backs.")
@click.option(
    "--paper", type=click.Choice(["a4", "letter"], case_sensitive=False), help="A PDF's. A4 if unsaid."
)
@click.option("--base-url", metavar="URL", help="Where you will put the images for the tabletop.")
@click.option(
    "--type", "card_types", multiple=True, metavar="TYPE", help="Only the cards of this type; repeatable."
)
@mine_option
@click.option("--rows", multiple=True, metavar="[LIST:]2-5,9", help="Print only these rows; repeatable.")
@click.option("--changed", is_flag=True, help="Print only what has changed since the last print.")
@click.option("--seats", type=click.IntRange(1), metavar="N", help="Print for so many. The most, if unsaid.")
@template_option
@with_output
@with_choice
def command(
    out: str | None,
    target: "PrintTarget | None",
    backs: bool,
    paper: Literal["a4", "letter"] | None,
    base_url: str | None,
    card_types: tuple[str, ...],
    mine: bool,
    rows: tuple[str, ...],
    changed: bool,
    seats: int | None,
    template: str | None,
    choice: RuleChoice,
    output: Output,
) -> None:
    """List a game's cards, export them, or print them."""
    suffix = Path(out or "").suffix.lower()
    is_print = suffix in (".pdf", ".html", ".htm", ".zip")
    if bool(target) != (suffix == ".zip"):
        raise Misuse("--for and --out FILE.zip go together")
    prints = "--out FILE.html or FILE.pdf, or with --for"
    for option, value, is_allowed, partner in [
        ("--paper", paper, suffix == ".pdf", "--out FILE.pdf"),
        ("--backs", backs, suffix in (".pdf", ".zip"), "--out FILE.pdf"),
        ("--base-url", base_url, target == "tabletop", "--for tabletop"),
        ("--template", template, is_print, prints),
        ("--rows", rows, is_print, prints),
        ("--changed", changed, is_print, prints),
        ("--seats", seats, is_print, prints),
    ]:
        if value and not is_allowed:
            raise Misuse(f"{option} goes with {partner}")
    rules = load(choice)
    output.warn(rules.warnings)
    if out and is_print:
        from superclub_dsl.publish import CardChoice, PrintOrder, edition_of

        order = PrintOrder(target or "paper", paper or "a4", backs, base_url or "", changed, seats)
        return _print(edition_of(rules, CardChoice(card_types, mine, rows), order, template), out, output)
    result = list_cards(rules, out, card_types, mine)
    how_many = counted(len(result.cards), "card")
    if result.loader:
        output.line(output.paint(f"Wrote {how_many} to {out}."))
        _say_how_to_load(result.loader.name, result.loader.load_with, output)
    else:
        _show(result.tables, how_many, mine, output)
    return output.json(result)


def _print(edition: "Edition", out: str, output: Output) -> None:
    from superclub_dsl.frontends.cli.display.progress import progress_bar
    from superclub_dsl.publish import CardListing, note_print

    workspace, order = edition.data.rules.workspace, edition.order
    if out.lower().endswith((".html", ".htm")):
        workspace.write_output(out, edition.standalone_page(), edition.files)
        advice = ".html"
    else:
        from superclub_dsl.frontends.web.press import pressed

        workspace.check_output(out, edition.files)
        with progress_bar("cards") as advance:
            made = pressed(edition, Watch(advance))
        workspace.write_output(out, made, edition.files)
        advice = "backs" if order.backs and order.target == "paper" else order.target
        advice = "nowhere" if advice == "tabletop" and not order.base_url else advice
    output.warn(note_print(workspace, edition.note))
    output.line(output.paint(f"Wrote {counted(len(edition.cards), 'card')} to {out}."))
    output.line(_ADVICE[advice])
    output.json(CardListing(edition.listing(), out))


def _show(grids: list[TypeTable], how_many: str, mine: bool, output: Output) -> None:
    from superclub_dsl.frontends.cli.display.card_grids import card_lines

    for line in card_lines(grids, output.paint):
        output.line(line)
    if grids:
        output.line(f"{how_many}. Edit them with --out F.csv; print with --out F.pdf.")
    else:
        lists = "card list of your own" if mine else "card list"
        output.line(f"No {lists} holds such cards. Those that the set-up makes are printed, but not listed.")


def _say_how_to_load(name: str, text: str | None, output: Output) -> None:
    if text is None:
        output.line("To play with that file's cards, name it in your own `cards` lines.")
        return
    output.line(f"To play with that file's cards, save these lines as {name}, and add --with {name}:\n")
    for line in text.split("\n")[:-1]:
        output.line(f"  {output.paint(line, 'cyan')}")
