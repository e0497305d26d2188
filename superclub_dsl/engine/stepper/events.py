"""What the stepper tells its observer, each just after it has happened."""

from collections.abc import Callable
from typing import Any, NamedTuple

from superclub_dsl.kernel import Message, Request
from superclub_dsl.program import Procedure, code


class Entered(NamedTuple):
    procedure: Procedure
    arguments: list[Any]


class Left(NamedTuple):
    procedure: Procedure
    result: Any


class Wrote(NamedTuple):
    statement: code.Write
    holder: int
    before: Any
    value: Any


class Moved(NamedTuple):
    statement: code.Move | code.Create
    card: int
    place: int


class Tested(NamedTuple):
    statement: code.Branch
    held: bool


class Said(NamedTuple):
    """In secret, nobody hears it until it is `Revealed`."""

    statement: code.Say
    message: Message
    in_secret: bool


class Answered(NamedTuple):
    statement: code.Stmt
    request: Request
    answer: Any


class Directed(NamedTuple):
    statement: code.Direction


class SecretTurn(NamedTuple):
    """A `secretly` block has begun, or has passed to another seat."""


class Revealed(NamedTuple):
    seats: tuple[int, ...]
    messages: tuple[Message, ...]


class Ended(NamedTuple):
    """Told before the phases are left."""

    statement: code.EndGame


class Finished(NamedTuple):
    """An instruction is over, whatever it was."""


Event = (
    Entered
    | Left
    | Wrote
    | Moved
    | Tested
    | Said
    | Answered
    | Directed
    | SecretTurn
    | Revealed
    | Ended
    | Finished
)
Observer = Callable[[Event], None]


def heard(event: Event) -> tuple[Message, ...]:
    """What is heard of it now."""
    if isinstance(event, Said) and not event.in_secret:
        return (event.message,)
    return event.messages if isinstance(event, Revealed) else ()
