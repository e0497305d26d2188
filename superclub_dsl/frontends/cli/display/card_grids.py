"""A game's cards as columns of text, one grid to a card type."""

from collections.abc import Iterator

from rich.cells import cell_len

from superclub_dsl.base import counted, inert
from superclub_dsl.frontends.cli.display.terminal import Paint
from superclub_dsl.publish import TypeTable

_WIDEST_PADDING = 40


def card_lines(grids: list[TypeTable], paint: Paint) -> Iterator[str]:
    for grid in grids:
        rows = [grid.columns]
        for texts, copies in grid.rows:
            cells = [*map(inert, texts)]
            cells[0] += f" x{copies}" if copies > 1 else ""
            rows.append([cell.replace("\n", " ").replace("\t", " ") for cell in cells])
        widths = [min(_WIDEST_PADDING, max(map(cell_len, column))) for column in zip(*rows, strict=True)]
        cards = sum(copies for _, copies in grid.rows)
        yield paint(f"{grid.type}: {counted(cards, 'card')}", "bold")
        for row in rows:
            padded = (cell + " " * (width - cell_len(cell)) for cell, width in zip(row, widths, strict=True))
            yield paint(f"  {'  '.join(padded)}".rstrip(), "dim" if row is rows[0] else None)
        yield ""
