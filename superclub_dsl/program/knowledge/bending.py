"""Who sees the cards in each zone, as far as the clauses on `visible` settle that before play."""

from collections.abc import Iterable
from typing import NamedTuple

from superclub_dsl.kernel import OWNER, SHOWN_TO, STRIDE, ZONE
from superclub_dsl.program.analysis import modifier_parts, reach
from superclub_dsl.program.code import Apply, Const, Expr, Local, Read, Verb
from superclub_dsl.program.model import Program, Zone
from superclub_dsl.program.operations import Op
from superclub_dsl.program.types import BOOL, CARD

Truth = bool | None
"""It is none where only play can tell."""


class Viewers(NamedTuple):
    owner: Truth  # a shared zone has none, and then this is the same as `others`
    others: Truth


def viewers_by_zone(program: Program) -> dict[int, Viewers]:
    return {
        zone.number: Viewers(_sees(program, zone, zone.shape.per_seat), _sees(program, zone, False))
        for zone in program.zones
    }


def doubtful_zones(program: Program) -> set[int]:
    return {zone for zone, viewers in viewers_by_zone(program).items() if None in viewers}


def sight_columns(program: Program) -> set[int]:
    """The flags that the clauses on `visible` read, such as whether a card is face down."""
    read = reach(part for each in program.visible.modifiers for part in modifier_parts(each))
    return {each.field.column for each in read if isinstance(each, Read) and each.type == BOOL}


def _sees(program: Program, zone: Zone, is_owner: bool) -> Truth:
    sees: Truth = zone.shape.visibility == "public" or (is_owner and zone.shape.visibility == "private")
    for each in program.visible.modifiers:
        tests = [_truth(test, zone, is_owner) for test in (each.switch, each.match, each.condition) if test]
        applies = _all([*tests, None if each.carrier or each.each else True])
        outcome = None if each.verb == Verb.SET else each.verb == Verb.ALLOW
        if applies is not False and outcome != sees:
            sees = outcome if applies else None
    return sees


def _all(truths: Iterable[Truth]) -> Truth:
    found = set(truths)
    return False if False in found else None if None in found else True


def _not(truth: Truth) -> Truth:
    return None if truth is None else not truth


def _truth(test: Expr, zone: Zone, is_owner: bool) -> Truth:
    """Local 0 is the viewer, and local 1 a card in this zone that it hasn't been shown."""
    if not isinstance(test, Apply):
        return None
    inner = (_truth(each, zone, is_owner) for each in test.arguments)
    match test.operation, test.arguments:
        case Op.AND | Op.MAY_HOLD, _:
            return _all(inner)
        case Op.OR, _:
            return _not(_all(map(_not, inner)))
        case Op.NOT, _:
            return _not(next(inner))
        case Op.UNEQUAL, _:
            return _not(_truth(test._replace(operation=Op.EQUAL), zone, is_owner))
        case Op.IS_TYPE, [Local(key=1), Const(value=wanted)] if zone.type.of != CARD:
            return bool(zone.type.of.of.number == wanted)
        case Op.IN, [Local(key=0), Read(subject=Local(key=1)) as read] if read.field.column == SHOWN_TO:
            return False
        case Op.IN, [Local(key=1), Apply(operation=Op.CONTENTS, arguments=[place])]:
            return _is_place(place, zone, is_owner)
        case Op.EQUAL | Op.IN, [Read(subject=Local(key=1)) as read, other]:
            return _holds(read, other, zone, is_owner)
        case Op.EQUAL, [other, Read(subject=Local(key=1)) as read]:
            return _holds(read, other, zone, is_owner)
    return None


def _holds(read: Read, other: Expr, zone: Zone, is_owner: bool) -> Truth:
    """Whether this field of the card is that value, or is in that list."""
    if read.field.column == ZONE and isinstance(other, Const):
        return _is_named(other, zone)
    return is_owner if read.field.column == OWNER and isinstance(other, Local) and other.key == 0 else None


def _is_place(place: Expr, zone: Zone, is_owner: bool) -> Truth:
    match place:
        case Const():
            return _is_named(place, zone) and (None if zone.shape.per_seat else True)
        case Apply(operation=Op.PLACE, arguments=[seat, Const() as named]):
            return _is_named(named, zone) and (is_owner if isinstance(seat, Local) and not seat.key else None)
    return None


def _is_named(zones: Const, zone: Zone) -> bool:
    return any(each - each % STRIDE == zone.number for each in flat(zones.value))


def flat(value: object) -> list[int]:
    if isinstance(value, list):
        return [each for item in value for each in flat(item)]
    return [value] if isinstance(value, int) else []
