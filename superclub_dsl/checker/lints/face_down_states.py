"""A `state` that holds a card which stays face down, though the game's advice comes to read it."""

from collections import defaultdict

from superclub_dsl.base.diagnostics import Source
from superclub_dsl.checker.context import Context
from superclub_dsl.kernel.layout import OWNER, ZONE
from superclub_dsl.program.analysis import known_zone, reach, statements
from superclub_dsl.program.code import Apply, Const, Expr, Field, Invoke, Move, Read, Role, Write
from superclub_dsl.program.operations import Op
from superclub_dsl.program.types import Tag


def warn_of_face_down_states(context: Context, own: set[Source]) -> None:
    program = context.program
    if not any(_holds_a_card(each) and each.site[0] in own for each in program.fields):
        return
    unseen = _always_face_down(context)
    for expr in reach(each.advice for each in program.decisions if each.advice):
        match expr:
            case Read(subject=Read(field=state)) if state in unseen and expr.site[0] in own:
                if expr.field.column not in (ZONE, OWNER):
                    unseen.remove(state)
                    message = f"bots' advice comes to read this, but the card in `{state.name}` is face down"
                    help = f"once it is drawn, write `show {state.name} to seats`, or move it face up"
                    context.warn(expr.site, "peeking", message, help)


def _holds_a_card(field: Field) -> bool:
    return field.holder == "table" and field.type.tag == Tag.CARD


def _always_face_down(context: Context) -> set[Field]:
    """The states that are set only from hidden zones, to cards that nothing takes anywhere else."""
    zones = context.program.zones
    hidden = {zone.number for zone in zones if zone.shape.visibility == "hidden"} - context.opened_zones
    sources, leaving = defaultdict[Field, list[Expr]](list), set()
    for procedure in context.program.procedures:
        for each in statements(procedure.body) if procedure.role != Role.SCRIPT else ():
            match each:
                case Write(target=Read(field=field), value=value) if _holds_a_card(field):
                    sources[field] += [] if isinstance(value, Const) else [value]
                case Move() if known_zone(each.place) not in hidden:
                    leaving.add(each.card.type)
                case Invoke():
                    leaving.update(argument.type for argument in each.arguments)

    def is_hidden(card: Expr) -> bool:
        return (
            isinstance(card, Apply)
            and card.operation == Op.CARD_AT
            and known_zone(card.arguments[0]) in hidden
        )

    return {
        field
        for field, cards in sources.items()
        if cards and all(map(is_hidden, cards)) and field.type not in leaving
    }
