"""Styled lines of a known width. Text goes in as text: it is never read as markup or obeyed as a code."""

from collections.abc import Iterable, Sequence
from functools import cache

from rich.console import Console
from rich.style import Style
from rich.text import Text

from superclub_dsl.base import inert

Lines = list[Text]


def text(words: str, style: Style | str = "") -> Text:
    """On one line."""
    return Text(inert(words.replace("\n", " ").replace("\t", " ")), style)


def joined(parts: Iterable[Text], separator: str = " ") -> Text:
    return Text(separator).join(part for part in parts if part.plain)


def fitted(line: Text, width: int) -> Text:
    """Cut or padded to exactly that width."""
    line = Text.assemble(line)
    line.truncate(max(width, 1), overflow="ellipsis", pad=True)
    return line


@cache
def _measuring() -> Console:
    return Console(width=80)


def wrapped(line: Text, width: int, indent: int = 0, hanging: int = 2) -> Lines:
    room = max(width - indent, 10)
    if line.cell_len <= room:
        return [Text(" " * indent) + line]
    first = line.wrap(_measuring(), room)[0]
    rest = line[len(first) :]
    rest = rest[len(rest) - len(rest.plain.lstrip()) :]
    others = list(rest.wrap(_measuring(), max(room - hanging, 8))) if rest.plain else []
    return [Text(" " * indent) + first, *(Text(" " * (indent + hanging)) + each for each in others)]


def paragraph(words: str, width: int, style: str = "", indent: int = 0, hanging: int = 2) -> Lines:
    return [line for part in words.split("\n") for line in wrapped(text(part, style), width, indent, hanging)]


def flowed(items: Sequence[Text], width: int, head: Text, separator: str = ", ") -> Lines:
    """Items after a heading, with lines broken only between them."""
    lines = wrapped(head, width)
    for number, item in enumerate(items, 1):
        item = item + Text(separator.rstrip() if number < len(items) else "")
        gap = " " * (len(separator) - len(separator.rstrip()))
        if lines[-1].cell_len + len(gap) + item.cell_len <= width:
            lines[-1] = lines[-1] + Text(gap) + item
        else:
            lines += wrapped(item, width, 2 if head.plain else 1)
    return lines


def columns(items: Sequence[Text], width: int, indent: int = 1) -> Lines:
    """As many columns as fit, read downward."""
    if not items:
        return []
    column = max(item.cell_len for item in items) + 2
    across = max(1, (width - indent + 2) // column)
    if across == 1:
        return [line for item in items for line in wrapped(item, width, indent, 4)]
    down = -(-len(items) // across)
    return [
        Text(" " * indent) + Text().join(fitted(item, column) for item in items[row::down])
        for row in range(down)
    ]
