"""A trait's clause that is needed just where its card is out of play, and the trait is off."""

from superclub_dsl.base import Source, listed
from superclub_dsl.checker.context import Context
from superclub_dsl.checker.lints.whereabouts import Whereabouts
from superclub_dsl.kernel import ZONE
from superclub_dsl.program import (
    Apply,
    Carrier,
    Const,
    Local,
    Modifier,
    Op,
    Read,
    Site,
    Value,
    modifier_parts,
    walk,
)


def check_idle_traits(context: Context, own: set[Source]) -> None:
    layout, whereabouts = context.program.layout, Whereabouts(context.program)
    for value in context.program.values:
        for modifier in value.modifiers:
            carrier = modifier.carrier
            if carrier and modifier.site[0] in own and not layout.traits[carrier.trait.trait_number].roams:
                found = _tests_for_idle_zone(context, modifier, carrier) or _read_when_idle(
                    context, whereabouts, value, modifier, carrier
                )
                if found:
                    help = f"add `always` to `{carrier.trait.name}`, before its `{{`"
                    context.refuse(found[0], "never-active", found[1], help)


def _tests_for_idle_zone(context: Context, modifier: Modifier, carrier: Carrier) -> tuple[Site, str] | None:
    zones = context.program.layout.zones
    for test in walk(modifier_parts(modifier)):
        match test:
            case Apply(
                operation=Op.EQUAL, arguments=[Read(field=field, subject=Local(key=key)), Const(value=zone)]
            ):
                if field.column == ZONE and key == carrier.card_key and zone and not zones[zone].in_play:
                    return (
                        test.site,
                        f"a trait is off while its card is in `{zones[zone].name}`, so this never holds",
                    )
    return None


def _read_when_idle(
    context: Context, whereabouts: Whereabouts, value: Value, modifier: Modifier, carrier: Carrier
) -> tuple[Site, str] | None:
    if carrier.parameter is None:
        return None
    shapes = context.program.layout.zones
    zones = whereabouts.of_parameter(value, carrier.parameter)
    if zones and all(zone is not None and not shapes[zone].in_play for zone in zones):
        reads = "is read only for a card"
    else:
        zones, reads = whereabouts.when_offered(value, carrier.parameter), "decides which cards are offered"
    idle = [f"`{shape.name}`" for zone, shape in shapes.items() if zone in zones and not shape.in_play]
    tests = walk(filter(None, [modifier.condition]))
    if not idle or any(isinstance(each, Read) and each.field.column == ZONE for each in tests):
        return None
    return modifier.site, f"`{value.name}` {reads} in {listed(idle, 'or')}, where this trait is off"
