"""The expressions of declarations: formulas, defaults, variants and members' fields."""

from typing import Any

from superclub_dsl.checker.context import Context
from superclub_dsl.checker.lowering.coercion import coerce, invalid
from superclub_dsl.checker.lowering.expressions import lower, lower_as
from superclub_dsl.checker.lowering.field_values import lower_fields
from superclub_dsl.checker.lowering.frames import DEFAULTS_FIRST_KEY, Frame
from superclub_dsl.checker.units import Unit
from superclub_dsl.program import (
    BOOL,
    NONE,
    NUMBER,
    UNKNOWN,
    Apply,
    Const,
    Expr,
    Member,
    Op,
    Parameter,
    Program,
    Read,
    Role,
    Tag,
    Type,
    Value,
    allowed_text,
    as_setting,
    described,
    innermost,
    list_of,
    quoted,
    reach,
)
from superclub_dsl.syntax import nodes


def lower_formula(
    context: Context, unit: Unit, value: Value, node: nodes.Expression, declared: Type | None
) -> None:
    frame = Frame(context, unit, f"a {value.role}")
    frame.bind_parameters(value.parameters)
    formula = lower(frame, node)
    value.formula = coerce(frame, formula, declared, f"`{value.name}`") if declared else formula
    value.type = declared or formula.type
    if value.role == Role.MEASURE and value.type not in (NUMBER, BOOL, UNKNOWN):
        message = (
            "a measure is averaged, so it must be a number or a condition, "
            f"but this is {described(value.type)}"
        )
        frame.error(node, "wrong-type", message)


def _fixed_frame(context: Context, unit: Unit, setting: str) -> Frame:
    frame = Frame(context, unit, setting)
    frame.next_key = DEFAULTS_FIRST_KEY
    return frame


def lower_default(context: Context, unit: Unit, symbol: Parameter, node: nodes.Expression) -> None:
    symbol.default = lower_as(_fixed_frame(context, unit, "a default"), node, symbol.type, f"`{symbol.name}`")


def lower_member(
    context: Context, unit: Unit, member: Member, fields: list[tuple[nodes.Name, nodes.Expression]]
) -> None:
    member.values = lower_fields(
        _fixed_frame(context, unit, "a kind's field"), member.site, member.type, fields
    )


def lower_variant(context: Context, unit: Unit, variant: Value, node: nodes.Variant) -> None:
    frame = _fixed_frame(context, unit, "a variant")
    default = variant.formula = lower(frame, node.default)
    variant.type = default.type
    if node.clauses and default.type not in (BOOL, UNKNOWN):
        message = "a variant with clauses is switched `on` or `off`"
        frame.error(
            node.default, "wrong-type", message, "put the clauses in a `rule` that reads this variant"
        )
        variant.type = UNKNOWN
    elif node.allowed is not None and default.type is not UNKNOWN:
        _limit(frame, variant, node.allowed)
    if innermost(variant.type).tag in (NONE.tag, Tag.CARD):
        message = (
            "a variant is on or off, a number, text, a list, "
            "or a member of a kind, and this default doesn't say which"
        )
        frame.error(node.default, "wrong-type", message)
        variant.type = UNKNOWN
    check_allowed(context, variant, default)


def _limit(frame: Frame, variant: Value, node: nodes.Expression) -> None:
    if isinstance(node, nodes.Operation) and node.operator == "..":
        coerce(frame, variant.formula, NUMBER, "a variant with a range")
        low, high = (
            _constant(frame, lower_as(frame, end, NUMBER, "each end of a range")) for end in node.operands
        )
        if variant.type == NUMBER and low is not None and high is not None:
            variant.bounds = low, high
        return
    allowed = lower(frame, node)
    if variant.type == NONE and allowed.type.tag == Tag.LIST:
        variant.type = allowed.type.of
    variant.allowed = _constant(frame, coerce(frame, allowed, list_of(variant.type), "what follows `in`"))


def _constant(frame: Frame, expr: Expr) -> Any:
    if isinstance(expr, Const):
        return expr.value
    frame.context.error(expr.site, "not-constant", "this must be written out, not worked out")
    return None


def out_of_range(program: Program, variant: Value, setting: Any) -> str | None:
    """Why a variant can't have a setting, if it can't."""
    if variant.bounds:
        inside = setting is not None and variant.bounds[0] <= setting <= variant.bounds[1]
    else:
        inside = variant.allowed is None or setting in variant.allowed
    if inside:
        return None
    allowed = allowed_text(program, variant)
    given = as_setting(program, variant, setting)
    return f"`{variant.name}` must be {'in' if variant.bounds else 'one of'} {allowed}, but this is {given}"


def check_allowed(context: Context, variant: Value, setting: Expr) -> None:
    if isinstance(setting, Const) and UNKNOWN not in (setting.type, variant.type):
        problem = out_of_range(context.program, variant, setting.value)
        if problem:
            context.error(setting.site, "out-of-range", problem)


def check_starting_values(context: Context) -> None:
    """What the table starts with is worked out before there is a table to read."""
    program = context.program
    for field in program.fields:
        if field.default is not None and not _is_fixed(context, field.default, field.holder != "member"):
            field.default = invalid(field.site)
    for variant in program.variants:
        if not _is_fixed(context, variant.formula, may_read_kinds=True):
            variant.formula = invalid(variant.site)
    for member in program.members:
        for _, value in member.values:
            _is_fixed(context, value, may_read_kinds=False)
    for trait in program.traits:
        for parameter in trait.parameters:
            if parameter.default is not None and not isinstance(parameter.default, Const):
                context.error(
                    parameter.default.site, "not-constant", "a rating's default must be written out"
                )


def _is_fixed(context: Context, expr: Expr, may_read_kinds: bool) -> bool:
    if isinstance(expr, Const):
        return True
    for part in reach([expr], lambda value: [value.formula]):
        reads_field = isinstance(part, Read) and not (may_read_kinds and part.field.holder == "member")
        if reads_field or (isinstance(part, Apply) and part.operation in (Op.CONTENTS, Op.CARD_AT, Op.SIZE)):
            message = f"a starting value can use constants and variants, but this reads `{quoted(part.site)}`"
            context.error(expr.site, "not-constant", message, "make it a `value`, or assign it in a phase")
            return False
    return True
