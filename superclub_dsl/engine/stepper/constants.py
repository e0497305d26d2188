"""Which values are the same all game long, so that they need be worked out only once."""

from superclub_dsl.program import (
    Apply,
    Call,
    Expr,
    Op,
    Read,
    Settings,
    Suppose,
    Tag,
    Value,
    innermost,
    value_parts,
    walk,
)


class FixedValues(dict[Value, bool]):
    """Whether each value depends on nothing but its arguments, the variants and the number of seats."""

    def __init__(self, settings: Settings) -> None:
        super().__init__(dict.fromkeys(settings, True))

    def __missing__(self, value: Value) -> bool:
        carried = any(modifier.carrier for modifier in value.modifiers)
        fixed = self[value] = not carried and all(self.allows(part) for part in walk(value_parts(value)))
        return fixed

    def allows(self, expr: Expr) -> bool:
        """Whether an expression is fixed, given that its parts are."""
        if isinstance(expr, Call):
            return self[expr.value]
        if isinstance(expr, Read):
            return expr.field.holder == "member"
        if isinstance(expr, Apply):
            if expr.operation == Op.TEXT:
                return all(innermost(part.type).tag != Tag.CARD for part in expr.arguments)
            return not expr.operation.reads_table
        return not isinstance(expr, Suppose)
