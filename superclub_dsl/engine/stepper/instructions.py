"""A procedure as a flat list, so that a place in it is one number and a frame is easy to copy."""

from typing import Any, NamedTuple

from superclub_dsl.program import code
from superclub_dsl.program.code import Stmt
from superclub_dsl.program.model import Procedure


class Instruction(NamedTuple):
    """`step` names the stepper's method. `test`, `next_item`, `turn` and `jump` may go to `target`.

    A loop keeps its items and its position among them in the local `~key`.
    """

    step: str
    statement: Any
    target: int = -1


_PLAIN = {code.Assign: "assign", code.Write: "write", code.Invoke: "invoke", code.Create: "create"}


def flatten(procedure: Procedure) -> list[Instruction]:
    flat: list[Instruction] = []
    _block(procedure.body, flat, [])
    flat.append(Instruction("return", code.Act(procedure.site, "return", [])))
    return flat


def _block(block: list[Stmt], flat: list[Instruction], breaks: list[int]) -> None:
    for statement in block:
        if isinstance(statement, code.Branch):
            test = _forward("test", statement, flat)
            _block(statement.then, flat, breaks)
            if statement.otherwise:
                skip = _forward("jump", statement, flat)
                _land(test, flat)
                _block(statement.otherwise, flat, breaks)
                _land(skip, flat)
            else:
                _land(test, flat)
        elif isinstance(statement, code.Loop):
            _loop(statement, flat)
        elif isinstance(statement, code.Throw):
            flat += [
                Instruction("first_die", statement),
                *[Instruction("another_die", statement)] * (statement.dice - 1),
            ]
        elif isinstance(statement, code.Decide):
            flat.append(Instruction("choose" if statement.zones is None else "arrange", statement))
        elif not isinstance(statement, code.Act):
            flat.append(Instruction(_PLAIN[type(statement)], statement))
        elif statement.verb == "break":
            breaks.append(_forward("jump", statement, flat))
        else:
            flat.append(
                Instruction(
                    "script" if statement.verb in ("expect", "dice", "answers") else statement.verb, statement
                )
            )


def _loop(loop: code.Loop, flat: list[Instruction]) -> None:
    exits = []
    if loop.items is not None:
        flat.append(Instruction("first_item", loop))
    top = len(flat)
    if loop.items is not None:
        exits.append(_forward("next_item", loop, flat))
    _block(loop.body, flat, exits)
    flat.append(Instruction("turn", loop, top))
    for each in exits:
        _land(each, flat)


def _forward(step: str, statement: Stmt, flat: list[Instruction]) -> int:
    flat.append(Instruction(step, statement))
    return len(flat) - 1


def _land(jump: int, flat: list[Instruction]) -> None:
    flat[jump] = flat[jump]._replace(target=len(flat))
