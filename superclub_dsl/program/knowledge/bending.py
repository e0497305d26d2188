"""The zones in which only play can tell who sees a card."""

from superclub_dsl.kernel import STRIDE, ZONE
from superclub_dsl.program.code import Apply, Const, Expr, Local, Read, Verb
from superclub_dsl.program.model import Program
from superclub_dsl.program.operations import Op


def bent_zones(program: Program) -> set[int]:
    """Those in which a clause on `visible` has a say: the ones that its `when` names, or else all."""
    bent: set[int] = set()
    for modifier in program.visible.modifiers:
        zones = _zones_named(modifier.condition) or list(program.layout.zones)
        hidden = (zone for zone in zones if program.layout.zones[zone].visibility == "hidden")
        bent |= set(zones) - set(hidden if modifier.verb == Verb.FORBID else ())
    return bent


def _zones_named(test: Expr | None) -> list[int]:
    match test:
        case Apply(operation=Op.AND):
            return _zones_named(test.arguments[0]) or _zones_named(test.arguments[1])
        case Apply(
            operation=Op.EQUAL | Op.IN, arguments=[Read(subject=Local(key=1)) as read, Const() as zones]
        ):
            return [each - each % STRIDE for each in flat(zones.value)] if read.field.column == ZONE else []
    return []


def flat(value: object) -> list[int]:
    if isinstance(value, list):
        return [each for item in value for each in flat(item)]
    return [value] if isinstance(value, int) else []
