"""What the clauses on `visible`, and `show`, mean for the rest of the program."""

from superclub_dsl.checker.context import Context
from superclub_dsl.checker.names.built_ins import is_shown
from superclub_dsl.checker.rules.patterns import all_of
from superclub_dsl.program.analysis import known_zone, parts
from superclub_dsl.program.code import Apply, Expr, Verb, quoted
from superclub_dsl.program.operations import Op
from superclub_dsl.program.types import BOOL


def settle_sight(context: Context) -> None:
    program, visible = context.program, context.program.visible
    program.bends_sight |= bool(visible.modifiers)
    if any(each.verb != Verb.FORBID for each in visible.modifiers):
        context.opened_zones.update(zone.number for zone in program.zones)
    # No clause hides a card from a seat to which it has been shown.
    visible.modifiers = [
        each._replace(
            match=all_of(each.site, Apply(BOOL, each.site, Op.NOT, [is_shown(program)]), each.match)
        )
        for each in visible.modifiers
    ]
    hidden = {zone.number for zone in program.zones if zone.shape.visibility == "hidden"}
    for decision in program.decisions:
        if decision.advice:
            _refuse_looks(context, decision.advice, hidden - context.opened_zones)


def _refuse_looks(context: Context, advice: Expr, hidden: set[int]) -> None:
    if isinstance(advice, Apply) and advice.operation == Op.OPENLY:
        return
    if isinstance(advice, Apply) and advice.operation.looks_into_place:
        place = advice.arguments[0]
        if known_zone(place) in hidden:
            message = f"this advice looks into `{quoted(place.site)}`, which is hidden from every seat"
            help = "a bot may know only what a person in its seat would; `count` of a zone is public"
            context.error(advice.site, "peeking", message, help)
    for part in parts(advice):
        _refuse_looks(context, part, hidden)
