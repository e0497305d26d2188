"""Renaming across files. The edit is tried first, and refused unless everything keeps its meaning."""

import re
from bisect import bisect_left
from collections import Counter
from collections.abc import Callable

from superclub_dsl.base.diagnostics import Source, Span, has_errors, where_text
from superclub_dsl.cards.card_files import spelling
from superclub_dsl.checker.context import Context
from superclub_dsl.ide.occurrences import (
    Occurrence,
    distinct,
    files_naming,
    in_tables,
    occurrences,
    occurrences_at,
    uses_of,
)
from superclub_dsl.ide.project import Project, Refusal, is_card_list
from superclub_dsl.program.code import Field, Role, Symbol, locate
from superclub_dsl.program.types import fits
from superclub_dsl.rulesets.leaving import is_shipped
from superclub_dsl.syntax import words
from superclub_dsl.syntax.parser import parse

Edits = dict[str, list[tuple[Span, str]]]


def renameable(project: Project, key: str, offset: int) -> list[Occurrence]:
    found = occurrences_at(project, key, offset)
    if not found:
        raise Refusal("There is no declared name here to rename.")
    for each in found:
        _refuse_if_fixed(each)
    return found


def _refuse_if_fixed(found: Occurrence) -> None:
    name, file, start = found.identity
    if file is None or (name in ("self", "result") and not found.symbol.site[0].text.startswith(name, start)):
        raise Refusal(f"`{name}` is built in, so it can't be renamed.")
    if is_shipped(file) or is_shipped(found.file):
        raise Refusal(f"`{name}` belongs to the bundled rules, so it can't be renamed.")
    if found.symbol is found.context.program.main:
        raise Refusal("A game starts at `main`, so it can't be renamed.")


def rename(project: Project, key: str, offset: int, new: str) -> Edits:
    start, new = renameable(project, key, offset), new.strip()
    old = start[0].symbol.name
    if new == old:
        return {}
    _check_spelling(start[0].symbol, new)
    is_local = start[0].symbol.role in (Role.LOCAL, Role.PARAMETER)
    files = [key] if is_local else files_naming(project, key, old, new)
    contexts = project.contexts(*files)
    uses = uses_of(project, contexts, start)
    for each in uses:
        _refuse_if_fixed(each)
        _refuse_clash(each, new)
    _refuse_unread_text(project, files, old)
    edits: Edits = {}
    for each in distinct(uses):
        if each.span[0] == each.span[1]:
            raise Refusal(f"`{old}` is used in {each.file}, which can't be edited from here.")
        written = project.page(each.file).text[slice(*each.span)]
        edits.setdefault(each.file, []).append((each.span, _styled(new, written, old)))
    texts = {file: applied(project.page(file).text, changes) for file, changes in edits.items()}
    edited = project.edited(texts)
    _compare(contexts, edited.contexts(*files), edits, new)
    before = {_meaning(each, _mover(edits)) for each in in_tables(project, contexts, start[0], old, new)}
    after = {_meaning(each, _mover({})) for each in in_tables(edited, contexts, start[0], old, new)}
    for file, *_ in before ^ after:
        raise Refusal(f"That name would change how {file} is read.")
    return edits


def _check_spelling(symbol: Symbol, new: str) -> None:
    if new in words.RESERVED:
        raise Refusal(f"`{new}` is a reserved word, so it can't be a name.")
    if not re.fullmatch(r"[^\W\d]\w*", new):
        raise Refusal("A name is made of letters, digits and `_`, and doesn't start with a digit.")
    if symbol.role in (Role.KIND, Role.CARD, Role.TYPE) and not new[0].isupper():
        raise Refusal("A type's name starts with a capital.")


def _refuse_clash(use: Occurrence, new: str) -> None:
    """The language lets a nearer name hide another, but nobody renames in order to do that."""
    symbol, context = use.symbol, use.context
    if not use.declares:
        return
    home = next(unit for unit in context.units if unit.source.file == use.file)
    for space, names in context.names.items():
        if any(each is symbol for _, each in names.get(symbol.name, ())):
            for _, other in context.nearest(home, new, (space, lambda each: _may_meet(symbol, each))):
                where = f"declared at {where_text(locate(other.site))}" if other.site[0].text else "built in"
                raise Refusal(f"`{new}` is taken: it is {where}.")


def _may_meet(symbol: Symbol, other: Symbol) -> bool:
    if isinstance(symbol, Field) and isinstance(other, Field):
        return fits(symbol.owner, other.owner) or fits(other.owner, symbol.owner)
    return True


def _refuse_unread_text(project: Project, files: list[str], old: str) -> None:
    """A use in a line that can't be read would be left behind."""
    for file in files:
        text = project.page(file).text
        problems = parse(Source(file, text))[1] if spelling(old).search(text) else []
        if has_errors(problems) and problems[0].location:
            raise Refusal(f"First mend the mistake at {where_text(problems[0].location)}.")


def _styled(new: str, written: str, old: str) -> str:
    """A card list's `Dark stars` keeps its capital and its spaces."""
    if written == old:
        return new
    text = new if "_" in written else new.replace("_", " ").strip()
    return text.upper() if written.isupper() else text[0].upper() + text[1:] if written[0].isupper() else text


def applied(text: str, changes: list[tuple[Span, str]]) -> str:
    pieces, done = [], 0
    for (start, end), replacement in changes:
        pieces += [text[done:start], replacement]
        done = end
    return "".join(pieces) + text[done:]


def _compare(before: list[Context], after: list[Context], edits: Edits, new: str) -> None:
    known = Counter((found.code, found.severity) for context in before for found in context.diagnostics)
    arisen = [found for context in after for found in context.diagnostics]
    for code, severity in Counter((found.code, found.severity) for found in arisen) - known:
        found = max((each for each in arisen if each.code == code), key=lambda each: new in each.message)
        if severity == "error" or (found.location and is_card_list(found.location.file)):
            where = f" at {where_text(found.location)}" if found.location else ""
            raise Refusal(f"That name would cause a mistake{where}: {found.message}.")
    moved = _mover(edits)
    meant = {_meaning(each, moved) for each in occurrences(before)}
    for each in occurrences(after):
        if _meaning(each, _mover({})) not in meant:
            where = where_text(locate((each.context.library.sources[each.file], each.span)))
            raise Refusal(f"That name would change what `{each.symbol.name}` means at {where}.")
    if _cards(before) != _cards(after):
        raise Refusal("That name would change how a card list is read.")


Move = Callable[[str | None, int], int]


def _mover(edits: Edits) -> Move:
    """Where an offset in a file ends up after the edits."""
    starts = {file: [span[0] for span, _ in changes] for file, changes in edits.items()}

    def moved(file: str | None, offset: int) -> int:
        if file is None or file not in edits:
            return offset
        earlier = edits[file][: bisect_left(starts[file], offset)]
        return offset + sum(len(text) - (end - start) for (start, end), text in earlier)

    return moved


def _meaning(use: Occurrence, moved: Move) -> tuple[object, ...]:
    _, home, start = use.identity
    return use.file, moved(use.file, use.span[0]), home, moved(home, start)


def _cards(contexts: list[Context]) -> list[object]:
    return [(card.card_type.number, card.fields) for context in contexts for card in context.program.cards]
