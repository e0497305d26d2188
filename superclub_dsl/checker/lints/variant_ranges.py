"""Clauses that take a variant outside what it may be set to."""

from math import inf

from superclub_dsl.base import Source, numbers
from superclub_dsl.checker.context import Context
from superclub_dsl.program import (
    NUMBER,
    Apply,
    Call,
    Const,
    Expr,
    Modifier,
    Op,
    Role,
    Value,
    Verb,
    allowed_text,
)

Reach = set[float]
"""Numbers that something may be. A range's two ends stand for all of it, and infinities for the unknown."""

_MOST_FOLLOWED = 200


def check_variant_ranges(context: Context, own: set[Source]) -> None:
    for variant in context.program.variants:
        if variant.type != NUMBER or not (variant.bounds or variant.allowed):
            continue
        reach, blamed = _reach(variant.formula), None
        for modifier in variant.modifiers:
            changed = _modified(reach, modifier)
            is_certain = not (
                modifier.condition
                or modifier.switch
                or modifier.carrier
                or modifier.each
                or modifier.verb == Verb.SET
            )
            reach = changed if is_certain else reach | changed
            if len(reach) > _MOST_FOLLOWED:
                reach = {min(reach), max(reach)}
            if not _outside(variant, reach):
                blamed = None
            elif blamed is None and modifier.site[0] in own and _outside(variant, changed):
                blamed = modifier
        if blamed:
            _refuse(context, variant, blamed, max(_outside(variant, reach), key=abs))


def _refuse(context: Context, variant: Value, modifier: Modifier, reached: float) -> None:
    allowed = f"{'in' if variant.bounds else 'one of'} {allowed_text(context.program, variant)}"
    outcome = "any number" if abs(reached) == inf else numbers.to_text(int(reached))
    message = f"`{variant.name}` must be {allowed}, but this can make it {outcome}"
    help = "use `set`, with one of those"
    if variant.bounds:
        side, bound = (
            ("most", variant.bounds[1]) if reached > variant.bounds[1] else ("least", variant.bounds[0])
        )
        help = f"hold it there, with `keep {variant.name} at {side} {numbers.to_text(bound)}`"
    context.refuse(modifier.site, "out-of-range", message, help)


def _outside(variant: Value, reach: Reach) -> Reach:
    if variant.bounds:
        return {each for each in reach if not variant.bounds[0] <= each <= variant.bounds[1]}
    return reach - set(variant.allowed or ())


def _reach(expr: Expr) -> Reach:
    if isinstance(expr, Const):
        return {expr.value} - {None}
    if isinstance(expr, Apply) and expr.operation == Op.IF:
        return _reach(expr.arguments[1]) | _reach(expr.arguments[2])
    if isinstance(expr, Call) and (limited := expr.value.bounds or expr.value.allowed):
        return {each for each in limited if each is not None}
    if isinstance(expr, Call) and expr.value.role != Role.VARIANT and not expr.value.modifiers:
        return _reach(expr.value.formula) if isinstance(expr.value.formula, Const) else {-inf, inf}
    return {-inf, inf}


def _modified(reach: Reach, modifier: Modifier) -> Reach:
    assert modifier.amount
    amounts = _reach(modifier.amount)
    if modifier.verb == Verb.SET:
        return amounts
    results = (_combined(modifier.verb, number, amount) for number in reach for amount in amounts)
    return {each for each in results if each == each}  # infinities may cancel to no number


def _combined(verb: Verb, number: float, amount: float) -> float:
    if verb == Verb.MULTIPLY:
        product = number * amount / numbers.ONE
        return round(product) if abs(product) < inf else product
    if verb in (Verb.ADD, Verb.SUBTRACT):
        return number + amount if verb == Verb.ADD else number - amount
    return max(number, amount) if verb == Verb.AT_LEAST else min(number, amount)
