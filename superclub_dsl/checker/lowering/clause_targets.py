"""The value or phase that a clause acts on."""

from superclub_dsl.checker.context import Context, at
from superclub_dsl.checker.lowering.frames import Frame
from superclub_dsl.checker.units import Unit
from superclub_dsl.program import (
    BOOL,
    NONE,
    NUMBER,
    UNKNOWN,
    Field,
    Procedure,
    Role,
    Symbol,
    Tag,
    Type,
    Value,
    described,
    fits,
    innermost,
)
from superclub_dsl.syntax import nodes

_ACTS_ON = {
    "add": (Tag.NUMBER, Tag.LIST, Tag.TEXT),
    "subtract": (Tag.NUMBER, Tag.LIST),
    "multiply": (Tag.NUMBER,),
    "at least": (Tag.NUMBER,),
    "at most": (Tag.NUMBER,),
    "allow": (Tag.BOOL,),
    "forbid": (Tag.BOOL,),
}


def clause_target(
    context: Context, unit: Unit, pattern: nodes.Pattern, wanted: type[Value] | type[Procedure]
) -> Symbol | None:
    what = "value" if wanted is Value else "phase"
    written = pattern.target
    name = written.text if isinstance(written, nodes.Name) else written.name.text
    site = at(unit, written.span)
    if name not in context.names["term"] and context.nearest(unit, name, ("field", None)):
        help = "assign to it in a hook, or modify a value that reads it"
        context.error(
            site, "wrong-target", f"`{name}` is a field, and clauses act on values and phases", help
        )
        return None
    symbol = context.resolve(
        unit,
        written,
        "term",
        what,
        lambda each: isinstance(each, wanted) or (wanted is Value and each.name == "active"),
    )
    if (
        symbol is None
        or isinstance(symbol, wanted)
        or (wanted is Value and symbol.role == Role.FUNCTION and name == "active")
    ):
        return symbol
    if isinstance(symbol, Procedure):
        message = f"`{name}` is a phase, and only values can be modified"
        help = (
            f"hook it: `before {name}(…) {{ cancel }}` stops it, "
            f"and `after {name}(…)` may change its `result`"
        )
    elif isinstance(symbol, Value):
        message = f"`{name}` is a {symbol.role}, and only phases can be hooked"
        help = f"modify it: `add 1 to {name}(…)` or `set {name}(…) to …`"
    elif symbol.role in (Role.SEATS, Role.SEAT):
        message, help = "no rule can change the seats", "the game's header and `--seats` decide them"
    else:
        message = f"`{name}` is a {symbol.role}, not a {what}"
        help = (
            "assign to it in a hook"
            if isinstance(symbol, Field)
            else "`superclub-dsl names GAME` lists what a rule can reach"
        )
    context.error(site, "wrong-target", message, help)
    return None


def undotted(context: Context, unit: Unit, pattern: nodes.Pattern) -> nodes.Pattern:
    """As in a formula, `self.size` means `size(self)`, unless a file's name stands before the dot."""
    target = pattern.target
    if pattern.arguments or isinstance(target, nodes.Name) or not isinstance(target.subject, nodes.Name):
        return pattern
    found = context.nearest(unit, target.name.text, ("term", None))
    takes_subject = any(isinstance(symbol, Value) and symbol.parameters for _, symbol in found)
    subject = target.subject.text
    if (takes_subject or subject == "self") and context.file_called(unit, subject) is None:
        return nodes.Pattern(pattern.span, target.name, [target.subject])
    return pattern


def amount_type(frame: Frame, node: nodes.ModifierClause, value: Value) -> Type:
    if value.type is UNKNOWN:
        return UNKNOWN
    if innermost(value.type) == NONE:
        message = f"the formula of `{value.name}` doesn't show what it holds, so it can't be modified"
        frame.error(
            node.pattern,
            "wrong-type",
            message,
            f"declare its type, as in `value {value.name} -> list of number = []`",
        )
        return UNKNOWN
    if node.verb != "set" and value.type.tag not in _ACTS_ON[node.verb]:
        verb = "keep" if node.verb.startswith("at ") else node.verb
        fitting = (
            "`allow` or `forbid`"
            if value.type == BOOL
            else "`add` or `set`"
            if value.type == NUMBER
            else "`set`"
        )
        frame.error(
            node.pattern,
            "wrong-type",
            f"`{value.name}` is {described(value.type)}, so `{verb}` can't act on it",
            f"use {fitting}",
        )
        return UNKNOWN
    return value.type


def modified_value(context: Context, unit: Unit, pattern: nodes.Pattern) -> Value | None:
    symbol = clause_target(context, unit, pattern, Value)
    return symbol if isinstance(symbol, Value) else context.any_active if symbol else None


def values_reached(context: Context, value: Value, card: Type) -> list[Value]:
    """`active` is a value of its own for each card type."""
    if value is not context.any_active:
        return [value]
    return [each for entity, each in context.active.items() if fits(entity.type, card)]


def ending_phase(context: Context, unit: Unit, target: nodes.Name | nodes.Attribute) -> Procedure | None:
    phase = context.resolve(unit, target, "term", "phase", lambda each: isinstance(each, Procedure))
    if phase is None or isinstance(phase, Procedure):
        return phase
    message = f"`{phase.name}` is a {phase.role}, and only a phase ends"
    context.error(
        at(unit, target.span), "wrong-target", message, "`superclub-dsl names GAME` lists the phases"
    )
    return None
