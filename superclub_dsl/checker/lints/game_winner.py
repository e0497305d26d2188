"""`winner` in a hook, where the phase's own `result` was meant."""

from superclub_dsl.base import Source
from superclub_dsl.checker.context import Context
from superclub_dsl.kernel import WINNER
from superclub_dsl.program import SEAT, Moment, Read, expressions


def check_game_winner(context: Context, own: set[Source]) -> None:
    hooks = {each.site: each for each in context.program.procedures if each.rule and each.site[0] in own}
    for moment, phase, site in (target for rule in context.program.rules for target in rule.targets):
        if site not in hooks or moment != Moment.AFTER or phase.type != SEAT or phase.name == "main":
            continue
        for expr in expressions(hooks[site].body):
            if isinstance(expr, Read) and expr.field.column == WINNER:
                message = "`winner` is the winner of the whole game, and is none until that ends"
                context.refuse(expr.site, "game-winner", message, "the seat that this phase gave is `result`")
                break
