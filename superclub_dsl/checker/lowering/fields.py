"""What follows a dot or stands in square brackets, and what of it may be assigned."""

from superclub_dsl.base import ONE
from superclub_dsl.checker.context import Accepts, Space
from superclub_dsl.checker.lowering.coercion import as_list, as_place, bare_zone, coerce, invalid, item_type
from superclub_dsl.checker.lowering.frames import Frame
from superclub_dsl.checker.lowering.functions import neighbour_type
from superclub_dsl.checker.lowering.origins import true_owner
from superclub_dsl.checker.lowering.piles import pile
from superclub_dsl.checker.lowering.symbols import apply_symbol
from superclub_dsl.checker.units import Unit
from superclub_dsl.kernel import NAME, TRAITS, ZONE
from superclub_dsl.program import (
    CARD,
    NONE,
    NUMBER,
    SEAT,
    TARGET,
    TEXT,
    UNKNOWN,
    Apply,
    Call,
    Const,
    Expr,
    Field,
    Op,
    Procedure,
    Read,
    Role,
    Site,
    Symbol,
    Tag,
    Trait,
    Type,
    Value,
    Zone,
    described,
    fits,
    is_place,
    list_of,
    quoted,
    signature,
    zone_of,
)
from superclub_dsl.syntax import nodes


def _field_spaces(owner: Type) -> tuple[tuple[Space, Accepts], ...]:
    """What may follow a dot: the type's fields, values of it alone, and a seat's zones."""

    def is_term(symbol: Symbol) -> bool:
        if isinstance(symbol, Value):
            return bool(symbol.parameters) and fits(owner, symbol.parameters[0].type)
        return owner == SEAT and isinstance(symbol, Zone) and symbol.shape.per_seat

    return ("field", lambda symbol: isinstance(symbol, Field) and fits(owner, symbol.owner)), (
        "term",
        is_term,
    )


def means_file(frame: Frame, owner: Type, middle: str, file: Unit, name: str) -> bool:
    """Whether `owner.middle.name` reads the `name` of the file `middle`. A field of a field comes first."""
    context = frame.context
    for _, field in context.nearest(frame.unit, middle, *_field_spaces(owner)):
        context.finish(field)
        if context.nearest(frame.unit, name, *_field_spaces(field.type)):
            return False
        return bool(context.nearest(file, name, *_field_spaces(owner)))
    return True


def read_field(frame: Frame, site: Site, subject: Expr, scope: Unit, written: nodes.Name) -> Expr:
    context, name = frame.context, written.text
    if subject.type is UNKNOWN:
        return invalid(site)
    if subject.type == NONE:
        message = f"`{quoted(subject.site)}` is always none, so it has no `{name}`"
        context.error(
            subject.site, "wrong-type", message, "say what it will hold, as in `let best: Card = none`"
        )
        return invalid(site)
    spaces = _field_spaces(subject.type)
    symbol = context.find(scope, frame.site(written), name, *spaces)
    if symbol is None:
        message = f"{described(subject.type)} has no field or value called `{name}`"
        help = _field_advice(frame, subject, name)
        context.unknown(
            scope,
            frame.site(written),
            name,
            message,
            context.visible(scope, *spaces),
            help,
            "unknown-field",
        )
        return invalid(site)
    if isinstance(symbol, Zone):
        return Apply(symbol.type, site, Op.PLACE, [subject, Const(symbol.type, site, symbol.number)])
    if isinstance(symbol, Value):
        return apply_symbol(frame, site, symbol, [subject])
    assert isinstance(symbol, Field)
    if symbol.role == Role.PROPERTY and name == "true_owner":
        return true_owner(frame, site, subject)
    if symbol.role == Role.PROPERTY:
        result = list_of(neighbour_type(frame, subject)) if name == "neighbours" else symbol.type
        return Apply(result, site, Op.called(name), [subject])
    return Read(zone_of(subject.type) if symbol.column == ZONE else symbol.type, site, symbol, subject)


def _field_advice(frame: Frame, subject: Expr, name: str) -> str | None:
    text = quoted(subject.site)
    for _, symbol in frame.context.nearest(frame.unit, name, ("field", None), ("term", None)):
        owner = symbol.owner if isinstance(symbol, Field) else None
        if isinstance(symbol, Value | Procedure) and symbol.parameters:
            owner = symbol.parameters[0].type
        if subject.type == TARGET and owner:
            return f"only {described(owner)} has it: test `{text} is {owner}` first"
        if subject.type == CARD and owner and owner.tag == Tag.CARD:
            return (
                f"only {described(owner)} has it: test `{text} is {owner}` first, "
                f"or write `{owner}({text}).{name}`, or `any {text}: {owner}` in a pattern"
            )
        if subject.type.tag == Tag.CARD and (owner == SEAT or isinstance(symbol, Zone)):
            return f"did you mean `{text}.owner.{name}`?"
        if symbol.role == Role.MEMBER and subject.type == list_of(symbol.type):
            return f"write `{name}` alone"
        if isinstance(symbol, Trait):
            return f"to test for a trait, write `{name} in {text}.traits`"
        if isinstance(symbol, Zone) and not symbol.shape.per_seat:
            return f"`{name}` is shared by all seats, so write it alone"
        if isinstance(symbol, Procedure):
            return f"it is a phase: `{signature(symbol)}`"
        if symbol.role == Role.FUNCTION:
            return f"write `{name}({text})`"
    if subject.type.tag in (Tag.LIST, Tag.ZONE):
        return f"take it from each item, as in `[each.{name} for each in {text}]`"
    return None


def read_index(frame: Frame, site: Site, subject: Expr, index: Expr) -> Expr:
    if subject.type is UNKNOWN:
        return subject
    if subject.type == SEAT:
        return _seat_place(frame, site, subject, index)
    if index.type == TEXT and subject.type.tag in (Tag.ZONE, Tag.LIST) and subject.type.of.tag == Tag.CARD:
        named = pile(frame, site, subject, index)
        return Apply(item_type(named), site, Op.ITEM, [named, Const(NUMBER, site, ONE)])
    index = coerce(frame, index, NUMBER, "an index")
    if isinstance(index, Const) and index.type == NUMBER and (index.value < ONE or index.value % ONE):
        frame.context.error(index.site, "index", "an index is a whole number, and the first item is number 1")
    if subject.type.tag == Tag.ZONE:
        return Apply(subject.type.of, site, Op.CARD_AT, [as_place(frame, subject, "this"), index])
    items = as_list(frame, subject, "what is indexed")
    return Apply(
        item_type(items), site, Op.INNER_LIST if item_type(items).tag == Tag.LIST else Op.ITEM, [items, index]
    )


def _seat_place(frame: Frame, site: Site, seat: Expr, zone: Expr) -> Expr:
    zone = coerce(frame, zone, zone_of(CARD), "what follows a seat in `[ ]`")
    if is_place(zone) or (
        isinstance(zone, Const) and zone.type.tag == Tag.ZONE and not bare_zone(frame, zone)
    ):
        frame.context.error(zone.site, "whose-zone", f"`{quoted(zone.site)}` needs no seat before it")
    return Apply(zone.type if zone.type.tag == Tag.ZONE else UNKNOWN, site, Op.PLACE, [seat, zone])


def writable(frame: Frame, target: Expr) -> Read | None:
    """The field or state that an expression names, if rules may change it."""
    if isinstance(target, Apply) and target.operation == Op.IF:
        stored = target.arguments[-1]
        if isinstance(stored, Read) and stored.field is frame.context.kept.true_owner:
            return stored
    if isinstance(target, Read):
        field = target.field
        if (
            field.holder != "member"
            and field.role != Role.KEPT
            and (field.role != Role.BUILT_IN or field.column in (NAME, TRAITS))
        ):
            return target
    text = quoted(target.site)
    if isinstance(target, Call):
        name = target.value.name
        message = f"`{name}` is a {target.value.role}, so it can't be assigned"
        help = (
            f"modify it in a rule, with `set` or `add … to {name}`; "
            "or keep what changes in a field or `state`"
        )
    elif isinstance(target, Read) and target.field.holder == "member":
        message, help = (
            f"`{text}` belongs to a kind, and those never change",
            "keep what changes in a `state`",
        )
    elif text.endswith(("zone", "owner", "slot", "]")):
        message, help = (
            f"`{text}` can't be assigned",
            "cards change places with `move`, and a list is replaced whole",
        )
    else:
        message, help = f"`{text}` can't be assigned", "only a `let`, a field or a `state` can"
    if target.type is not UNKNOWN or isinstance(target, Call):
        frame.context.error(target.site, "not-assignable", message, help)
    return None
