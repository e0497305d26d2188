"""A game's cards as columns of text, one table to a card type."""

from collections.abc import Iterator
from itertools import groupby

from rich.cells import cell_len

from superclub_dsl.app.publish.card_data import CardData
from superclub_dsl.base.diagnostics import counted
from superclub_dsl.base.inert import inert
from superclub_dsl.frontends.cli.display.terminal import Paint

_WIDEST_PADDING = 40


def card_lines(data: CardData, paint: Paint) -> Iterator[str]:
    for card_type, name in data.type_names.items():
        cards = [(number, card) for number, card in data.cards if card.card_type is card_type]
        columns = data.columns(card_type)
        rows = [list(columns)]
        for _, group in groupby(cards, lambda each: id(each[1])):
            (number, _), *copies = group
            cells = [inert(data.text(number, field)) for field in columns.values()]
            cells[0] += f" x{1 + len(copies)}" if copies else ""
            rows.append([cell.replace("\n", " ").replace("\t", " ") for cell in cells])
        widths = [min(_WIDEST_PADDING, max(map(cell_len, column))) for column in zip(*rows, strict=True)]
        yield paint(f"{name}: {counted(len(cards), 'card')}", "bold")
        for row in rows:
            padded = (cell + " " * (width - cell_len(cell)) for cell, width in zip(row, widths, strict=True))
            yield paint(f"  {'  '.join(padded)}".rstrip(), "dim" if row is rows[0] else None)
        yield ""
