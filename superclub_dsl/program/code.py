"""Expressions, which are pure, and statements, which do everything else.

A local is a number. A value's or procedure's parameters are its locals 0, 1, 2 and so on.
"""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, Literal, NamedTuple

from superclub_dsl.base.diagnostics import Location, Source, Span
from superclub_dsl.program.operations import Op
from superclub_dsl.program.types import Type

if TYPE_CHECKING:
    from superclub_dsl.program.model import Field, Procedure, Value

Site = tuple[Source, Span]


def locate(site: Site) -> Location:
    return site[0].locate(site[1])


def quoted(site: Site) -> str:
    """The text at a site, on one line and cut to a readable length."""
    text = " ".join(site[0].text[slice(*site[1])].split())
    return text if len(text) <= 100 else text[:99] + "…"


class Const(NamedTuple):
    type: Type
    site: Site
    value: Any


class Local(NamedTuple):
    type: Type
    site: Site
    key: int


class Read(NamedTuple):
    """A field of a card, seat or member. A `state` is a field of the table, whose number is 0."""

    type: Type
    site: Site
    field: Field
    subject: Expr


class Apply(NamedTuple):
    type: Type
    site: Site
    operation: Op
    arguments: list[Expr]


class Call(NamedTuple):
    type: Type
    site: Site
    value: Value
    arguments: list[Expr]


class Pass(NamedTuple):
    """One `for` of a comprehension."""

    key: int
    items: Expr
    condition: Expr | None


class Comprehension(NamedTuple):
    type: Type
    site: Site
    item: Expr
    passes: list[Pass]
    order: Expr | None


class Suppose(NamedTuple):
    type: Type
    site: Site
    subject: Expr
    changes: list[tuple[Read, Expr]]


Expr = Const | Local | Read | Apply | Call | Comprehension | Suppose


class Assign(NamedTuple):
    site: Site
    key: int
    value: Expr


class Write(NamedTuple):
    site: Site
    target: Read
    value: Expr


class ResetCards(NamedTuple):
    """Sets a field of every card that has it, wherever it lies, to what a new card starts with."""

    site: Site
    field: Field


class Invoke(NamedTuple):
    """When the game ends inside a call, its caller ends too; unless the call has an `ended_key`. Then that
    local becomes true, `key` keeps what it had, and the caller goes on."""

    site: Site
    key: int | None
    procedure: Procedure
    arguments: list[Expr]
    ended_key: int | None = None


class RollDice(NamedTuple):
    """The sum of some dice. `faces` is a list, or a number of sides."""

    site: Site
    key: int
    dice: int
    faces: Expr


class Create(NamedTuple):
    site: Site
    key: int
    card_type: int
    fields: list[tuple[Field, Expr]]
    place: Expr
    slot: Expr | None


class Move(NamedTuple):
    site: Site
    card: Expr
    place: Expr
    slot: Expr | None


class ShufflePlace(NamedTuple):
    site: Site
    place: Expr


class Say(NamedTuple):
    site: Site
    message: Expr
    audience: Expr | None = None  # a list of seats, if not all hear it


class EndGame(NamedTuple):
    site: Site
    winner: Expr  # a seat, or a list of them


class Return(NamedTuple):
    site: Site
    value: Expr | None


class Break(NamedTuple):
    site: Site


class Direction(NamedTuple):
    """A line of an example that speaks to whoever is running it."""

    site: Site
    word: Literal["expect", "dice", "answers"]
    arguments: list[Expr]


class Branch(NamedTuple):
    site: Site
    condition: Expr
    then: list[Stmt]
    otherwise: list[Stmt]
    when: Site | None = None  # where it tests a hook's `when`, that part of the text


class Loop(NamedTuple):
    """Once for each item; or, with no items, until `break`."""

    site: Site
    key: int
    items: Expr | None
    body: list[Stmt]
    secretly: bool = False
    advice: Expr | None = None  # how good the table is for the seat once all have shown; only bots read it


class Decide(NamedTuple):
    """`chooses`, or with `zones`, `arranges`. The local `key` holds the option being judged, and
    after a choice the answer. With `taking`, a list of the fewest and the most, that is a list."""

    site: Site
    number: int
    key: int
    name: str
    seat: Expr
    options: Expr
    optional: bool
    prompt: Expr | None
    advice: Expr | None
    zones: Expr | None = None
    counts: Expr | None = None
    condition: Expr | None = None
    taking: Expr | None = None
    part_names: tuple[str, ...] = ()  # if each option is a tuple

    @property
    def answer_type(self) -> Type:
        held: Type = self.options.type if self.taking else self.options.type.of
        return held


Stmt = (
    Assign
    | Write
    | ResetCards
    | Invoke
    | RollDice
    | Create
    | Move
    | ShufflePlace
    | Say
    | EndGame
    | Return
    | Break
    | Direction
    | Branch
    | Loop
    | Decide
)
