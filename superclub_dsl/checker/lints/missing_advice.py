"""A decision that bots will make at random, in a game whose other decisions they are advised on."""

from superclub_dsl.base.diagnostics import Source
from superclub_dsl.checker.context import Context
from superclub_dsl.program.analysis import statements
from superclub_dsl.program.code import Const, Decide, Role


def warn_of_missing_advice(context: Context, own: set[Source]) -> None:
    played = [each for each in context.program.procedures if each.role != Role.SCRIPT]
    decisions = [
        each for procedure in played for each in statements(procedure.body) if isinstance(each, Decide)
    ]
    if not any(each.advice for each in decisions):
        return
    for decision in decisions:
        is_forced = (
            isinstance(decision.options, Const) and len(decision.options.value) + decision.optional < 2
        )
        if decision.advice is None and decision.site[0] in own and not is_forced:
            message = "this has no `prefer`, so bots decide it at random, and odds and balance will be off"
            help = "add `prefer` and a score; bots take what scores highest"
            context.warn(decision.site, "no-advice", message, help)
