"""Lifts dice out of expressions into statements, so that every expression is pure."""

from collections.abc import Callable

from superclub_dsl.base import ONE
from superclub_dsl.program import (
    BOOL,
    NUMBER,
    RAW,
    Apply,
    Assign,
    Branch,
    Call,
    Comprehension,
    Const,
    Expr,
    Local,
    Loop,
    Op,
    Read,
    RollDice,
    Stmt,
    list_of,
    walk,
)


def hoist(expr: Expr, block: list[Stmt], new_key: Callable[[], int]) -> Expr:
    """Add the expression's rolls to `block`, left to right, and give what is left of it."""
    if not any(isinstance(part, Apply) and part.operation == Op.ROLL for part in walk([expr])):
        return expr
    if isinstance(expr, Read):
        return expr._replace(subject=hoist(expr.subject, block, new_key))
    if isinstance(expr, Comprehension):
        return _gather(expr, block, new_key)
    assert isinstance(expr, Apply | Call)
    if isinstance(expr, Apply) and expr.operation in (Op.AND, Op.OR, Op.IF):
        return _branching(expr, block, new_key)
    arguments = [hoist(argument, block, new_key) for argument in expr.arguments]
    if isinstance(expr, Call) or expr.operation != Op.ROLL:
        return expr._replace(arguments=arguments)
    dice, faces = arguments
    assert isinstance(dice, Const)
    rolled = Local(NUMBER, expr.site, new_key())
    if expr.type == NUMBER:
        block.append(RollDice(expr.site, rolled.key, dice.value, faces))
        return rolled
    return _any_item(expr, faces, rolled, block, new_key)


def _any_item(
    roll: Apply, source: Expr, position: Local, block: list[Stmt], new_key: Callable[[], int]
) -> Expr:
    """Dice show numbers, so from a list of anything else the die picks a position."""
    site, items = roll.site, Local(source.type, source.site, new_key())
    ends: list[Expr] = [Const(NUMBER, site, ONE), Apply(NUMBER, site, Op.COUNT, [items])]
    block += [
        Assign(site, items.key, source),
        RollDice(site, position.key, 1, Apply(list_of(NUMBER), site, Op.RANGE, ends)),
    ]
    return Apply(roll.type, site, Op.ITEM, [items, position])


def _branching(expr: Apply, block: list[Stmt], new_key: Callable[[], int]) -> Expr:
    """Dice in a part that isn't needed are never rolled."""
    site = expr.site
    condition, *sides = expr.arguments
    if expr.operation != Op.IF:
        settled = Const(BOOL, site, expr.operation == Op.OR)
        second = Apply(BOOL, site, Op.NOT, [Apply(BOOL, site, Op.NOT, sides)])  # so that none is refused
        sides = [settled, second] if expr.operation == Op.OR else [second, settled]
    condition = hoist(condition, block, new_key)
    outcome = Local(expr.type, site, new_key())
    branches: list[list[Stmt]] = [[], []]
    for branch, side in zip(branches, sides, strict=True):
        branch.append(Assign(site, outcome.key, hoist(side, branch, new_key)))
    block.append(Branch(site, condition, branches[0], branches[1]))
    return outcome


def _gather(expr: Comprehension, block: list[Stmt], new_key: Callable[[], int]) -> Expr:
    site = expr.site
    gathered = Local(expr.type, site, new_key())
    block.append(Assign(site, gathered.key, Const(expr.type, site, [])))
    for each in expr.passes:
        body: list[Stmt] = []
        block.append(Loop(site, each.key, hoist(each.items, block, new_key), body))
        block = body
        if each.condition is not None:
            body = []
            block.append(Branch(site, hoist(each.condition, block, new_key), body, []))
            block = body
    item = hoist(expr.item, block, new_key)
    if expr.order is not None:
        item = Apply(RAW, site, Op.TUPLE, [hoist(expr.order, block, new_key), item])
    longer = Apply(expr.type, site, Op.JOIN, [gathered, Apply(expr.type, site, Op.LIST, [item])])
    block.append(Assign(site, gathered.key, longer))
    return gathered if expr.order is None else Apply(expr.type, site, Op.BY_KEYS, [gathered])
