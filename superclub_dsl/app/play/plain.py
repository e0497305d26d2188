"""Values as one seat may know them: a card that it can't see has no name."""

from decimal import Decimal
from typing import Any

from superclub_dsl.base import numbers
from superclub_dsl.base.faults import Fault
from superclub_dsl.kernel.state import State
from superclub_dsl.program.model import Program
from superclub_dsl.program.showing import as_plain, as_text
from superclub_dsl.program.types import Tag, Type

UNSEEN = "an unseen card"


def known(program: Program, state: State, seat: int | None, of: Type, value: Any) -> Any:
    """The value as plain data."""
    if of.tag == Tag.LIST and value is not None:
        return [known(program, state, seat, of.of, item) for item in value]
    if of.tag == Tag.CARD and value is not None and not state.sees(seat, state.place[value]):
        return UNSEEN
    return as_plain(program, state, of, value)


def spoken(program: Program, state: State, seat: int | None, of: Type, value: Any) -> str:
    """The value as it reads in a sentence."""
    if value is None:
        return "none"
    if of.tag == Tag.LIST:
        items = [spoken(program, state, seat, of.of, item) for item in value]
        return ", ".join(f"[{item}]" if of.of.tag == Tag.LIST else item for item in items) or "nothing"
    if of.tag == Tag.CARD:
        return str(known(program, state, seat, of, value))
    return as_text(program, state, of, value)


def decimal(number: int) -> Decimal:
    return Decimal(numbers.to_text(number))


def number_in(words: str) -> Decimal | None:
    """A number as a person may type it."""
    try:
        return decimal(numbers.from_text(words.replace(",", ".").replace("−", "-")))
    except Fault:
        return None
