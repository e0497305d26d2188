"""Where the rules end a game, and what they go by. It is read from the program, so it holds for any game."""

from collections.abc import Iterator
from typing import NamedTuple

from superclub_dsl.program import (
    NUMBER,
    SEAT,
    Apply,
    Branch,
    Break,
    Call,
    Comprehension,
    Const,
    EndGame,
    Expr,
    Field,
    Invoke,
    Local,
    Loop,
    Op,
    Procedure,
    Program,
    Read,
    Role,
    Stmt,
    Value,
    called_from,
    walk,
)

SeatFigure = Field | Value
"""A number that each seat has."""

_Tests = list[tuple[Expr, bool]]
_WAYS = {Op.GREATER: "highest", Op.AT_LEAST: "highest", Op.LESS: "lowest", Op.AT_MOST: "lowest"}


class GameEnding(NamedTuple):
    """One `end game`."""

    statement: EndGame
    procedure: Procedure
    tests: _Tests  # the conditions that lead to it, each with whether it held

    @property
    def figures(self) -> list[SeatFigure]:
        read = walk([_opened(self.statement.winner), *(test for test, _ in self.tests)])
        return list(dict.fromkeys(found[0] for each in read if (found := _figure(each))))[::-1]

    @property
    def best(self) -> tuple[str, SeatFigure] | None:
        """Such as `highest` and `score`, where the winner is plainly picked so."""
        return _best(_opened(self.statement.winner))


def endings_of(program: Program) -> list[GameEnding]:
    procedures = called_from(program.main) if program.main else []
    steps = {each: list(_steps(each.body, [])) for each in procedures}
    calls: dict[Procedure, list[tuple[Procedure, _Tests]]] = {}
    for caller in procedures:
        for step, tests in steps[caller]:
            if isinstance(step, Invoke):
                calls.setdefault(step.procedure, []).append((caller, tests))

    def leading_to(procedure: Procedure, tests: _Tests) -> _Tests:
        """An `end game` that nothing guards comes when its phase is called, if just one place does so."""
        while not tests and procedure is not program.main and len(calls[procedure]) == 1:
            procedure, tests = calls[procedure][0]
        return tests

    return [
        GameEnding(step, each, leading_to(each, tests))
        for each in procedures
        for step, tests in steps[each]
        if isinstance(step, EndGame) and not step.is_repeat
    ]


def _steps(block: list[Stmt], tests: _Tests) -> Iterator[tuple[Stmt, _Tests]]:
    for statement in block:
        yield statement, tests
        if isinstance(statement, Branch):
            yield from _steps(statement.then, [*tests, (statement.condition, True)])
            yield from _steps(statement.otherwise, [*tests, (statement.condition, False)])
        elif isinstance(statement, Loop):
            items = statement.items
            taken = [each.condition for each in items.passes] if isinstance(items, Comprehension) else []
            yield from _steps(statement.body, [*tests, *((each, True) for each in taken if each)])
            if not tests and (going_on := _only_exit(statement)):
                tests = [(going_on, False)]


def _only_exit(loop: Loop) -> Expr | None:
    """The condition of a `while` that no `break` leaves."""

    def breaks(block: list[Stmt]) -> bool:
        inner = (breaks(each.then + each.otherwise) for each in block if isinstance(each, Branch))
        return any(isinstance(each, Break) for each in block) or any(inner)

    match loop.body:
        case [Branch(then=[], otherwise=[Break()]) as test, *rest] if not (loop.items or breaks(rest)):
            return test.condition
    return None


def home_of_procedure(program: Program, procedure: Procedure) -> Procedure:
    """Where a phase has hooks, its own statements have moved to a `body`."""
    if procedure.role != Role.BODY or not procedure.site[0].text:
        return procedure
    return next(each for each in program.procedures if each.site == procedure.site)


def _opened(expr: Expr) -> Expr:
    while isinstance(expr, Call) and not (expr.arguments or expr.value.modifiers):
        expr = expr.value.formula
    return expr


def _figure(expr: Expr) -> tuple[SeatFigure, Expr] | None:
    """With whose it is."""
    if expr.type == NUMBER and isinstance(expr, Read) and expr.field.holder == "seat":
        return expr.field, expr.subject
    if expr.type == NUMBER and isinstance(expr, Call) and [each.type for each in expr.arguments] == [SEAT]:
        return expr.value, expr.arguments[0]
    return None


def _is_same(one: Expr, other: Expr) -> bool:
    """Whether both are plainly one seat."""
    if isinstance(one, Apply) and isinstance(other, Apply):
        pairs = zip(one.arguments, other.arguments, strict=False)
        return one.operation == other.operation == Op.SEAT and all(_is_same(*each) for each in pairs)
    return isinstance(one, Const | Local) and type(one) is type(other) and one[2:] == other[2:]


def _of_each_seat(expr: Expr) -> SeatFigure | None:
    match expr:
        case Comprehension(passes=[(key, Apply(operation=Op.SEATS), None)]) if found := _figure(expr.item):
            return found[0] if isinstance(found[1], Local) and found[1].key == key else None
    return None


def _best(winner: Expr) -> tuple[str, SeatFigure] | None:
    match winner:
        # if A.score > B.score then A else …
        case Apply(operation=Op.IF, arguments=[Apply(arguments=[left, right]) as test, first, rest]):
            one, other, way = _figure(left), _figure(right), _WAYS.get(test.operation)
            if way and one and other and one[0] is other[0] and _is_same(one[1], first):
                agrees = _is_same(other[1], rest) or _best(rest) == (way, one[0])
                return (way, one[0]) if agrees or (isinstance(rest, Const) and rest.value is None) else None
        # [each for each in seats where each.score == max(other.score for other in seats)]
        case Comprehension(
            item=Local() as seat,
            passes=[(_, Apply(operation=Op.SEATS), Apply(operation=Op.EQUAL, arguments=[own, extreme]))],
        ) if isinstance(extreme := _opened(extreme), Apply) and extreme.operation in (Op.MOST, Op.LEAST):
            found = _figure(own)
            if found and _is_same(found[1], seat) and _of_each_seat(extreme.arguments[0]) is found[0]:
                return "highest" if extreme.operation == Op.MOST else "lowest", found[0]
    return None
