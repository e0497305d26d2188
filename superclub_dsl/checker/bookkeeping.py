"""What the checker adds to a program for the forms that need a memory. A game has only those that it uses."""

from itertools import count
from typing import NamedTuple

from superclub_dsl.kernel import Holder
from superclub_dsl.program import (
    Const,
    Expr,
    Field,
    Modifier,
    Procedure,
    Program,
    Role,
    Site,
    Tag,
    Type,
    Value,
    Write,
)

_FIRST_KEY = 5_000_000  # clear of the locals of every frame and default


class LastingModifier(NamedTuple):
    """Each time that its statement runs, an item is added to each of its lists."""

    write: Write  # of the first list
    lists: list[Field]
    modifier: Modifier
    values: list[Value]
    parameter: int | None  # the card or seat that keeps the lists; otherwise the table does
    phase: Procedure


class LentTrait(NamedTuple):
    write: Write  # of the list of what this statement has given the card
    phase: Procedure


class Bookkeeping:
    def __init__(self, program: Program) -> None:
        self.program = program
        self.new_key = count(_FIRST_KEY).__next__
        self.lasting: list[LastingModifier | LentTrait] = []
        self.borrowed: Field | None = None  # the traits that a card has only for a time
        self.prints: dict[Field, Field] = {}  # for each field of a card, the one with its printed value
        self.resetting: Procedure | None = None
        self.true_owner: Field | None = None
        self.moving: Procedure | None = None  # the phase that zone hooks hook
        self.watched: tuple[set[int | None], set[int | None]] = set(), set()  # entered and left; none is any
        self.own_movers: set[int] = set()  # the traits that hook their own card's moves
        self.is_closed = False  # the table has been laid out, so it can have no more fields

    def field(self, name: str, of: Type, site: Site, doc: str = "") -> Field:
        field = Field(Role.KEPT, name, site, doc)
        field.type, field.column = of, -1
        field.default = Const(of, site, [] if of.tag == Tag.LIST else None)
        return field

    def column(self, name: str, holder: Holder, of: Type, site: Site) -> Field:
        field = self.field(name, of, site, name)
        self.program.add_column(field, holder)
        return field


def holder_of(subject: Expr) -> Holder:
    return "card" if subject.type.tag == Tag.CARD else "seat" if subject.type.tag == Tag.SEAT else "table"
