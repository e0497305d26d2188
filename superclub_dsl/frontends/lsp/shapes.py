"""The editor's results in the protocol's shapes."""

import re
from collections.abc import Iterator

from lsprotocol import types

from superclub_dsl.frontends.lsp.places import Snapshot
from superclub_dsl.ide import Completions, Mark, NameMeaning, OutlineEntry, Phrase


def _icons(table: str) -> dict[str, str]:
    return dict(pair.split(":") for pair in table.split())


_BOTH = "value:Function phase:Method variant:Constant field:Field member:EnumMember kind:Enum card:Struct "
_BOTH += "effect:Function gap:Struct phrase:Constant trait:Interface rule:Event type:Struct "
_ITEM_ICONS = _icons(
    _BOTH + "function:Function measure:Function built-in:Field property:Field zone:Folder "
    "file:Module keyword:Keyword"
)
_ENTRY_ICONS = _icons(
    _BOTH + "state:Variable measure:Number extend:Struct game:Namespace cards:File example:String zone:Array"
)


def diagnostic(now: Snapshot, found: Mark) -> types.Diagnostic:
    related = [
        types.DiagnosticRelatedInformation(now.location(each.file, each.span), each.message)
        for each in found.related
    ]
    return types.Diagnostic(
        now.range(found.file, found.span),
        "\n".join(filter(None, [found.message, found.help, *found.notes])),
        types.DiagnosticSeverity[found.severity.title()],
        found.code,
        source="superclub-dsl",
        related_information=related or None,
    )


def items(now: Snapshot, key: str, found: Completions, snippets: bool) -> Iterator[types.CompletionItem]:
    for rank, item in enumerate(found.items):
        snippet = item.snippet if snippets else None
        yield types.CompletionItem(
            item.label,
            kind=types.CompletionItemKind[_ITEM_ICONS.get(item.kind, "Variable")],
            detail=item.signature,
            documentation=item.description,
            sort_text=f"{rank:05}",
            insert_text=snippet,
            insert_text_format=types.InsertTextFormat.Snippet if snippet else None,
            text_edit=types.TextEdit(now.range(key, found.span), snippet or item.label),
        )


def symbol(now: Snapshot, key: str, entry: OutlineEntry) -> types.DocumentSymbol:
    kind = types.SymbolKind[_ENTRY_ICONS[entry.kind]]
    whole, name = now.range(key, entry.whole), now.range(key, entry.span)
    children = [symbol(now, key, each) for each in entry.children]
    return types.DocumentSymbol(entry.name, kind, whole, name, entry.kind, children=children)


def flattened(
    uri: str, symbols: list[types.DocumentSymbol], inside: str | None = None
) -> Iterator[types.SymbolInformation]:
    """For clients that can't nest an outline."""
    for each in symbols:
        where = types.Location(uri, each.selection_range)
        yield types.SymbolInformation(location=where, name=each.name, kind=each.kind, container_name=inside)
        yield from flattened(uri, list(each.children or []), each.name)


def markup(meanings: list[NameMeaning], markdown: bool) -> types.MarkupContent:
    join, texts = _as_markdown if markdown else "".join, []
    for meaning in meanings:
        code, fence = meaning.signature, _fence(meaning.signature, 3)
        parts = [f"{fence}rules\n{code}\n{fence}" if markdown else code, *map(join, meaning.paragraphs)]
        parts.append("\n".join(f"- {join(each)}" for each in meaning.clauses))
        texts.append("\n\n".join(filter(None, parts)))
    kind = types.MarkupKind.Markdown if markdown else types.MarkupKind.PlainText
    return types.MarkupContent(kind, "\n\n---\n\n".join(texts))


def _as_markdown(phrase: Phrase) -> str:
    """A designer's text stays text: it can't make a link, an image or a tag."""
    return "".join(
        _code(text) if at % 2 else re.sub(r"[\\`*_\[\]<>#&~|]", r"\\\g<0>", text)
        for at, text in enumerate(phrase)
    )


def _code(text: str) -> str:
    text = text.replace("\n", " ")  # a blank line would end the code
    return f"{_fence(text, 1)} {text} {_fence(text, 1)}" if "`" in text else f"`{text}`"


def _fence(text: str, shortest: int) -> str:
    return "`" * max([shortest, *(len(run) + 1 for run in re.findall("`+", text))])
