"""A second declaration of one of the game's names, where a rule was meant."""

import re

from superclub_dsl.base import Source
from superclub_dsl.checker.context import Context
from superclub_dsl.program import Field, Procedure, Read, Role, Symbol, Value, expressions, value_parts, walk
from superclub_dsl.syntax import nodes


def check_hidden_names(context: Context, own: set[Source]) -> None:
    """Declaring one of the game's names again makes a second thing, and leaves the game's as it was."""
    pairs = [
        (symbol, home, other)
        for namesakes in [*context.names["term"].values(), *context.names["field"].values()]
        if len(namesakes) > 1
        for unit, symbol in namesakes
        for home, other in namesakes
        if unit.source in own and unit.builds_on(home) and _alike(symbol, other)
    ]
    if not pairs:
        return
    used = {symbol for _, symbol in context.references if not isinstance(symbol, Field)}
    program = context.program
    roots = [
        *(part for value in program.values for part in value_parts(value)),
        *(each.condition for each in program.checks),
    ]
    for expr in [*walk(roots), *(expr for each in program.procedures for expr in expressions(each.body))]:
        if isinstance(expr, Read):
            used.add(expr.field)
    house_rules = {rule.site for rule in program.rules}
    examples = (
        unit.source.text[slice(*node.span)]
        for unit in context.units
        for node in unit.declarations
        if unit.source in own and isinstance(node, nodes.ExampleDeclaration)
    )
    tested = set(re.findall(r"\w+", " ".join(examples)))
    for symbol, home, other in pairs:
        if (
            symbol not in used
            and symbol.name not in tested
            and symbol is not program.main
            and symbol.site not in house_rules
        ):
            message = (
                f"{'the game' if home.in_game else home.name} has its own `{symbol.name}`; "
                "this is a second one, which nothing uses"
            )
            # No error, as a name that a later release adds must never break a file.
            context.warn(symbol.site, "hides-name", message, _to_change(other))


def _alike(symbol: Symbol, other: Symbol) -> bool:
    if isinstance(symbol, Field) and isinstance(other, Field):
        return symbol.owner == other.owner
    return (
        symbol.role != Role.MEASURE
        and isinstance(symbol, Value | Procedure)
        and isinstance(other, Value | Procedure)
    )


def _to_change(original: Symbol) -> str:
    if not isinstance(original, Value | Procedure):
        return "to use the game's, take this declaration out"
    pattern = ", ".join(f"any {each.name}" for each in original.parameters)
    if isinstance(original, Procedure):
        return f"to replace the game's, write `instead of {original.name}({pattern}) {{ … }}` in a rule"
    return (
        f"to change the game's, write `set {original.name}{f'({pattern})' if pattern else ''} to …` in a rule"
    )
