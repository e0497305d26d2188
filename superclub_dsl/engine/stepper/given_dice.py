"""Dice whose faces an example or a table gives."""

from superclub_dsl.base import Fault, numbers
from superclub_dsl.engine.stepper.errors import PlayError
from superclub_dsl.kernel import Roll
from superclub_dsl.program import Site, quoted


def given_face(roll: Roll, face: int | None, site: Site) -> int:
    """Raises PlayError if the die has no such face."""
    if face is not None and face in roll.faces:
        return face
    shown = [numbers.to_text(each) for each in dict.fromkeys(roll.faces[:21])]
    faces = ", ".join(shown) if len(roll.faces) <= 20 else f"{shown[0]} … {numbers.to_text(roll.faces[-1])}"
    raise PlayError(Fault("dice", f"this die can't show {quoted(site)}: its faces are {faces}"), site)
