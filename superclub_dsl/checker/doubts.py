"""Warnings on a designer's files that are valid, but very likely don't do what was meant."""

from collections.abc import Iterator

from superclub_dsl.checker.context import Context
from superclub_dsl.checker.units import Unit
from superclub_dsl.kernel.layout import WINNER, ZONE
from superclub_dsl.program.analysis import modifier_parts, statement_parts, statements, value_parts, walk
from superclub_dsl.program.code import Apply, Const, Expr, Local, Read
from superclub_dsl.program.model import Field, Procedure, Symbol, Value
from superclub_dsl.program.types import SEAT


def warn_of_doubts(context: Context, files: list[Unit]) -> None:
    """Comes after the examples, as a name that only they use is still used."""
    own = {id(unit.source) for unit in files}
    procedures = [each for each in context.program.procedures if id(each.site[0]) in own]
    _warn_of_hidden_names(context, files)
    for procedure in procedures:
        if procedure.type == SEAT:
            _warn_of_winner(context, procedure)
    _warn_of_idle_traits(context, own)


def _expressions(procedure: Procedure) -> Iterator[Expr]:
    return walk(part for statement in statements(procedure.body) for part in statement_parts(statement))


def _warn_of_hidden_names(context: Context, files: list[Unit]) -> None:
    """Declaring one of the game's names again makes a second thing, and leaves the game's as it was."""
    pairs = [
        (symbol, home, other)
        for namesakes in [*context.names["term"].values(), *context.names["field"].values()]
        if len(namesakes) > 1
        for unit, symbol in namesakes
        for home, other in namesakes
        if unit in files and unit.builds_on(home) and _alike(symbol, other)
    ]
    if not pairs:
        return
    used = {symbol for _, symbol in context.references if not isinstance(symbol, Field)}
    program = context.program
    roots = [
        *(part for value in program.values for part in value_parts(value)),
        *(each.condition for each in program.checks),
    ]
    for expr in [*walk(roots), *(expr for each in program.procedures for expr in _expressions(each))]:
        if isinstance(expr, Read):
            used.add(expr.field)
    house_rules = {rule.site for rule in program.rules}
    for symbol, home, other in pairs:
        if symbol not in used and symbol is not program.main and symbol.site not in house_rules:
            message = (
                f"{'the game' if home.in_game else home.name} has its own `{symbol.name}`; "
                "this is a second one, which nothing uses"
            )
            context.warn(symbol.site, "hides-name", message, _to_change(other))


def _alike(symbol: Symbol, other: Symbol) -> bool:
    if isinstance(symbol, Field) and isinstance(other, Field):
        return symbol.owner == other.owner
    return (
        symbol.role != "measure"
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


def _warn_of_winner(context: Context, hook: Procedure) -> None:
    targets = hook.rule.targets if hook.rule else []
    if not any(
        site == hook.site and moment == "after" and phase.name != "main" for moment, phase, site in targets
    ):
        return
    for expr in _expressions(hook):
        if isinstance(expr, Read) and expr.field.column == WINNER:
            message = "`winner` is the winner of the whole game, and is none until that ends"
            context.warn(expr.site, "game-winner", message, "the seat that this phase gave is `result`")
            return


def _warn_of_idle_traits(context: Context, own: set[int]) -> None:
    layout = context.program.layout
    for modifier in (each for value in context.program.values for each in value.modifiers):
        carrier = modifier.carrier
        if (
            carrier is None
            or id(modifier.site[0]) not in own
            or layout.traits[carrier.trait.trait_number].roams
        ):
            continue
        for test in walk(modifier_parts(modifier)):
            match test:
                case Apply(
                    operation="equal",
                    arguments=[Read(field=field, subject=Local(key=key)), Const(value=zone)],
                ):
                    if (
                        field.column == ZONE
                        and key == carrier.card_key
                        and zone
                        and not layout.zones[zone].in_play
                    ):
                        message = (
                            f"a trait is off while its card is in `{layout.zones[zone].name}`, "
                            "so this never holds"
                        )
                        context.warn(
                            test.site,
                            "never-active",
                            message,
                            f"add `always` to `{carrier.trait.name}`, before its `{{`",
                        )
