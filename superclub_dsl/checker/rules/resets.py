"""Fields that return to their defaults when a phase has ended."""

from collections.abc import Callable

from superclub_dsl.checker.context import Context, at
from superclub_dsl.checker.units import Unit
from superclub_dsl.program import (
    BOOL,
    RAW,
    SEAT,
    Apply,
    Branch,
    Const,
    Field,
    Local,
    Loop,
    Op,
    Procedure,
    Read,
    ResetCards,
    Site,
    Stmt,
    Write,
    list_of,
)
from superclub_dsl.syntax import nodes


def note_reset(context: Context, unit: Unit, target: nodes.Name | nodes.Attribute, field: Field) -> None:
    site = at(unit, target.span)
    phase = context.resolve(unit, target, "term", "phase", lambda each: isinstance(each, Procedure))
    if field.holder == "member":
        context.error(site, "misplaced", "a kind's fields never change, so they don't reset")
    elif field.default is None:
        help = f"write `{field.name}: {field.type} = … resets after …`"
        context.error(site, "missing-default", f"`{field.name}` has no default to return to", help)
    elif isinstance(phase, Procedure):
        context.resets.setdefault(phase, []).append((field, site))
    elif phase:
        help = "`superclub-dsl names GAME` lists the phases"
        context.error(site, "wrong-target", f"`{phase.name}` is a {phase.role}, and only a phase ends", help)


def reset(field: Field, site: Site, new_key: Callable[[], int]) -> Stmt:
    """Only what differs is written, so that a seat acting `secretly` may reset what it has changed."""
    assert field.default
    if field.holder == "card":
        return ResetCards(site, field)
    seat = Local(SEAT, site, new_key())
    held = Read(field.type, site, field, seat if field.holder == "seat" else Const(RAW, site, 0))
    differs = Apply(BOOL, site, Op.UNEQUAL, [held, field.default])
    restore = Branch(site, differs, [Write(site, held, field.default)], [])
    if field.holder == "table":
        return restore
    return Loop(site, seat.key, Apply(list_of(SEAT), site, Op.SEATS, []), [restore])


def check_listed_resets(context: Context) -> None:
    for field, _ in (each for fields in context.resets.values() for each in fields):
        default = field.default.value if isinstance(field.default, Const) else None
        for card in context.program.cards:
            if card.fields.get(field.column, default) != default:
                message = f"a card list gives `{field.name}`, but it resets to its default, not to that"
                help = "keep the printed number in a field of its own, and what is used up in this one"
                context.refuse(field.site, "listed-reset", message, help)
                break
