"""The types of operators."""

from contextlib import suppress

from superclub_dsl.base import Fault, numbers
from superclub_dsl.checker.lowering.coercion import (
    advice,
    as_list,
    as_targets,
    coerce,
    invalid,
    item_type,
    unify,
    within_size,
)
from superclub_dsl.checker.lowering.frames import Frame
from superclub_dsl.kernel import ZONE
from superclub_dsl.program import (
    BOOL,
    NUMBER,
    TARGET,
    TEXT,
    TRAIT,
    UNKNOWN,
    Apply,
    Const,
    Expr,
    Op,
    Read,
    Site,
    Tag,
    common,
    described,
    is_place,
    list_of,
    quoted,
)

_ARITHMETIC = {"+": Op.ADD, "-": Op.SUBTRACT, "*": Op.MULTIPLY, "/": Op.DIVIDE, "%": Op.REMAINDER}
_ORDERINGS = {"<": Op.LESS, "<=": Op.AT_MOST, ">": Op.GREATER, ">=": Op.AT_LEAST}
_FOLDS = {"+": int.__add__, "-": int.__sub__, "*": numbers.multiply, "/": numbers.divide}
_LONGEST_FOLDED_RANGE = 100 * numbers.ONE


def operate(frame: Frame, site: Site, operator: str, operands: list[Expr]) -> Expr:
    if operator in ("and", "or", "not"):
        role = "what follows `not`" if operator == "not" else f"each side of `{operator}`"
        return Apply(BOOL, site, Op.called(operator), [coerce(frame, each, BOOL, role) for each in operands])
    if len(operands) == 1:
        number = coerce(frame, operands[0], NUMBER, "what follows `-`")
        if isinstance(number, Const) and number.type == NUMBER:
            return Const(NUMBER, site, -number.value)
        return Apply(NUMBER, site, Op.NEGATE, [number])
    left, right = operands
    if operator in ("==", "!="):
        return equality(frame, site, left, right, operator == "==")
    if operator in ("in", "not in"):
        found = _membership(frame, site, left, right)
        return found if operator == "in" else Apply(BOOL, site, Op.NOT, [found])
    if UNKNOWN in (left.type, right.type):
        return Const(BOOL, site, False) if operator in _ORDERINGS else invalid(site)
    if operator in "+-" and left.type.tag in (Tag.LIST, Tag.ZONE):
        return _combine_lists(frame, site, operator, left, right)
    if left.type == TEXT and (operator == "+" or operator in _ORDERINGS):
        right = coerce(frame, right, TEXT, f"what follows text and `{operator}`")
        result, operation = (TEXT, Op.JOIN_TEXT) if operator == "+" else (BOOL, _ORDERINGS[operator])
        return Apply(result, site, operation, [left, right])
    return _on_numbers(frame, site, operator, left, right)


def _on_numbers(frame: Frame, site: Site, operator: str, left: Expr, right: Expr) -> Expr:
    role = f"each side of `{operator}`"
    left = coerce(frame, left, NUMBER, role)
    right = right if left.type is UNKNOWN else coerce(frame, right, NUMBER, role)
    if operator in _ORDERINGS:
        return Apply(BOOL, site, _ORDERINGS[operator], [left, right])
    if UNKNOWN in (left.type, right.type):
        return invalid(site)
    if isinstance(left, Const) and isinstance(right, Const) and left.type == right.type == NUMBER:
        low, high = left.value, right.value
        if (
            operator == ".."
            and high - low <= _LONGEST_FOLDED_RANGE
            and low % numbers.ONE == high % numbers.ONE == 0
        ):
            return Const(list_of(NUMBER), site, list(range(low, high + 1, numbers.ONE)))
        # What can't be worked out is left for play, which may never reach it.
        with suppress(Fault):
            if operator in _FOLDS:
                return Const(NUMBER, site, numbers.bounded(_FOLDS[operator](low, high)))
    if operator == "..":
        return Apply(list_of(NUMBER), site, Op.RANGE, [left, right])
    return Apply(NUMBER, site, _ARITHMETIC[operator], [left, right])


def _combine_lists(frame: Frame, site: Site, operator: str, left: Expr, right: Expr) -> Expr:
    role = f"what follows a list and `{operator}`"
    if right.type.tag not in (Tag.LIST, Tag.ZONE):
        message = f"{role} must be a list, but `{quoted(right.site)}` is {described(right.type)}"
        frame.context.error(
            right.site, "wrong-type", message, f"for a list of one, write `[{quoted(right.site)}]`"
        )
        return invalid(site)
    shared, both = unify(
        frame, [as_list(frame, left, role), as_list(frame, right, role)], may_mix=operator == "+"
    )
    if shared is None:
        message = f"`{operator}` can't mix {described(both[0].type)} with {described(both[1].type)}"
        frame.context.error(site, "wrong-type", message)
        return invalid(site)
    if shared is UNKNOWN:
        return invalid(site)
    if operator == "-":
        return Apply(both[0].type, site, Op.WITHOUT_TRAITS if shared.of == TRAIT else Op.WITHOUT, both)
    first = both[0]
    joined = first.arguments if isinstance(first, Apply) and first.operation == Op.JOIN else [first]
    return within_size(Apply(shared, site, Op.JOIN, [*joined, both[1]]))


def equality(frame: Frame, site: Site, left: Expr, right: Expr, equal: bool = True) -> Expr:
    shared, both = unify(frame, [left, right])
    if shared is None:
        _never_equal(frame, site, left, right)
    else:
        _refuse_zone_against_place(frame, site, left, right)
    if shared == TRAIT:
        same = Apply(BOOL, site, Op.SAME_TRAIT, both)
        return same if equal else Apply(BOOL, site, Op.NOT, [same])
    return Apply(BOOL, site, Op.EQUAL if equal else Op.UNEQUAL, both)


def _never_equal(frame: Frame, site: Site, left: Expr, right: Expr) -> None:
    message = (
        f"`{quoted(left.site)}` is {described(left.type)} and `{quoted(right.site)}` is "
        f"{described(right.type)}, so they can never be equal"
    )
    help = advice(frame, right, left.type) or advice(frame, left, right.type)
    if right.type.tag == Tag.LIST and common(left.type, right.type.of):
        help = "to look for it in the list, write `in`"
    frame.context.error(site, "wrong-type", message, help)


def _refuse_zone_against_place(frame: Frame, site: Site, left: Expr, right: Expr) -> None:
    for zone, place in ((left, right), (right, left)):
        if isinstance(zone, Read) and zone.field.column == ZONE and is_place(place):
            message = (
                f"`{quoted(zone.site)}` doesn't say whose zone it is, "
                f"so it never equals `{quoted(place.site)}`"
            )
            help = f"write `{quoted(zone.subject.site)} in {quoted(place.site)}`"
            frame.context.error(site, "wrong-type", message, help)


def _membership(frame: Frame, site: Site, item: Expr, items: Expr) -> Expr:
    if isinstance(items, Apply) and items.operation == Op.LIST:
        for each in items.arguments:
            _refuse_zone_against_place(frame, site, item, each)
    items = as_list(frame, items, "what follows `in`")
    if TARGET in (item.type, item_type(items)):
        item, items = as_targets(frame, item), as_targets(frame, items)
    shared = common(item.type, item_type(items))
    if shared is None:
        message = (
            f"`{quoted(item.site)}` is {described(item.type)}, so it is never in "
            f"`{quoted(items.site)}`, which is {described(items.type)}"
        )
        frame.context.error(site, "wrong-type", message, advice(frame, item, item_type(items)))
    else:
        frame.learn(item, shared)
        frame.learn(items, list_of(shared))
    return Apply(BOOL, site, Op.HAS_TRAIT if shared == TRAIT else Op.IN, [item, items])
