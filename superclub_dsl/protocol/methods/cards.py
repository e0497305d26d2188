"""The Cards screen: a card list as a grid."""

from typing import Any

from superclub_dsl.cards import editing, one_card, previews, starting
from superclub_dsl.cards.formats.grid import Grid
from superclub_dsl.cards.lists import ListName, lists_in
from superclub_dsl.files.card_lists import LIST_SUFFIXES
from superclub_dsl.protocol.calls import Call, long_method, method
from superclub_dsl.rulesets.leaving import Named, Spec, locate_rules
from superclub_dsl.workspace.library import Library
from superclub_dsl.workspace.names import SUFFIX
from superclub_dsl.workspace.workspace import Workspace


def _rules(call: Call, file: str) -> str:
    return call.folder.path(file, [SUFFIX]).as_posix()


def _list(call: Call, file: str) -> str:
    return call.folder.path(file, LIST_SUFFIXES).as_posix()


def _vetted(call: Call, name: ListName) -> ListName:
    return ListName(rules=_rules(call, name["rules"]), file=_list(call, name["file"]), sheet=name["sheet"])


@method
def lists(call: Call) -> list[ListName]:
    """Those that the folder's rules name."""
    return lists_in(name for name in call.folder.names() if name.lower().endswith(SUFFIX))


@method
def read(call: Call, name: ListName, unless: str | None = None) -> dict[str, Any] | None:
    """Nothing, if the file is still the version `unless`."""
    name = _vetted(call, name)
    return None if unless and call.folder.version(name["file"]) == unless else editing.read_list(name)


@long_method
def check(call: Call, name: ListName, grid: Grid) -> dict[str, Any]:
    return editing.check_list(_vetted(call, name), grid)


@method
def save(call: Call, name: ListName, grid: Grid, version: str, accepted: list[str]) -> dict[str, Any]:
    return editing.save_list(_vetted(call, name), grid, version, accepted)


@long_method
def face(call: Call, name: ListName, headings: list[str], cells: list[str], game: str) -> dict[str, Any]:
    return {"html": previews.row_face(_vetted(call, name), headings, cells, game)}


@long_method
def sheets(call: Call, name: ListName, grid: Grid, game: str, only_this_list: bool) -> dict[str, object]:
    return previews.printed_sheets(_vetted(call, name), grid, game, only_this_list)


@long_method
def choices(call: Call, rules: str) -> list[dict[str, Any]]:
    """For a rules file, or a bundled game."""
    return starting.list_choices(
        locate_rules(Library(Workspace()), Named(call.folder.rules_name(rules)), "game")
    )


@method
def start(call: Call, rules: str, file: str, type: str, zone: str, game: str | None = None) -> ListName:
    """With a `game`, the rules are a new expansion for it."""
    rules, file = _rules(call, rules), _list(call, file)
    if game:
        return starting.start_expansion(rules, call.folder.rules_name(game), file, type, zone)
    return starting.start_list(rules, file, type, zone)


@method
def create(call: Call, name: ListName) -> None:
    starting.create_list(_vetted(call, name))


@method
def set_field(
    call: Call, spec: Spec, card: str, field: str, value: str, accept_losses: bool = False
) -> dict[str, Any]:
    """Changes one cell of the list that holds the card."""
    return one_card.set_card_field(
        call.folder.spec(spec), card, field, value, accept_losses, lambda file: _list(call, file)
    )
