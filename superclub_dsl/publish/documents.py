"""`cards` and `rulebook`: a game as a list to edit, or as a page to print."""

from collections.abc import Sequence
from pathlib import Path

import attrs

from superclub_dsl.base import HIDDEN, INLINE, Diagnostic, Misuse, RulesError, listed, to_json
from superclub_dsl.files import LIST_SUFFIXES
from superclub_dsl.program import Plain
from superclub_dsl.publish.card_data import CardData, Printable, TypeTable
from superclub_dsl.publish.card_export import exported, loader_of
from superclub_dsl.publish.rulebook import Rulebook, rulebook_of
from superclub_dsl.rulesets import Ruleset, template_folders

_HTML_SUFFIXES = (".html", ".htm")


@attrs.frozen
class ListLoader:
    """A rules file that plays with an exported list's cards."""

    name: str = attrs.field(metadata=HIDDEN)
    load_with: str | None  # none with `mine`, as it would put a few cards in place of all the game's


@attrs.frozen
class CardListing:
    cards: list[dict[str, Plain]]
    out: str | None
    tables: list[TypeTable] = attrs.field(factory=list, metadata=HIDDEN)  # to show, if nothing is written
    loader: ListLoader | None = attrs.field(default=None, metadata=INLINE)


def list_cards(
    rules: Ruleset,
    out: str | None = None,
    card_types: Sequence[str] = (),
    mine: bool = False,
    template: str | None = None,
) -> CardListing:
    """With `out`, they are written as a list to edit or a page to print."""
    suffix = None if out is None else Path(out).suffix.lower()
    if suffix not in (None, *LIST_SUFFIXES, *_HTML_SUFFIXES):
        raise Misuse("--out must end in .csv, .tsv, .xlsx, .yaml or .json, or in .html for printing")
    if template is not None and suffix not in _HTML_SUFFIXES:
        raise Misuse("--template goes with --out FILE.html")
    data = CardData(rules, card_types, mine)
    if out is None:
        return CardListing(data.listing(), out, list(data.tables()))
    if not data.cards:
        sorts = f"{listed(card_types, 'or')} " if card_types else ""
        message = f"there is nothing to write: no card list{' of your own' * mine} holds {sorts}cards"
        raise RulesError(
            Diagnostic("no-cards", message, None, "cards that `new` makes in play are not listed")
        )
    if suffix in _HTML_SUFFIXES:
        _write_page(out, rules, "cards.html", template, data.for_printing())
        return CardListing(data.listing(), out)
    rules.workspace.write_output(out, exported(data, out), rules.files)
    name, text = loader_of(data, out)
    return CardListing(data.listing(), out, loader=ListLoader(name, None if mine else text))


def write_rulebook(rules: Ruleset, out: str, mine: bool = False, template: str | None = None) -> Rulebook:
    if Path(out).suffix.lower() not in _HTML_SUFFIXES:
        raise Misuse("--out must end in .html; for a PDF, print that page from a browser")
    book = rulebook_of(rules, mine)
    if mine and not book.chapters:
        message = "there is nothing to write: no file of your own describes a rule"
        raise RulesError(Diagnostic("no-rules", message, None, "add your file with `--with`"))
    _write_page(out, rules, "rulebook.html", template, book)
    return book


def own_templates(rules: Ruleset) -> list[str]:
    """The designer's files that the game's pages are made from, which only rendering them tells."""
    from superclub_dsl.publish.templating import Template

    is_shipped, files = rules.workspace.is_shipped, []
    if not all(map(is_shipped, template_folders(rules))):
        for name, data in (
            ("cards.html", CardData(rules).for_printing()),
            ("rulebook.html", rulebook_of(rules)),
        ):
            template = Template.of_game(rules, name)
            template.render(to_json(data))
            files += template.files
    return [key for key in files if not is_shipped(key)]


def _write_page(out: str, rules: Ruleset, name: str, chosen: str | None, data: Printable | Rulebook) -> None:
    """From the chosen template, or the one called `name` beside the game, or the plain one."""
    from superclub_dsl.publish.templating import Template, beside_game

    # Links on the way to a chosen one are the user's own.
    chosen_path = chosen and Path(rules.workspace.key(Path(chosen).parent), Path(chosen).name)
    template = Template(rules, chosen_path or beside_game(rules, name))
    rules.workspace.write_output(out, template.render(to_json(data)), [*rules.files, *template.files])
