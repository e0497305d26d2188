"""An explanation as a screen or JSON is given it."""

import attrs

from superclub_dsl.engine.stepper.explainer import Kind, Note
from superclub_dsl.program import NUMBER, locate


@attrs.frozen
class Reason:
    kind: Kind
    text: str
    file: str | None
    line: int | None
    children: list["Reason"]

    @classmethod
    def of(cls, note: Note) -> "Reason":
        where = locate(note.site) if note.site and note.site[0].text else None
        file, line = (where.file, where.line) if where else (None, None)
        return cls(note.kind, note.text, file, line, [*map(cls.of, note.children)])


def sums(notes: list[Note]) -> list[Note]:
    """The outermost values that are numbers: a caption's wording needs no explaining."""
    found: dict[str, Note] = {}
    for note in notes:
        is_number = note.value and note.value.type == NUMBER and note.result is not None
        found.update((each.text, each) for each in ([note] if is_number else sums(note.children)))
    return list(found.values())
