"""Values as one seat may know them: a card that it can't see has no name."""

from collections.abc import Iterator
from decimal import Decimal
from itertools import repeat
from typing import Any

from superclub_dsl.base import numbers
from superclub_dsl.base.faults import Fault
from superclub_dsl.engine.stepper.errors import PlayError
from superclub_dsl.engine.stepper.evaluator import Evaluator
from superclub_dsl.program.code import Value
from superclub_dsl.program.showing import as_plain, as_text
from superclub_dsl.program.types import Tag, Type

UNSEEN = "an unseen card"


class Sight:
    """One seat's, or with none an onlooker's."""

    def __init__(self, evaluator: Evaluator, seat: int | None) -> None:
        self.evaluator, self.seat = evaluator, seat
        self.program, self.state = evaluator.program, evaluator.state

    def sees(self, card: int) -> bool:
        """A mistake in a clause on `visible` leaves the card unseen."""
        try:
            return self.evaluator.sees(self.seat, card)
        except (Fault, PlayError) as failure:
            self.failed(failure, self.program.visible, "so the card stays unseen")
            return False

    def failed(self, failure: Fault | PlayError, value: Value, consequence: str) -> None:
        pass

    def plain(self, of: Type, value: Any) -> Any:
        if of.tag in (Tag.LIST, Tag.PARTS) and value is not None:
            return [self.plain(*each) for each in _inside(of, value)]
        if of.tag == Tag.CARD and value is not None and not self.sees(value):
            return UNSEEN
        return as_plain(self.program, self.state, of, value)

    def spoken(self, of: Type, value: Any) -> str:
        """The value as it reads in a sentence."""
        if value is None:
            return "none"
        if of.tag in (Tag.LIST, Tag.PARTS):
            items = ((inner.tag, self.spoken(inner, item)) for inner, item in _inside(of, value))
            return ", ".join(f"[{item}]" if tag == Tag.LIST else item for tag, item in items) or "nothing"
        return (
            str(self.plain(of, value)) if of.tag == Tag.CARD else as_text(self.program, self.state, of, value)
        )


def _inside(of: Type, value: Any) -> Iterator[tuple[Type, Any]]:
    return zip(of.of if of.tag == Tag.PARTS else repeat(of.of), value, strict=False)


def cards_among(of: Type, value: Any) -> list[int]:
    if of.tag in (Tag.LIST, Tag.PARTS) and value is not None:
        return [card for each in _inside(of, value) for card in cards_among(*each)]
    return [value] if of.tag == Tag.CARD and value else []


def decimal(number: int) -> Decimal:
    return Decimal(numbers.to_text(number))


def number_in(words: str) -> Decimal | None:
    """A number as a person may type it."""
    try:
        return decimal(numbers.from_text(words.replace(",", ".").replace("−", "-")))
    except Fault:
        return None
