"""Fields that return to their defaults when a phase has ended."""

from collections.abc import Callable

from superclub_dsl.checker.context import Context, at
from superclub_dsl.checker.lowering.clause_targets import ending_phase
from superclub_dsl.checker.lowering.pieces import restore
from superclub_dsl.checker.units import Unit
from superclub_dsl.program import (
    RAW,
    SEAT,
    Apply,
    Const,
    Field,
    Local,
    Loop,
    Op,
    Read,
    ResetCards,
    Site,
    Stmt,
    list_of,
)
from superclub_dsl.syntax import nodes


def note_reset(context: Context, unit: Unit, target: nodes.Name | nodes.Attribute, field: Field) -> None:
    site = at(unit, target.span)
    phase = ending_phase(context, unit, target)
    if field.holder == "member":
        context.error(site, "misplaced", "a kind's fields never change, so they don't reset")
    elif field.default is None:
        help = f"write `{field.name}: {field.type} = … resets after …`"
        context.error(site, "missing-default", f"`{field.name}` has no default to return to", help)
    elif phase:
        context.resets.setdefault(phase, []).append((field, site))


def reset(field: Field, site: Site, new_key: Callable[[], int]) -> Stmt:
    assert field.default
    if field.holder == "card":
        return ResetCards(site, field)
    seat = Local(SEAT, site, new_key())
    held = Read(field.type, site, field, seat if field.holder == "seat" else Const(RAW, site, 0))
    if field.holder == "table":
        return restore(held, field.default)
    return Loop(site, seat.key, Apply(list_of(SEAT), site, Op.SEATS, []), [restore(held, field.default)])


def check_listed_resets(context: Context) -> None:
    for field, _ in (each for fields in context.resets.values() for each in fields):
        default = field.default.value if isinstance(field.default, Const) else None
        for card in context.program.cards:
            if card.fields.get(field.column, default) != default:
                message = f"a card list gives `{field.name}`, but it resets to its default, not to that"
                help = "keep the printed number in a field of its own, and what is used up in this one"
                context.refuse(field.site, "listed-reset", message, help)
                break
