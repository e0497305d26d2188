"""Which of a card's numbers are its price, where the rules don't say."""

from collections import Counter, defaultdict

from superclub_dsl.lab.reading import played, read_in_play
from superclub_dsl.program import (
    NUMBER,
    Apply,
    Assign,
    Expr,
    Field,
    Local,
    Op,
    Program,
    Read,
    Tag,
    Write,
    reach,
)

_SMALLER_SIDE = {Op.AT_MOST: 0, Op.AT_LEAST: 1, Op.GREATER: 0, Op.LESS: 1}  # the last two, to refuse a card


def fields_in(expr: Expr) -> set[Field]:
    return {each.field for each in reach([expr]) if isinstance(each, Read) and each.field.type == NUMBER}


def cost_fields(program: Program) -> list[Field]:
    """Those that are called a cost or a price. Or else those that are weighed against a purse, and taken
    from it; there may be several, as with wood and stone."""
    numbers = [each for each in program.fields if each.owner.tag == Tag.CARD and each.type == NUMBER]
    if named := [each for each in numbers if {"cost", "price"} & set(each.name.lower().split("_"))]:
        return named
    weighed, paid = defaultdict[Field, set[object]](set), Counter[tuple[Field, object]]()
    for each in read_in_play(program):
        if isinstance(each, Apply) and (side := _SMALLER_SIDE.get(each.operation)) is not None:
            for field in fields_in(each.arguments[side]):
                weighed[field].add(_purse(each.arguments[1 - side]))
    for _, statement in played(program):
        match statement:
            case (
                Write(value=Apply(operation=Op.SUBTRACT, arguments=[purse, amount]))
                | Assign(value=Apply(operation=Op.SUBTRACT, arguments=[purse, amount]))
            ):
                paid.update((field, _purse(purse)) for field in fields_in(amount))
    return [each for each in numbers if any(purse and paid[each, purse] for purse in weighed[each])]


def _purse(expr: Expr) -> object:
    """A field of a seat or of the table, or a local."""
    if isinstance(expr, Read):
        return expr.field if expr.field.holder != "card" else None
    return ("local", expr.key) if isinstance(expr, Local) else None
