"""`cards` and `rulebook`: a game as a list to edit, or as a page to print."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from superclub_dsl.base.problems import Diagnostic, Misuse, RulesError, listed
from superclub_dsl.base.watch import UNWATCHED, Watch
from superclub_dsl.base.wire import to_json
from superclub_dsl.publish.card_data import CardData
from superclub_dsl.publish.card_export import exported, loader_of
from superclub_dsl.publish.rulebook import Rulebook, rulebook_of
from superclub_dsl.rulesets.ruleset import Ruleset

_HTML_SUFFIXES = (".html", ".htm")
_LIST_SUFFIXES = (".csv", ".tsv", ".txt", ".xlsx", ".yaml", ".yml", ".json")


def cards(
    rules: Ruleset,
    out: str | None = None,
    card_types: Sequence[str] = (),
    mine: bool = False,
    template: str | None = None,
    watch: Watch = UNWATCHED,
) -> dict[str, Any]:
    """What `cards --json` prints. With no `out` it adds `grids` to show. With a list it adds
    `loader_name`, for a file that holds `load_with`."""
    suffix = None if out is None else Path(out).suffix.lower()
    if suffix not in (None, *_LIST_SUFFIXES, *_HTML_SUFFIXES):
        raise Misuse("--out must end in .csv, .tsv, .xlsx, .yaml or .json, or in .html for printing")
    if template is not None and suffix not in _HTML_SUFFIXES:
        raise Misuse("--template goes with --out FILE.html")
    result = watch.result({}, rules.warnings)
    data = CardData(rules, card_types, mine)
    result |= {"cards": data.listing(), "out": out}
    if out is None:
        return result | {"grids": list(data.grids())}
    if not data.cards:
        sorts = f"{listed(card_types, 'or')} " if card_types else ""
        message = f"there is nothing to write: no card list{' of your own' * mine} holds {sorts}cards"
        raise RulesError(
            Diagnostic("no-cards", message, None, "cards that `new` makes in play are not listed")
        )
    if suffix in _HTML_SUFFIXES:
        _write_page(out, rules, "cards.html", template, data.for_printing())
        return result
    rules.workspace.write_output(out, exported(data, out), rules.files)
    name, loader = loader_of(data, out)
    # With `mine`, those lines would put a few cards in place of all the game's.
    return result | {"load_with": None if mine else loader, "loader_name": name}


def write_rulebook(rules: Ruleset, out: str, mine: bool = False, template: str | None = None) -> Rulebook:
    if Path(out).suffix.lower() not in _HTML_SUFFIXES:
        raise Misuse("--out must end in .html; for a PDF, print that page from a browser")
    book = rulebook_of(rules, mine)
    if mine and not book.chapters:
        message = "there is nothing to write: no file of your own describes a rule"
        raise RulesError(Diagnostic("no-rules", message, None, "add your file with `--with`"))
    _write_page(out, rules, "rulebook.html", template, to_json(book))
    return book


def _write_page(out: str, rules: Ruleset, name: str, chosen: str | None, data: Mapping[str, Any]) -> None:
    """From the chosen template, or the one called `name` beside the game, or the plain one."""
    from superclub_dsl.publish.templating import Template, beside_game

    # Links on the way to a chosen one are the user's own.
    chosen_path = chosen and Path(rules.workspace.key(Path(chosen).parent), Path(chosen).name)
    template = Template(rules, chosen_path or beside_game(rules, name))
    rules.workspace.write_output(out, template.render(data), [*rules.files, *template.files])
