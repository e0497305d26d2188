"""An explanation as an indented list, with each rule's file and line."""

from collections.abc import Iterator
from typing import Any

from superclub_dsl.frontends.cli.display.terminal import Paint

_STYLES = {"phase": "bold", "hook": "cyan", "modifier": "green", "off": "yellow", "say": "cyan"}
_CITED = ("modifier", "off", "hook", "formula")


def explanation_lines(
    notes: list[dict[str, Any]], bundled: list[str], paint: Paint, depth: int = 0
) -> Iterator[str]:
    previous = None
    for note in notes:
        kind, text = note["kind"], note["text"]
        if kind == "value" and text == previous:
            continue
        previous = text
        line = paint(f"“{text}”" if kind == "say" else text, _STYLES.get(kind))
        yield "  " * depth + line + paint(_citation(note, bundled), "dim")
        yield from explanation_lines(note["children"], bundled, paint, depth + 1)


def _citation(note: dict[str, Any], bundled: list[str]) -> str:
    if note["kind"] not in _CITED or note["file"] is None:
        return ""
    file = note["file"].replace("\\", "/")
    return f"  [{file.rpartition('/')[2] if note['file'] in bundled else file}:{note['line']}]"
