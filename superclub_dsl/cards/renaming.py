"""A trait, a kind's member or a field under a new name, in the lists that mention it."""

from collections.abc import Iterable, Iterator

from superclub_dsl.base import Diagnostic, Location, RulesError
from superclub_dsl.cards.card_files import as_key, in_cell, in_list, respelt, spelling
from superclub_dsl.cards.formats.grid import CardGrid, StoredList
from superclub_dsl.cards.formats.rewriting import rewritten, stored_list
from superclub_dsl.checker import Context, ListLine, list_lines
from superclub_dsl.files import Cell, fold
from superclub_dsl.program import Field, Symbol


def renamed_in_lists(meant: Iterable[tuple[Context, Symbol]], new: str) -> dict[str, bytes]:
    """By key, the new content of each list that changes. `meant` gives the name's symbol in each game.
    Raises RulesError rather than lose anything."""
    contents: dict[str, bytes] = {}
    for context, symbol in meant:
        for line in list_lines(context):
            if not (cells := {each.cell for each in in_list(line, symbol)}):
                continue
            stored = stored_list(
                line.file, contents.get(line.file) or line.content(), line.columns, line.sheet
            )
            texts = [list(each) for each in [stored.grid.headings, *stored.grid.rows]]
            for row, column in set(_places(stored, cells)):
                texts[row + 1][column] = _renamed(line, texts[row + 1][column], symbol, new)
            written = rewritten(stored, CardGrid(texts[0], texts[1:]))[0]
            if written.losses:
                message = f"`{symbol.name}` can't be renamed in `{line.file}` without a loss"
                advice = "rename it there yourself first"
                raise RulesError(
                    Diagnostic("cant-save", message, Location(line.file), advice, notes=(*written.losses,))
                )
            contents[line.file] = written.data
    return contents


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
