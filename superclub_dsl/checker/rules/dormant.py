"""Clauses that hold only in the games that `worth` plays. They are checked always, but cost other games
nothing."""

from superclub_dsl.checker.rules.clauses import Clauses
from superclub_dsl.program import Apply, Call, Expr, Op, Program, Site, Value


def drop_pricing_clauses(program: Program, clauses: Clauses) -> None:
    names = program.pricing
    never = {each for each in (names.pricing, names.granted) if each not in clauses.modifiers}
    dropped: set[Site] = set()
    for value, placed in clauses.modifiers.items():
        dropped |= {each.modifier.site for each in placed if _needs(each.modifier.condition, never)}
        clauses.modifiers[value] = [each for each in placed if each.modifier.site not in dropped]
    for phase, hooks in list(clauses.hooks.items()):
        dropped |= {hook.site for hook in hooks if _needs(hook.guard, never)}
        clauses.hooks[phase] = [hook for hook in hooks if hook.site not in dropped]
        if not clauses.hooks[phase]:
            del clauses.hooks[phase]
    for rule in program.rules:
        rule.is_for_pricing = bool(rule.targets) and all(
            site in dropped or target in names for _, target, site in rule.targets
        )


def _needs(condition: Expr | None, values: set[Value]) -> bool:
    if isinstance(condition, Apply) and condition.operation == Op.AND:
        return any(_needs(part, values) for part in condition.arguments)
    return isinstance(condition, Call) and condition.value in values
