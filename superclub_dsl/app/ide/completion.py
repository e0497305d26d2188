"""What may be written at the cursor. The checker says which names: it is asked about a placeholder."""

import re
from collections.abc import Iterable
from itertools import pairwise

from lsprotocol import types
from lsprotocol.types import CompletionItem
from lsprotocol.types import CompletionItemKind as Kind

from superclub_dsl.app.ide.hover import description, headline
from superclub_dsl.app.ide.project import Project
from superclub_dsl.app.ide.repair import PLACEHOLDER, Repair, is_read, opened, repair
from superclub_dsl.base.diagnostics import Span
from superclub_dsl.files.library import stem
from superclub_dsl.program.model import Procedure, Role, Symbol, Value
from superclub_dsl.syntax import nodes, words

_KINDS = {
    "value": Kind.Function,
    "function": Kind.Function,
    "measure": Kind.Function,
    "phase": Kind.Method,
    "variant": Kind.Constant,
    "field": Kind.Field,
    "built-in": Kind.Field,
    "property": Kind.Field,
    "zone": Kind.Folder,
    "member": Kind.EnumMember,
    "kind": Kind.Enum,
    "card": Kind.Struct,
    "type": Kind.Struct,
    "trait": Kind.Interface,
    "rule": Kind.Event,
}
_IN_FULL = {"instead": "instead of", "end": "end game with", "may": "may choose", "order": "order by"}
_EXPRESSION_WORDS = ["true", "false", "on", "off", "none", "not", "if", "roll", "new", "playing"]
_LINKING_WORDS = (
    words.AFTER_AN_OPERAND
    | words.LIST_PARTS
    | {"at least", "at most", "per seat", "in play", "hidden", "private"}
)


def complete(project: Project, key: str, offset: int, snippets: bool) -> list[CompletionItem]:
    page = project.page(key)
    text, line_start = page.text, page.text.rfind("\n", 0, offset) + 1
    word = _word_at(text, offset)
    before = text[line_start : word[0]]
    if opened(before).in_prose or text[word[0] : offset][:1].isdigit():
        return []
    after_dot = before.endswith(".") and not before.endswith("..")
    starts_line = not before.strip() or (before.rstrip().endswith("{") and not opened(before).closers)
    mended = repair(text, word, not before.strip())
    items = []
    if is_read(mended):
        bare = snippets and not text.startswith("(", word[1])
        as_pattern = bare and _is_pattern_target(mended.path)
        items = [_item(each, as_pattern) for each in _candidates(project, key, mended, word[0], after_dot)]
        if _names_file(mended.path):
            names = project.library().names_near(key)
            items = [CompletionItem(name, kind=Kind.Module) for name in names if name != stem(key)]
    if not after_dot:
        keywords = sorted(_keywords(mended, starts_line, bool(items)))
        items += [CompletionItem(_IN_FULL.get(each, each), kind=Kind.Keyword) for each in keywords]
    for rank, item in enumerate(items):
        item.sort_text = f"{rank:05}"
        item.text_edit = types.TextEdit(page.range(word), item.insert_text or item.label)
    return items


def _word_at(text: str, offset: int) -> Span:
    start = offset
    while start and (text[start - 1].isalnum() or text[start - 1] == "_"):
        start -= 1
    rest = re.compile(r"\w*").match(text, offset)
    return start, rest.end() if rest else offset


def _candidates(project: Project, key: str, mended: Repair, start: int, after_dot: bool) -> list[Symbol]:
    """Locals first, then this file's names, then other files', then the built-in ones."""

    def nearness(symbol: Symbol) -> tuple[bool, bool, bool, str]:
        source = symbol.site[0]
        return symbol.role != Role.LOCAL, source.file != key, not source.text, symbol.name

    found = [
        symbol
        for context in project.edited({key: mended.text}).contexts(key)
        for (source, span), candidates in context.misses
        if source.file == key and span[0] == start
        for symbol in candidates
        if symbol.name != PLACEHOLDER and not (after_dot and symbol.role == Role.LOCAL)
    ]
    nearest: dict[str, Symbol] = {}
    for symbol in sorted(found, key=nearness):
        nearest.setdefault(symbol.name, symbol)
    return list(nearest.values())


def _item(symbol: Symbol, as_pattern: bool) -> CompletionItem:
    item = CompletionItem(
        symbol.name,
        kind=_KINDS.get(symbol.role, Kind.Variable),
        detail=headline(symbol),
        documentation=description(symbol) or None,
    )
    if (
        as_pattern
        and isinstance(symbol, Value | Procedure)
        and (symbol.parameters or symbol.role == Role.PHASE)
    ):
        arguments = (f"${{{at}:any {each.name}}}" for at, each in enumerate(symbol.parameters, 1))
        item.insert_text = f"{symbol.name}({', '.join(arguments)})"
        item.insert_text_format = types.InsertTextFormat.Snippet
    return item


def _is_pattern_target(path: list[nodes.Node]) -> bool:
    return any(isinstance(node, nodes.Pattern) and node.target is inner for node, inner in pairwise(path))


def _names_file(path: list[nodes.Node]) -> bool:
    *_, parent, name = path
    if isinstance(parent, nodes.Header | nodes.ForGames | nodes.Example):
        return name in parent.games
    return isinstance(parent, nodes.Use | nodes.Playing)


def _keywords(mended: Repair, starts_line: bool, has_names: bool) -> Iterable[str]:
    path = mended.path
    if starts_line and (not is_read(mended) or isinstance(path[-2], nodes.Do)):
        return _opening_words(path)
    if not is_read(mended):
        return _LINKING_WORDS
    parent = path[-2]
    if isinstance(parent, nodes.TypeName):
        return ["list of", "Zone of"]
    if _is_pattern_target(path) or not has_names or _names_file(path) or not _is_operand(parent, path[-1]):
        return []
    return [*_EXPRESSION_WORDS, *(["any"] if isinstance(parent, nodes.Pattern) else [])]


def _is_operand(parent: nodes.Node, name: nodes.Node) -> bool:
    if isinstance(parent, nodes.New | nodes.Member):
        return any(name is value for _, value in parent.fields)
    return not isinstance(parent, nodes.Disable | nodes.CardList | nodes.Example | nodes.Rule)


def _opening_words(path: list[nodes.Node]) -> Iterable[str]:
    for node in reversed(path):
        if isinstance(node, nodes.Example):
            return words.STATEMENTS - {"return", "cancel"} | {"new"}
        if isinstance(node, nodes.Phase | nodes.Hook):
            unfit = {"expect", "dice", "answers"}
            may_cancel = isinstance(node, nodes.Hook) and node.moment == "before"
            return (
                (words.STATEMENTS | words.CONTINUERS | {"new"})
                - unfit
                - (set() if may_cancel else {"cancel"})
            )
        if isinstance(node, nodes.Rule):
            return words.CLAUSES | {"when"}
    return words.DECLARATIONS
