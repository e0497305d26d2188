"""Short ways to write the program form by hand. Each piece takes the site of its first part."""

from collections.abc import Callable

from superclub_dsl.program import (
    BOOL,
    NONE,
    NUMBER,
    RAW,
    Apply,
    Branch,
    Comprehension,
    Const,
    Expr,
    Field,
    Local,
    Loop,
    Op,
    Pass,
    Read,
    Stmt,
    Type,
    Write,
    list_of,
)


def holds(operation: Op, first: Expr, *others: Expr) -> Expr:
    return Apply(BOOL, first.site, operation, [first, *others])


def is_none(value: Expr) -> Expr:
    return holds(Op.EQUAL, value, Const(NONE, value.site, None))


def is_there(value: Expr) -> Expr:
    return holds(Op.UNEQUAL, value, Const(NONE, value.site, None))


def has_items(items: Expr) -> Expr:
    return holds(Op.GREATER, Apply(NUMBER, items.site, Op.COUNT, [items]), Const(NUMBER, items.site, 0))


def either(test: Expr, then: Expr, otherwise: Expr) -> Expr:
    return Apply(
        otherwise.type if then.type == NONE else then.type, test.site, Op.IF, [test, then, otherwise]
    )


def field_of(subject: Expr, field: Field) -> Read:
    return Read(field.type, subject.site, field, subject)


def part_of(whole: Expr, at: int, of: Type) -> Expr:
    return Apply(of, whole.site, Op.PART, [whole, Const(RAW, whole.site, at)])


def listing(item: Expr) -> Expr:
    return Apply(list_of(item.type), item.site, Op.LIST, [item])


def changed(items: Expr, operation: Op, others: Expr) -> Expr:
    return Apply(items.type, items.site, operation, [items, others])


def each_of(item: Local, items: Expr, made: Expr | None = None, test: Expr | None = None) -> Expr:
    """`[made for item in items where test]`."""
    made = made or item
    return Comprehension(list_of(made.type), items.site, made, [Pass(item.key, items, test)], None)


def only_if(test: Expr, *block: Stmt) -> Stmt:
    return Branch(test.site, test, list(block), [])


def restore(target: Read, value: Expr) -> Stmt:
    """Only what differs is written, so that a seat acting `secretly` may restore what it has changed."""
    is_emptied = isinstance(value, Const) and value.value == []
    return only_if(
        has_items(target) if is_emptied else holds(Op.UNEQUAL, target, value),
        Write(target.site, target, value),
    )


def rewrite(block: list[Stmt], replace: Callable[[Stmt], list[Stmt]]) -> None:
    """Puts others in the place of each statement that holds no block."""
    made: list[Stmt] = []
    for each in block:
        if isinstance(each, Branch | Loop):
            for inner in (each.then, each.otherwise) if isinstance(each, Branch) else (each.body,):
                rewrite(inner, replace)
            made.append(each)
        else:
            made += replace(each)
    block[:] = made
