"""An `after` hook on a phase that the game ends in, so that nothing comes after it."""

from superclub_dsl.base import Source
from superclub_dsl.checker.context import Context
from superclub_dsl.program import (
    Branch,
    Break,
    EndGame,
    Invoke,
    Loop,
    Moment,
    Procedure,
    Return,
    Role,
    Stmt,
    statements,
)


def check_skipped_hooks(context: Context, own: set[Source]) -> None:
    endings = _GameEnders()
    for moment, phase, site in (target for rule in context.program.rules for target in rule.targets):
        if moment != Moment.AFTER or site[0] not in own or not isinstance(phase, Procedure):
            continue
        bodies = [
            each for each in context.program.procedures if each.role == Role.BODY and each.site == phase.site
        ]
        if endings.always(bodies[0] if bodies else phase) or (
            phase is context.program.main and _may_end(phase)
        ):
            message = f"the game ends inside `{phase.name}`, and then an `after` hook doesn't run"
            context.warn(site, "never-after", message, "write `finally` in place of `after`")


def _may_end(start: Procedure) -> bool:
    seen, waiting = {start}, [start]
    while waiting:
        for statement in statements(waiting.pop().body):
            if isinstance(statement, EndGame):
                return True
            if isinstance(statement, Invoke) and statement.procedure not in seen:
                seen.add(statement.procedure)
                waiting.append(statement.procedure)
    return False


class _GameEnders:
    def __init__(self) -> None:
        self._known: dict[Procedure, bool] = {}

    def always(self, procedure: Procedure) -> bool:
        """Whether every way through it ends the game."""
        if procedure not in self._known:
            self._known[procedure] = False  # for a phase that calls itself
            self._known[procedure] = self._ends(procedure.body)
        return self._known[procedure]

    def _ends(self, block: list[Stmt]) -> bool:
        for statement in block:
            forms = set(map(type, statements([statement])))
            match statement:
                case EndGame():
                    return True
                case Invoke() if self.always(statement.procedure):
                    return True
                case Branch() if self._ends(statement.then) and self._ends(statement.otherwise):
                    return True
                case Loop(items=None) if forms.isdisjoint((Break, Return)):
                    return True
            if Return in forms:
                return False
        return False
