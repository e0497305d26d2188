"""An explanation as an indented list, with each rule's file and line."""

from collections.abc import Iterator

from superclub_dsl.engine.stepper.explainer import Note
from superclub_dsl.frontends.cli.display.terminal import Paint
from superclub_dsl.program.code import locate

_STYLES = {"phase": "bold", "hook": "cyan", "modifier": "green", "off": "yellow", "say": "cyan"}
_CITED = ("modifier", "off", "hook", "formula")


def explanation_lines(notes: list[Note], paint: Paint, depth: int = 0) -> Iterator[str]:
    previous = None
    for note in notes:
        if note.kind == "value" and note.text == previous:
            continue
        previous = note.text
        text = f"“{note.text}”" if note.kind == "say" else note.text
        yield "  " * depth + paint(text, _STYLES.get(note.kind)) + paint(_citation(note), "dim")
        yield from explanation_lines(note.children, paint, depth + 1)


def _citation(note: Note) -> str:
    if note.kind not in _CITED or note.site is None or not note.site[0].text:
        return ""
    where = locate(note.site)
    file = where.file.replace("\\", "/")
    return f"  [{file.rpartition('/')[2] if note.site[0].bundled else file}:{where.line}]"
