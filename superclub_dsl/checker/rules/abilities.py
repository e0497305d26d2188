"""`once per` and `if … agrees` on a hook: what stands between its `when` and its body."""

from functools import partial
from typing import NamedTuple

from superclub_dsl.checker.lowering.decisions import lower_agrees
from superclub_dsl.checker.lowering.frames import Frame
from superclub_dsl.checker.lowering.hoisting import hoist
from superclub_dsl.checker.rules.resets import note_reset
from superclub_dsl.program import (
    BOOL,
    CARD,
    RAW,
    Apply,
    Branch,
    Carrier,
    Const,
    Expr,
    Field,
    Local,
    Op,
    Read,
    Role,
    Stmt,
    Write,
)
from superclub_dsl.syntax import nodes


class Ability(NamedTuple):
    used: Read | None  # true once the body has run, and none again when the phase has ended
    asking: list[Stmt]
    agreed: Expr | None

    def around(self, action: list[Stmt]) -> list[Stmt]:
        if self.used:
            action = [Write(self.used.site, self.used, Const(BOOL, self.used.site, True)), *action]
        if self.agreed:
            action = [*self.asking, Branch(self.agreed.site, self.agreed, action, [])]
        if self.used:
            site = self.used.site
            action = [
                Branch(site, Apply(BOOL, site, Op.UNEQUAL, [self.used, Const(BOOL, site, True)]), action, [])
            ]
        return action


def lower_ability(frame: Frame, node: nodes.HookClause, carrier: Carrier | None) -> Ability:
    used = _mark(frame, node.once_per, carrier) if node.once_per else None
    if node.consent is None:
        return Ability(used, [], None)
    asking: list[Stmt] = []
    decision, agreed = lower_agrees(frame, node.consent, partial(hoist, block=asking, new_key=frame.new_key))
    return Ability(used, [*asking, decision], agreed)


def _mark(frame: Frame, phase: nodes.Name | nodes.Attribute, carrier: Carrier | None) -> Read:
    site = frame.site(phase)
    field = Field(Role.BUILT_IN, "_used", site)
    field.type, field.default = BOOL, Const(BOOL, site, None)
    frame.context.program.add_column(field, "card" if carrier else "table")
    note_reset(frame.context, frame.unit, phase, field)
    return Read(BOOL, site, field, Local(CARD, site, carrier.card_key) if carrier else Const(RAW, site, 0))
