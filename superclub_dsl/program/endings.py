"""Whether it is up to the seats when a loop ends."""

from collections.abc import Hashable, Iterator

from superclub_dsl.kernel import NAME, OWNER, TRAITS, ZONE
from superclub_dsl.program import code
from superclub_dsl.program.analysis import reach, statement_parts, statements, walk
from superclub_dsl.program.code import Procedure, Stmt
from superclub_dsl.program.model import Program

_CHOICE, _END, _PLACES = "choice", "end", "places"

Holdings = set[Hashable]
"""Locals by procedure and key, results by procedure, columns, and the three above."""


def may_end_by_choice(program: Program) -> bool:
    """False only if every `while` of the designer's, once entered, lasts as long whatever is answered."""
    return any(
        _ends_by_choice(procedure, each)
        for procedure in program.procedures
        for each in statements(procedure.body)
        if isinstance(each, code.Loop) and each.items is None and not each.site[0].bundled
    )


def _ends_by_choice(home: Procedure, loop: code.Loop) -> bool:
    flows = list(_flows(home, loop.body, set(), {_END}, {_END}, set()))
    swayed: Holdings = {_CHOICE}
    while more := {target for sources, targets in flows if sources & swayed for target in targets} - swayed:
        swayed |= more
    return _END in swayed


def _flows(
    home: Procedure,
    block: list[Stmt],
    tests: Holdings,
    on_break: Holdings,
    on_return: Holdings,
    seen: set[Procedure],
) -> Iterator[tuple[Holdings, Holdings]]:
    """For each statement, all that it rests on and all that it may change."""
    for each in block:
        sources = tests | _read(home, each)
        match each:
            case code.Assign() | code.RollDice():
                yield sources, {(home, each.key)}
            case code.Decide():
                yield {_CHOICE}, {(home, each.key), *[_PLACES] * bool(each.zones)}
            case code.Write():
                yield sources, {each.target.field.column}
            case code.ResetCards():
                yield sources, {each.field.column}
            case code.Move() | code.ShufflePlace():
                yield sources, {_PLACES}
            case code.Create():
                yield sources, {_PLACES, (home, each.key), *(field.column for field, _ in each.fields)}
            case code.Break():
                yield sources, on_break
            case code.Return():
                yield sources, on_return
            case code.EndGame():
                yield tests, {_END}
            case code.Branch():
                yield from _flows(home, each.then + each.otherwise, sources, on_break, on_return, seen)
            case code.Loop():
                turns: Holdings = {(home, id(each))}
                yield sources | turns, {(home, each.key)}
                yield from _flows(home, each.body, sources | turns, turns, on_return, seen)
            case code.Invoke():
                callee = each.procedure
                yield sources, {callee}
                yield {callee}, {(home, each.key)}
                if callee not in seen:
                    seen.add(callee)
                    yield from _flows(callee, callee.body, {callee}, set(), {callee}, seen)


def _read(home: Procedure, statement: Stmt) -> Holdings:
    roots = statement_parts(statement)
    found: Holdings = {(home, each.key) for each in walk(roots) if isinstance(each, code.Local)}
    for each in reach(roots):
        if isinstance(each, code.Read):
            found.add(_PLACES if each.field.column in (ZONE, OWNER) else each.field.column)
        elif _looks_at_table(each):
            found |= {_PLACES, NAME, TRAITS}
    return found


def _looks_at_table(expr: code.Expr) -> bool:
    if isinstance(expr, code.Call):
        return any(each.carrier for each in expr.value.modifiers)
    return isinstance(expr, code.Apply) and expr.operation.reads_table
