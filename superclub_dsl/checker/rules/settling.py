"""Adds to lowered bodies what only the whole program shows them to need."""

from superclub_dsl.checker.context import Context
from superclub_dsl.checker.lowering.origins import keep_for_examples, settle_resetting, with_prints
from superclub_dsl.checker.lowering.pieces import rewrite
from superclub_dsl.checker.rules.lasting import LastingEffects, for_good
from superclub_dsl.checker.rules.zone_hooks import MoveWatcher
from superclub_dsl.program import Procedure, Stmt


def settle_bodies(context: Context) -> dict[Procedure, list[Stmt]]:
    """Gives what each phase must do once it has ended."""
    keep_for_examples(context)
    lasting = LastingEffects(context)
    for procedure in context.program.procedures:
        settle_body(context, procedure)
        lasting.complete(procedure)
    settle_resetting(context)
    return lasting.endings()


def settle_body(context: Context, procedure: Procedure) -> None:
    kept = context.kept
    if borrowed := kept.borrowed:
        rewrite(procedure.body, lambda each: [each, *for_good(each, borrowed)])
    if kept.prints:
        rewrite(procedure.body, lambda each: [with_prints(context, each)])
    if kept.moving or kept.true_owner:
        rewrite(procedure.body, MoveWatcher(context).around)
