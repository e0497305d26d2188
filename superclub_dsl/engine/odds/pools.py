"""Lists in locals whose order doesn't matter, such as pools of dice, and the one way to write each."""

from collections import Counter
from collections.abc import Callable
from functools import partial
from typing import Any

from superclub_dsl.base import ONE
from superclub_dsl.engine.odds.orders import OrderNeeds
from superclub_dsl.program import (
    NUMBER,
    Apply,
    Assign,
    Comprehension,
    Const,
    Expr,
    Local,
    Op,
    Procedure,
    Tag,
    expressions,
    list_of,
    statements,
    walk,
)


def pools(
    procedure: Procedure, read: list[Local], shown: list[Expr], orders: OrderNeeds
) -> dict[int, Callable[[list[Any]], list[Any]]]:
    """For each such local, what turns its list into the simplest that would do as well.
    `read` has every mention of a local."""
    free = [each for each in read if each.type.tag == Tag.LIST and not orders.of_local(procedure, each.key)]
    if not free:
        return {}
    uses = Counter(each.key for each in read)
    copies: dict[int, int] = {}  # by local, the one that takes its list
    for statement in statements(procedure.body):
        if isinstance(statement, Assign) and _grows(statement):
            uses[statement.key] -= 1
        elif isinstance(statement, Assign) and isinstance(statement.value, Local):
            copies[statement.value.key] = statement.key
    taken: dict[int, list[tuple[int, bool]]] = {}
    for expr in [*expressions(procedure.body), *walk(shown)]:
        if found := _best_few(expr):
            taken.setdefault(found[0], []).append(found[1:])
    best = {key: ways[0] for key, ways in taken.items() if len(ways) == uses[key] and len(set(ways)) == 1}
    best |= {key: best[copy] for key, copy in copies.items() if uses[key] == 1 and copy in best}
    return {
        each.key: partial(_only_the_best, *best[each.key]) if each.key in best else in_any_order
        for each in free
    }


def in_any_order(items: list[Any]) -> list[Any]:
    return sorted(items, key=repr)


def _only_the_best(count: int, highest: bool, items: list[Any]) -> list[Any]:
    return items if None in items else sorted(items, reverse=highest)[:count]


def _grows(assignment: Assign) -> bool:
    """`pool += …`."""
    value = assignment.value
    return isinstance(value, Apply) and value.operation is Op.JOIN and _is(value.arguments[0], assignment.key)


def _best_few(expr: Expr) -> tuple[int, int, bool] | None:
    """For `take(3, [face for face in pool order by -face])`: the local, how many, and whether the highest."""
    match expr:
        case Apply(
            operation=Op.TAKE,
            arguments=[
                Const(value=int(count)),
                Comprehension(passes=[(face, Local() as pool, None)]) as ranked,
            ],
        ) if ranked.order and pool.type == list_of(NUMBER) and _is(ranked.item, face):
            order = ranked.order
            highest = (
                isinstance(order, Apply) and order.operation is Op.NEGATE and _is(order.arguments[0], face)
            )
            if highest or _is(order, face):
                return pool.key, max(0, count // ONE), highest
    return None


def _is(expr: Expr, key: int) -> bool:
    return isinstance(expr, Local) and expr.key == key
