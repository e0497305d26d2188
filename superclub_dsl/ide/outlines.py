"""A file's declarations, for the editor's outline. It needs only the tree, so it works amid mistakes."""

from collections.abc import Iterator

import attrs

from superclub_dsl.base import Source, Span
from superclub_dsl.syntax import nodes, parse

_NAMED: dict[type, str] = {
    nodes.Kind: "kind",
    nodes.MemberDeclaration: "member",
    nodes.CardType: "card",
    nodes.TypeAlias: "type",
    nodes.FieldDeclaration: "field",
    nodes.StateDeclaration: "state",
    nodes.ValueDeclaration: "value",
    nodes.Measure: "measure",
    nodes.Phase: "phase",
    nodes.RuleDeclaration: "rule",
    nodes.TraitDeclaration: "trait",
    nodes.EffectDeclaration: "effect",
    nodes.GapDeclaration: "gap",
    nodes.PhraseDeclaration: "phrase",
    nodes.Variant: "variant",
}


@attrs.frozen
class OutlineEntry:
    name: str
    kind: str
    span: Span  # of the name
    whole: Span
    children: list["OutlineEntry"]


def outline(source: Source) -> list[OutlineEntry]:
    return [entry for node in parse(source)[0].declarations for entry in _entries(node)]


def _entries(node: nodes.Declaration) -> Iterator[OutlineEntry]:
    def entry(name: str, span: Span, kind: str, whole: Span = node.span) -> OutlineEntry:
        return OutlineEntry(name=name.strip() or kind, kind=kind, span=span, whole=whole, children=[])

    inner: list[nodes.FieldDeclaration] | list[nodes.Declaration] = []
    match node:
        case nodes.NamedDeclaration() if type(node) in _NAMED:
            found = entry(node.name.text, node.name.span, _NAMED[type(node)])
            inner = node.fields if isinstance(node, nodes.Kind | nodes.CardType) else []
        case nodes.Extend():
            found, inner = entry(node.type.name.text, node.type.span, "extend"), node.fields
        case nodes.ForGames() if node.games:
            title = "for " + ", ".join(game.text for game in node.games)
            found, inner = entry(title, node.games[0].span, "game"), node.declarations
        case nodes.CardListDeclaration():
            found = entry(node.path.text, node.path.span, "cards")
        case nodes.ExampleDeclaration():
            found = entry(node.title.text, node.title.span, "example")
        case nodes.Zones():
            yield from (entry(name.text, name.span, "zone") for name in node.names)
            return
        case _:
            return
    members = node.members if isinstance(node, nodes.Kind) else []
    children = [
        *(entry(name.text, name.span, "member", name.span) for name in members),
        *(child for part in inner for child in _entries(part)),
    ]
    yield attrs.evolve(found, children=children)
