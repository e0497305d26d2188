"""All that a stepper has still to do, as a procedure that starts from the table as it lies."""

from collections.abc import Sequence

from superclub_dsl.engine.stepper.instructions import Step
from superclub_dsl.engine.stepper.stepper import Activation
from superclub_dsl.program import BOOL, RAW, Assign, Const, Local, Procedure, Role, Stmt, code, statements


def continuation(frames: Sequence[Activation]) -> Procedure:
    """The instruction in hand is done afresh. An open `secretly` block goes on in the open."""
    inner: Procedure | None = None
    for frame in reversed(frames):
        step, statement, _ = frame.current
        if inner:
            first: list[Stmt] = [statement._replace(procedure=inner, arguments=[])]
        elif step is Step.TURN:
            first = [_resumed(frame, statement, [])]
        else:
            first = [statement]
        rest = Procedure(Role.BODY, frame.procedure.name, frame.procedure.site)
        rest.number, rest.type, rest.parameters = -frames.index(frame) - 1, frame.procedure.type, []
        held = [
            Assign(rest.site, key, Const(RAW, rest.site, value))
            for key, value in frame.scope.items()
            if key >= 0
        ]
        rest.body, inner = [*held, *_from(frame, frame.procedure.body, statement, first)], rest
    assert inner
    return inner


def _from(frame: Activation, block: list[Stmt], statement: Stmt, first: list[Stmt]) -> list[Stmt]:
    """The block from this statement on, with `first` in its place."""
    for at, each in enumerate(block):
        if each is statement:
            return [*first, *block[at + 1 :]]
        if isinstance(each, code.Branch) and _holds(each, statement):
            arm = each.then if any(_holds(one, statement) for one in each.then) else each.otherwise
            return [*_from(frame, arm, statement, first), *block[at + 1 :]]
        if isinstance(each, code.Loop) and _holds(each, statement):
            return [_resumed(frame, each, _from(frame, each.body, statement, first)), *block[at + 1 :]]
    return first  # the `return` that every procedure ends in


def _holds(outer: Stmt, statement: Stmt) -> bool:
    return any(each is statement for each in statements([outer]))


def _resumed(frame: Activation, loop: code.Loop, rest_of_turn: list[Stmt]) -> Stmt:
    site = loop.site
    has_turned = Local(BOOL, site, -1 - loop.key)
    items, done = frame.scope[~loop.key] if loop.items else ([], 0)
    body: list[Stmt] = [
        code.Branch(
            site,
            has_turned,
            loop.body,
            [Assign(site, has_turned.key, Const(BOOL, site, True)), *rest_of_turn],
        )
    ]
    left = loop.items and Const(loop.items.type, site, list(items[done - 1 :]))
    start = Assign(site, has_turned.key, Const(BOOL, site, False))
    return code.Branch(site, Const(BOOL, site, True), [start, code.Loop(site, loop.key, left, body)], [])
