"""Making an expression serve as the type that its place wants, or saying why it can't."""

from superclub_dsl.base import did_you_mean
from superclub_dsl.checker.lowering.frames import Frame
from superclub_dsl.checker.lowering.pieces import each_of, either, is_none, part_of
from superclub_dsl.program import (
    BOOL,
    CARD,
    NONE,
    NUMBER,
    SEAT,
    TARGET,
    TEXT,
    UNKNOWN,
    Apply,
    Const,
    Expr,
    Local,
    Op,
    Site,
    Tag,
    Type,
    Zone,
    common,
    described,
    fits,
    innermost,
    is_place,
    list_of,
    quoted,
)


def invalid(site: Site) -> Expr:
    return Const(UNKNOWN, site, None)


def nothing(of: Type, site: Site) -> Expr:
    """A list is never none."""
    return Const(of, site, [] if of.tag == Tag.LIST else None)


def coerce(frame: Frame, expr: Expr, wanted: Type, role: str) -> Expr:
    """`role` names the place for a message, such as "a condition"."""
    if expr.type is wanted:
        return expr
    if frame.open_locals:
        frame.learn(expr, wanted)
    if wanted.tag == Tag.LIST and expr.type.tag == Tag.ZONE and fits(expr.type.of, wanted.of):
        return as_list(frame, expr, role)
    if fits(expr.type, wanted):
        return expr
    if innermost(wanted) == TARGET and (targets := as_targets(frame, expr)).type == wanted:
        return targets
    message = f"{role} must be {described(wanted)}, but `{quoted(expr.site)}` is {described(expr.type)}"
    frame.context.error(expr.site, "wrong-type", message, advice(frame, expr, wanted))
    return invalid(expr.site)


def as_targets(frame: Frame, expr: Expr) -> Expr:
    """A card or a seat as a target, or several as a list of targets. Anything else stays as it is."""
    site, nobody = expr.site, Const(NONE, expr.site, None)
    if expr.type.tag in (Tag.CARD, Tag.SEAT):
        pair = Apply(TARGET, site, Op.TUPLE, [nobody, expr] if expr.type == SEAT else [expr, nobody])
        return either(is_none(expr), nobody, pair)
    if expr.type.tag == Tag.ZONE or (expr.type.tag == Tag.LIST and expr.type.of.tag in (Tag.CARD, Tag.SEAT)):
        items = as_list(frame, expr, "this")
        item = Local(item_type(items), site, frame.context.kept.new_key())
        return each_of(item, items, as_targets(frame, item))
    return expr


def target_part(target: Expr, of: Type) -> Expr:
    """The card or the seat that a target is, or else none."""
    return either(is_none(target), Const(NONE, target.site, None), part_of(target, int(of == SEAT), of))


def advice(frame: Frame, expr: Expr, wanted: Type) -> str | None:
    text, found = quoted(expr.site), expr.type
    if found == TARGET and wanted.tag in (Tag.CARD, Tag.SEAT):
        return f"test it first: `if {text} is {wanted} {{ … }}`"
    if found == CARD and wanted.tag == Tag.CARD:
        return f"`{wanted}({text})` gives it as {described(wanted)}, or none if it is another card"
    if wanted.tag == Tag.LIST and found != NONE and fits(found, wanted.of):
        return f"for a list of one, write `[{text}]`"
    if wanted.tag == Tag.LIST and found == NONE:
        return "a list is never none; the empty list is `[]`"
    if wanted == BOOL and found.tag == Tag.LIST:
        return f"write `some({text})`" if found.of == BOOL else f"write `count({text}) > 0`"
    if wanted == BOOL:
        return f"compare it, as in `{text} {'> 0' if found == NUMBER else '!= none'}`"
    if wanted == NUMBER and found == BOOL:
        return f"write `(if {text} then 1 else 0)`"
    if wanted == NUMBER and found.tag in (Tag.LIST, Tag.ZONE):
        return f"did you mean `{'sum' if found.of == NUMBER else 'count'}({text})`?"
    if wanted == TEXT:
        return f'write "{text}" for the word itself, or "{{{text}}}" for what it holds'
    if wanted == SEAT and found.tag == Tag.CARD:
        return f"did you mean `{text}.owner`?"
    if wanted.tag == Tag.KIND and isinstance(expr, Const):
        return did_you_mean(text.strip('"') + " ", (member.name for member in wanted.of.members))
    if wanted.tag == Tag.ZONE and isinstance(expr, Const):
        return did_you_mean(text.strip('"') + " ", (zone.name for zone in frame.context.program.zones))
    if found.tag == Tag.LIST and found.of == wanted:
        return f"pick one item, as in `{text}[1]`"
    return None


def bare_zone(frame: Frame, expr: Expr) -> Zone | None:
    """The per-seat zone that an expression names without saying whose."""
    if isinstance(expr, Const) and expr.type.tag == Tag.ZONE:
        return next(
            (z for z in frame.context.program.zones if z.number == expr.value and z.shape.per_seat), None
        )
    return None


def as_place(frame: Frame, expr: Expr, role: str) -> Expr:
    if zone := bare_zone(frame, expr):
        help = f"say whose, as in `A.{zone.name}`"
        frame.context.error(expr.site, "whose-zone", f"each seat has its own `{zone.name}`", help)
        return invalid(expr.site)
    if expr.type.tag not in (Tag.ZONE, Tag.UNKNOWN):
        message = f"{role} must be a zone, but `{quoted(expr.site)}` is {described(expr.type)}"
        frame.context.error(expr.site, "wrong-type", message)
        return invalid(expr.site)
    return expr


def as_list(frame: Frame, expr: Expr, role: str) -> Expr:
    """The expression as a list of anything. The result is a list, or unknown."""
    if expr.type.tag in (Tag.LIST, Tag.UNKNOWN):
        return expr
    if expr.type.tag == Tag.ZONE:
        place = as_place(frame, expr, role)
        return (
            place if place.type is UNKNOWN else Apply(list_of(expr.type.of), expr.site, Op.CONTENTS, [place])
        )
    text = quoted(expr.site)
    help = (
        f"to count up to it, write `1..{text}`"
        if expr.type == NUMBER
        else f"for a list of one, write `[{text}]`"
    )
    frame.context.error(
        expr.site, "wrong-type", f"{role} must be a list, but `{text}` is {described(expr.type)}", help
    )
    return invalid(expr.site)


def as_seats(frame: Frame, expr: Expr, role: str) -> Expr:
    """A seat stands for a list of one."""
    if expr.type.tag == Tag.LIST:
        return coerce(frame, expr, list_of(SEAT), role)
    return Apply(list_of(SEAT), expr.site, Op.LIST, [coerce(frame, expr, SEAT, role)])


def within_size(made: Expr) -> Expr:
    """A newly made list of lists has its whole size checked."""
    return Apply(made.type, made.site, Op.NESTED, [made]) if item_type(made).tag == Tag.LIST else made


def as_shown(frame: Frame, expr: Expr) -> Expr:
    """A seat's zone is shown as its cards, and a bare zone as its name."""
    if expr.type == TARGET:
        card, seat = (Apply(TEXT, expr.site, Op.TEXT, [target_part(expr, of)]) for of in (CARD, SEAT))
        return either(is_none(target_part(expr, CARD)), seat, card)
    if innermost(expr.type) == TARGET:
        item = Local(item_type(expr), expr.site, frame.context.kept.new_key())
        return each_of(item, expr, as_shown(frame, item))
    return as_list(frame, expr, "this") if is_place(expr) else expr


def item_type(items: Expr) -> Type:
    found: Type = items.type.of or UNKNOWN
    return found


def unify(frame: Frame, exprs: list[Expr], may_mix: bool = False) -> tuple[Type | None, list[Expr]]:
    """The type that all share, if any, with zones turned into lists where they stand beside one. Cards and
    seats become targets beside a target, or with `may_mix`, beside each other."""
    if any(expr.type.tag == Tag.LIST for expr in exprs):
        exprs = [as_list(frame, expr, "this") if expr.type.tag == Tag.ZONE else expr for expr in exprs]
    held = [innermost(expr.type) for expr in exprs]
    if TARGET in held or (may_mix and SEAT in held and any(each.tag == Tag.CARD for each in held)):
        exprs = [as_targets(frame, expr) for expr in exprs]
    shared: Type | None = exprs[0].type
    for expr in exprs[1:]:
        shared = shared and common(shared, expr.type)
    if shared and frame.open_locals:
        for expr in exprs:
            frame.learn(expr, shared)
    return shared, exprs
