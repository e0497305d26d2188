"""A file's declarations, for the editor's outline. It needs only the tree, so it works amid mistakes."""

from collections.abc import Iterator

from lsprotocol.types import DocumentSymbol, Location, SymbolInformation, SymbolKind

from superclub_dsl.app.ide.pages import Page
from superclub_dsl.base.diagnostics import Source, Span
from superclub_dsl.syntax import nodes
from superclub_dsl.syntax.parser import parse

_NAMED: dict[type, tuple[str, SymbolKind]] = {
    nodes.Kind: ("kind", SymbolKind.Enum),
    nodes.Member: ("member", SymbolKind.EnumMember),
    nodes.CardType: ("card", SymbolKind.Struct),
    nodes.Field: ("field", SymbolKind.Field),
    nodes.State: ("state", SymbolKind.Variable),
    nodes.Value: ("value", SymbolKind.Function),
    nodes.Measure: ("measure", SymbolKind.Number),
    nodes.Phase: ("phase", SymbolKind.Method),
    nodes.Rule: ("rule", SymbolKind.Event),
    nodes.Trait: ("trait", SymbolKind.Interface),
    nodes.Variant: ("variant", SymbolKind.Constant),
}


def outline(key: str, page: Page) -> list[DocumentSymbol]:
    tree = parse(Source(key, page.text))[0]
    return [entry for node in tree.declarations for entry in _entries(page, node)]


def flattened(uri: str, entries: list[DocumentSymbol], inside: str | None = None) -> list[SymbolInformation]:
    """For editors that can't nest an outline."""
    flat = []
    for entry in entries:
        where = Location(uri, entry.selection_range)
        flat.append(
            SymbolInformation(location=where, name=entry.name, kind=entry.kind, container_name=inside)
        )
        flat += flattened(uri, list(entry.children or []), entry.name)
    return flat


def _entries(page: Page, node: nodes.Declaration) -> Iterator[DocumentSymbol]:
    def entry(
        name: str, span: Span, detail: str, kind: SymbolKind, whole: Span = node.span
    ) -> DocumentSymbol:
        return DocumentSymbol(name.strip() or detail, kind, page.range(whole), page.range(span), detail)

    inner: list[nodes.Field] | list[nodes.Declaration] = []
    match node:
        case nodes.Named() if type(node) in _NAMED:
            found = entry(node.name.text, node.name.span, *_NAMED[type(node)])
            inner = node.fields if isinstance(node, nodes.Kind | nodes.CardType) else []
        case nodes.Extend():
            found = entry(node.type.name.text, node.type.span, "extend", SymbolKind.Struct)
            inner = node.fields
        case nodes.ForGames() if node.games:
            title = "for " + ", ".join(game.text for game in node.games)
            found = entry(title, node.games[0].span, "game", SymbolKind.Namespace)
            inner = node.declarations
        case nodes.CardList():
            found = entry(node.path.text, node.path.span, "cards", SymbolKind.File)
        case nodes.Example():
            found = entry(node.title.text, node.title.span, "example", SymbolKind.String)
        case nodes.Zones():
            yield from (entry(name.text, name.span, "zone", SymbolKind.Array) for name in node.names)
            return
        case _:
            return
    members = node.members if isinstance(node, nodes.Kind) else []
    found.children = [
        *(entry(name.text, name.span, "member", SymbolKind.EnumMember, name.span) for name in members),
        *(child for part in inner for child in _entries(page, part)),
    ]
    yield found
