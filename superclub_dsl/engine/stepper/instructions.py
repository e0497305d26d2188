"""A procedure as a flat list, so that a place in it is one number and a frame is easy to copy."""

from enum import Enum, auto
from typing import Any, NamedTuple, assert_never

from superclub_dsl.program import Procedure, Stmt, code


class Step(Enum):
    ASSIGN = auto()
    WRITE = auto()
    RESET = auto()
    INVOKE = auto()
    RETURN = auto()
    END = auto()
    CREATE = auto()
    MOVE = auto()
    SHUFFLE = auto()
    SAY = auto()
    DIRECT = auto()
    FIRST_DIE = auto()
    ANOTHER_DIE = auto()
    CHOOSE = auto()
    ARRANGE = auto()
    TEST = auto()
    JUMP = auto()
    FIRST_ITEM = auto()
    NEXT_ITEM = auto()
    TURN = auto()

    __hash__ = object.__hash__


class Instruction(NamedTuple):
    """A test, a next item, a turn and a jump may go to `target`.

    A loop keeps its items and its position among them in the local `~key`.
    """

    step: Step
    statement: Any
    target: int = -1


def flatten(procedure: Procedure) -> list[Instruction]:
    flat: list[Instruction] = []
    _block([*procedure.body, code.Return(procedure.site, None)], flat, [])
    return flat


def _block(block: list[Stmt], flat: list[Instruction], breaks: list[int]) -> None:
    for statement in block:
        match statement:
            case code.Branch():
                _branch(statement, flat, breaks)
            case code.Loop():
                _loop(statement, flat)
            case code.Break():
                breaks.append(_add(Step.JUMP, statement, flat))
            case code.RollDice():
                _add(Step.FIRST_DIE, statement, flat)
                flat += [Instruction(Step.ANOTHER_DIE, statement)] * (statement.dice - 1)
            case code.Decide():
                _add(Step.CHOOSE if statement.zones is None else Step.ARRANGE, statement, flat)
            case code.Assign():
                _add(Step.ASSIGN, statement, flat)
            case code.Write():
                _add(Step.WRITE, statement, flat)
            case code.ResetCards():
                _add(Step.RESET, statement, flat)
            case code.Invoke():
                _add(Step.INVOKE, statement, flat)
            case code.Return():
                _add(Step.RETURN, statement, flat)
            case code.EndGame():
                _add(Step.END, statement, flat)
            case code.Create():
                _add(Step.CREATE, statement, flat)
            case code.Move():
                _add(Step.MOVE, statement, flat)
            case code.ShufflePlace():
                _add(Step.SHUFFLE, statement, flat)
            case code.Say():
                _add(Step.SAY, statement, flat)
            case code.Direction():
                _add(Step.DIRECT, statement, flat)
            case _:
                assert_never(statement)


def _branch(branch: code.Branch, flat: list[Instruction], breaks: list[int]) -> None:
    jump = _add(Step.TEST, branch, flat)
    _block(branch.then, flat, breaks)
    if branch.otherwise:
        test, jump = jump, _add(Step.JUMP, branch, flat)
        _land(test, flat)
        _block(branch.otherwise, flat, breaks)
    _land(jump, flat)


def _loop(loop: code.Loop, flat: list[Instruction]) -> None:
    if loop.items is not None:
        _add(Step.FIRST_ITEM, loop, flat)
    top = len(flat)
    exits = [] if loop.items is None else [_add(Step.NEXT_ITEM, loop, flat)]
    _block(loop.body, flat, exits)
    flat.append(Instruction(Step.TURN, loop, top))
    for each in exits:
        _land(each, flat)


def _add(step: Step, statement: Stmt, flat: list[Instruction]) -> int:
    flat.append(Instruction(step, statement))
    return len(flat) - 1


def _land(jump: int, flat: list[Instruction]) -> None:
    flat[jump] = flat[jump]._replace(target=len(flat))
