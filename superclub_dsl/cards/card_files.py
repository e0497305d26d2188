"""Which cells of a card list or a table mention a name, and lists with that name changed."""

import posixpath
import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from typing import NamedTuple

from superclub_dsl.base import Diagnostic, Location, RulesError
from superclub_dsl.cards.formats.grid import CardGrid, StoredList
from superclub_dsl.cards.formats.rewriting import rewritten, stored_list
from superclub_dsl.checker import CellReader, Context, ListLine, list_lines
from superclub_dsl.files import Cell, Datum, Items, Record, fold
from superclub_dsl.program import PICTURE, TRAIT, Field, Role, Symbol, innermost


class Mention(NamedTuple):
    cell: Cell
    start: int  # in the cell's text


def spelling(name: str) -> re.Pattern[str]:
    """The ways in which a card list may write a name: `dark_stars`, `Dark stars`, `DARK-STARS`."""
    words = r"[-_ \u00a0/&]+".join(map(re.escape, name.split("_")))
    return re.compile(rf"(?<!\w){words}(?!\w)", re.IGNORECASE)


def respelt(new: str, written: str, old: str) -> str:
    """A new name in the style of the old: `Dark stars` keeps its capital and its spaces."""
    if written == old:
        return new
    text = new if "_" in written else new.replace("_", " ").strip()
    return text.upper() if written.isupper() else text[0].upper() + text[1:] if written[0].isupper() else text


def in_list(line: ListLine, symbol: Symbol) -> Iterator[Mention]:
    cells, columns = line.cards.cells, line.cards.columns
    with suppress(RulesError):  # it is reported where the list is checked
        found = line.read()
        for heading in found.headings:
            if columns.meaning(heading) is symbol and fold(heading.text or "") not in columns.reading:
                yield as_key(heading)
        for record in found.records:
            for heading, datum in record.entries:
                yield from in_value(cells, columns.meaning(heading), datum, symbol)


def as_key(key: Cell) -> Mention:
    """The name may follow a file's, as in `extra.power`."""
    return Mention(key, (key.text or "").rstrip(". ").rfind(".") + 1)


def in_value(
    cells: CellReader, holder: Symbol | str | None, datum: Datum, symbol: Symbol
) -> Iterator[Mention]:
    """Within what is given for a field, a variant or a column such as `type`."""
    if _may_hold(holder, symbol):
        for cell in _cells_in(datum):
            yield from in_cell(cells, cell, symbol)


def in_cell(cells: CellReader, cell: Cell, symbol: Symbol) -> Iterator[Mention]:
    for found in spelling(symbol.name).finditer(cell.text or ""):
        if _means(cells, cell, found, symbol):
            yield Mention(cell, found.start())


def _may_hold(field: Symbol | str | None, symbol: Symbol) -> bool:
    if not isinstance(field, Symbol):
        return (symbol.role, field) in (("card", "type"), ("zone", "into"))
    held = innermost(field.type)
    if symbol.role == Role.MEMBER:
        return held in (symbol.type, TRAIT)  # a trait's rating may be a member
    return symbol.role in (Role.TRAIT, Role.ZONE) and held.tag == symbol.type.tag


def _means(cells: CellReader, cell: Cell, found: re.Match[str], symbol: Symbol) -> bool:
    """Whether the words are this name, and not part of a longer one or another file's."""
    text = cell.text or ""
    start = max(text.rfind(mark, 0, found.start()) for mark in ",;([\n") + 1
    piece = re.split(r"[,;()\[\]\n]", text[start:], maxsplit=1)[0]
    for words in (piece, found[0]):
        if named := cells.like(Cell(words, cell.location), symbol):
            return named is symbol
    return False


def _cells_in(datum: Datum) -> Iterator[Cell]:
    if isinstance(datum, Items):
        for item in datum.items:
            yield from _cells_in(item)
    elif not isinstance(datum, Record):
        yield datum


def renamed_in_lists(meant: Iterable[tuple[Context, Symbol]], new: str) -> dict[str, bytes]:
    """By key, the new content of each list that changes. `meant` gives the name's symbol in each game.
    Raises RulesError rather than lose anything."""
    contents: dict[str, bytes] = {}
    for context, symbol in meant:
        for line in list_lines(context):
            if not (cells := {each.cell for each in in_list(line, symbol)}):
                continue
            data = contents.get(line.file) or line.content()
            stored = stored_list(line.file, data, line.columns, line.sheet)
            texts = [list(each) for each in [stored.grid.headings, *stored.grid.rows]]
            for row, column in set(_places(stored, cells)):
                texts[row + 1][column] = _renamed(line, texts[row + 1][column], symbol, new)
            contents[line.file] = _whole(stored, texts, symbol.name)
    return contents


def repointed_lists(contexts: Iterable[Context], moved: Callable[[str], str]) -> dict[str, bytes]:
    """Likewise for the lists whose pictures' paths change when files move. `moved` gives a file's new key."""
    contents: dict[str, bytes] = {}
    for context in contexts:
        for line in (each for each in list_lines(context) if not each.unit.source.bundled):
            paths: dict[Cell, str] = {}
            for cell in _picture_cells(line):
                old = context.library.relative((cell.text or "").strip(), line.file)
                was, new = (
                    posixpath.relpath(f"/{key(old)}", f"/{key(line.file)}/..") for key in (str, moved)
                )
                paths |= {cell: new} if was != new and old in context.program.pictures else {}
            if paths:
                stored = stored_list(
                    line.file, contents.get(line.file) or line.content(), line.columns, line.sheet
                )
                texts = [list(each) for each in [stored.grid.headings, *stored.grid.rows]]
                for cell, path in paths.items():
                    for row, column in _places(stored, [cell]):
                        texts[row + 1][column] = path
                contents[line.file] = _whole(stored, texts, next(iter(paths)).text or "")
    return contents


def _picture_cells(line: ListLine) -> Iterator[Cell]:
    with suppress(RulesError):  # it is reported where the list is checked
        for heading, datum in (each for record in line.read().records for each in record.entries):
            field = line.cards.columns.meaning(heading)
            if isinstance(field, Field) and field.type is PICTURE:
                yield from _cells_in(datum)


def _whole(stored: StoredList, texts: list[list[str]], name: str) -> bytes:
    written = rewritten(stored, CardGrid(texts[0], texts[1:]))[0]
    if written.losses:
        message = f"`{name}` can't be renamed in `{stored.file}` without a loss"
        advice = "rename it there yourself first"
        raise RulesError(
            Diagnostic("cant-save", message, Location(stored.file), advice, notes=(*written.losses,))
        )
    return written.data


def _places(stored: StoredList, cells: Iterable[Cell]) -> Iterator[tuple[int, int]]:
    headings = [*map(fold, stored.grid.headings)]
    for text, where in cells:
        row, column = stored.cell_at(where) or (-1, None)
        if column is not None:
            yield row, column
        elif fold(text or "") in headings:  # in YAML, a card starts where its first key does
            yield -1, headings.index(fold(text or ""))


def _renamed(line: ListLine, text: str, symbol: Symbol, new: str) -> str:
    cell = Cell(text, Location(line.file))
    mentions = [as_key(cell)] if isinstance(symbol, Field) else [*in_cell(line.cards.cells, cell, symbol)]
    starts = {each.start for each in mentions}
    return spelling(symbol.name).sub(
        lambda found: respelt(new, found[0], symbol.name) if found.start() in starts else found[0], text
    )
