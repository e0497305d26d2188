"""Names that a bundled file would bring to this game, if it were used."""

from collections.abc import Iterator
from functools import cache

from superclub_dsl.base import Remedy
from superclub_dsl.checker.context import Context
from superclub_dsl.files import fold
from superclub_dsl.syntax import nodes, parse
from superclub_dsl.workspace import Library, Workspace, bundled_files, bundled_kits


def advice_to_use(file: str | None, name: str) -> str | None:
    return file and f"`{fold(name)}` comes with {file}: add `use {file}` to the rules file that loads this"


def using(file: str | None) -> tuple[Remedy, ...]:
    return (Remedy(f"Bring in `{file}`", use=file),) if file else ()


def file_to_use(context: Context, name: str, what: str) -> str | None:
    """`what` is `trait`, `field of Type`, `zone`, `card type`, or the name of a kind."""
    loaded = {unit.name for unit in context.units}
    games = {unit.name for unit in context.units if unit.role == "game" and unit.source.bundled}
    for file, tree in _bundled().items() if games else ():
        if file in loaded or tree.header is None or tree.header.role == "game":
            continue
        own = {game.text for game in tree.header.games}
        if (not own or own & games) and (what, fold(name)) in _declared(tree.declarations, games):
            return file
    return None


@cache
def _bundled() -> dict[str, nodes.File]:
    library = Library(Workspace())  # its own, so that these files don't go into a save
    keys = {name: library.find(name, None) for name in bundled_files() if name not in bundled_kits()}
    return {name: parse(library.source(key))[0] for name, key in keys.items() if key}


def _declared(declarations: list[nodes.Declaration], games: set[str]) -> Iterator[tuple[str, str]]:
    for node in declarations:
        match node:
            case nodes.ForGames() if any(game.text in games for game in node.games):
                yield from _declared(node.declarations, games)
            case nodes.MemberDeclaration():
                yield node.kind.name.text, fold(node.name.text)
            case nodes.TraitDeclaration():
                yield "trait", fold(node.name.text)
            case nodes.CardType():
                yield "card type", fold(node.name.text)
            case nodes.Zones():
                yield from (("zone", fold(name.text)) for name in node.names)
            case nodes.Extend():
                yield from ((f"field of {node.type.name.text}", fold(each.name.text)) for each in node.fields)
