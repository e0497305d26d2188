"""The procedures of a bundled game in which no rule of the designer's has a say."""

from superclub_dsl.program.analysis import modifier_parts, reach, statements
from superclub_dsl.program.code import Const, Invoke, Procedure, Read, Write
from superclub_dsl.program.model import Program
from superclub_dsl.program.types import Tag, innermost


class BundledPhases:
    """Given no secret, these can let out none of the designer's, so they needn't be followed."""

    def __init__(self, program: Program) -> None:
        self.changes: dict[Procedure, int] = {}  # for each, a bit for each column that it may write
        if _clauses_read_secrets(program):
            return
        calls: dict[Procedure, list[Procedure]] = {}
        for procedure in (each for each in program.procedures if each.site[0].bundled):
            body = list(statements(procedure.body))
            if all(each.site[0].bundled for each in body):
                calls[procedure] = [each.procedure for each in body if isinstance(each, Invoke)]
                self.changes[procedure] = sum(
                    {1 << each.target.field.column for each in body if isinstance(each, Write)}
                )
        before = None
        while before != self.changes:
            before = dict(self.changes)
            for procedure in before:
                for callee in calls[procedure]:
                    if callee not in before:
                        del self.changes[procedure]
                        break
                    self.changes[procedure] |= before[callee]


def _clauses_read_secrets(program: Program) -> bool:
    """Whether the designer's modifiers may bring a secret into the game's own words or advice."""
    own = (each for value in program.values for each in value.modifiers if not each.site[0].bundled)
    unseen = {number for number, shape in program.layout.zones.items() if shape.visibility != "public"}
    roots = [part for each in own for part in modifier_parts(each)]
    for each in reach(roots, lambda value: [] if value.site[0].bundled else [value.formula]):
        if isinstance(each, Read) and not each.field.site[0].bundled and each.field.holder != "card":
            return True
        zones = each.value if isinstance(each, Const) and innermost(each.type).tag == Tag.ZONE else 0
        if zones and (isinstance(zones, list) or zones in unseen):
            return True
    return False
