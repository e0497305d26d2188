"""What a declared name means in an expression."""

import re

from superclub_dsl.base import did_you_mean
from superclub_dsl.checker.context import Space
from superclub_dsl.checker.lowering.coercion import coerce, invalid, target_part
from superclub_dsl.checker.lowering.frames import Frame
from superclub_dsl.checker.lowering.functions import call_function, fitted_arguments, type_test
from superclub_dsl.checker.phrasebook import gap_of
from superclub_dsl.checker.units import Unit
from superclub_dsl.program import (
    CARD,
    NONE,
    RAW,
    SEAT,
    TARGET,
    TRAIT,
    UNKNOWN,
    Apply,
    Call,
    Const,
    Entity,
    Expr,
    Field,
    Member,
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
    fits,
    list_of,
)
from superclub_dsl.syntax import nodes

_OTHER_LANGUAGES = {
    **dict.fromkeys(["len", "length", "size"], "count"),
    **dict.fromkeys(["none", "null", "nil"], "none"),
    **dict.fromkeys(["true", "yes"], "true"),
    **dict.fromkeys(["false", "no"], "false"),
    "all": "every",
    "round": "floor(… + 0.5)",
}
_OUT_OF_PLACE = {
    "self": ("`self` means the card that carries a trait, so it works only in a trait's modifiers and hooks",
             "make this a `trait`, or name the card in the pattern, as in `any card`"),
    "result": ("`result` works only in an `after` or `finally` hook on a phase that has one", None),
}  # fmt: skip


def _qualifier(frame: Frame, node: nodes.Expression) -> Unit | None:
    """The file that the `x` of `x.name` stands for, when it means nothing else."""
    context = frame.context
    if not isinstance(node, nodes.Name) or frame.lookup(node.text):
        return None
    for _, symbol in context.nearest(frame.unit, node.text, ("term", None)):
        if isinstance(symbol, Value):
            context.finish(symbol)
        has_fields = not isinstance(symbol, Procedure | Trait) and symbol.type.tag in (
            Tag.CARD,
            Tag.KIND,
            Tag.SEAT,
        )
        if has_fields and not getattr(symbol, "parameters", None):
            return None
    return context.file_called(frame.unit, node.text)


def named_symbol(
    frame: Frame, node: nodes.Expression, called: bool = False, advice: str | None = None
) -> Symbol | None:
    """The declaration that `name` or `file.name` means. A name that means nothing is reported."""
    context, scope = frame.context, frame.unit
    if isinstance(node, nodes.Attribute):
        scope, node = _qualifier(frame, node.subject) or scope, node.name
    assert isinstance(node, nodes.Name)
    name, site = node.text, frame.site(node)
    space: Space = "term" if context.nearest(scope, name, ("term", None)) else "type"
    symbol = context.find(scope, site, name, (space, None))
    if symbol is None and name in _OUT_OF_PLACE:
        context.error(site, "misplaced", *_OUT_OF_PLACE[name])
    elif symbol is None:
        help = _what_was_meant(frame, scope, name) or advice
        known = [*frame.bindings(), *context.visible(scope, ("term", None), ("type", _is_entity))]
        if called and not help:
            help = did_you_mean(name, (each.name for each in known if _takes_brackets(each)))
        what = "value or phase" if called else "zone or value"
        context.unknown(scope, site, name, f"there is no {what} called `{name}`", known, help)
    return symbol


def bind_if_unknown(frame: Frame, node: nodes.Expression, advice: str, wanted: Type = UNKNOWN) -> bool:
    """A name that means nothing, and is like no other, was meant to be introduced here. It is reported
    with the advice, in which `{}` stands for it, and its later uses pass."""
    context = frame.context
    if not isinstance(node, nodes.Name) or node.text in _OUT_OF_PLACE or frame.lookup(node.text):
        return False
    if context.nearest(frame.unit, node.text, ("term", None), ("type", None)):
        return False
    known = [*frame.bindings(), *context.visible(frame.unit, ("term", None))]
    fitting = (each for each in known if each.type is not UNKNOWN and fits(each.type, wanted))
    if did_you_mean(node.text, (each.name for each in fitting if each.role not in (Role.SEAT, Role.PHASE))):
        return False
    named_symbol(frame, node, advice=advice.format(node.text))
    frame.bind(node.text, frame.site(node), invalid(frame.site(node)))
    return True


def _what_was_meant(frame: Frame, scope: Unit, name: str) -> str | None:
    if frame.context.nearest(scope, name, ("field", None)):
        return f"`{name}` is a field: say whose, as in `something.{name}`"
    if frame.context.nearest(scope, name, ("rule", None)):
        return f"`{name}` is a rule, and only `disable` and `overrides` name those"
    if re.fullmatch(r"[dD][0-9]+", name):
        return f"to roll it, write `roll {name}`"
    ours = _OTHER_LANGUAGES.get(name.lower())
    return ours and f"did you mean `{ours}`?"


def _takes_brackets(symbol: Symbol) -> bool:
    return symbol.role in (Role.PHASE, Role.FUNCTION, Role.CARD) or bool(getattr(symbol, "parameters", None))


def _is_entity(symbol: Symbol) -> bool:
    return isinstance(symbol, Entity)


def is_declared_name(frame: Frame, node: nodes.Expression) -> bool:
    if isinstance(node, nodes.Attribute):
        return _qualifier(frame, node.subject) is not None
    return isinstance(node, nodes.Name)


def apply_symbol(frame: Frame, site: Site, symbol: Symbol, given: list[Expr] | None) -> Expr:
    """A declared name in an expression, with its arguments if it has brackets."""
    context = frame.context
    if isinstance(symbol, Value):
        context.finish(symbol)
        arguments = fitted_arguments(frame, site, symbol, given or [])
        if arguments is None:
            return invalid(site)
        call = Call(symbol.type, site, symbol, arguments)
        if symbol.type is UNKNOWN:
            for reader in [each for each in context.finishing if isinstance(each, Value)][-1:]:
                context.lost_reads.setdefault(reader, []).append(call)
        # Asking whether a card can be seen is no look at it.
        return Apply(call.type, site, Op.OPENLY, [call]) if symbol is context.program.visible else call
    if isinstance(symbol, Trait):
        return _trait(frame, site, symbol, given)
    if isinstance(symbol, Procedure):
        if frame.may_roll:
            message = f"`{symbol.name}` is a phase, so it can't be part of a longer expression"
            help = f"call it first, as in `let outcome = {symbol.name}(…)`, and use that"
        else:
            message = f"`{symbol.name}` is a phase, and {frame.setting} can't make things happen"
            help = "call phases from a phase or a hook"
        context.error(site, "phase-in-expression", message, help)
    elif symbol.role == Role.FUNCTION:
        return call_function(frame, site, symbol, given or [])
    elif symbol.role == Role.CARD and given is not None and len(given) == 1:
        assert isinstance(symbol, Entity)
        card = target_part(given[0], CARD) if given[0].type == TARGET else given[0]
        card = coerce(frame, card, CARD, f"what `{symbol.name}` is given")
        return Apply(
            symbol.type, site, Op.IF, [type_test(site, card, symbol.number), card, Const(NONE, site, None)]
        )
    elif symbol.type == CARD and symbol.role == Role.TYPE and given is not None and len(given) == 1:
        return coerce(frame, given[0], CARD, "what `Card` is given")._replace(type=CARD, site=site)
    elif symbol.role in (Role.CARD, Role.TYPE):
        context.error(
            site, "misplaced", f"`{symbol.name}` is a type, and something of that type is needed here"
        )
    elif given is not None:
        context.error(site, "arguments", f"`{symbol.name}` is a {symbol.role}, so it takes no brackets")
    else:
        return _plain_name(frame, site, symbol)
    return invalid(site)


def _plain_name(frame: Frame, site: Site, symbol: Symbol) -> Expr:
    if symbol.type is UNKNOWN:
        return invalid(site)
    if isinstance(symbol, Zone | Member):
        return Const(symbol.type, site, symbol.number)
    if isinstance(symbol, Field):
        return Read(symbol.type, site, symbol, Const(RAW, site, 0))
    if isinstance(symbol, Entity):
        return Const(list_of(symbol.type), site, [member.number for member in symbol.members])
    if symbol.role == Role.SEATS:
        return Apply(symbol.type, site, Op.SEATS, [])
    seat = ord(symbol.name) - ord("A") + 1
    if seat <= frame.context.program.seat_range[0]:
        return Const(SEAT, site, seat)
    return Apply(SEAT, site, Op.SEAT, [Const(RAW, site, seat)])


def _trait(frame: Frame, site: Site, trait: Trait, given: list[Expr] | None) -> Expr:
    book = frame.context.phrasebook
    if given is not None and any(gap_of(each.type) for each in trait.parameters):
        message = f"`{trait.name}` has a gap, which only a sentence can fill"
        frame.context.error(site, "misplaced", message, 'write `traits: "…"`, or take a `Trait` and add that')
        return invalid(site)
    if not book.is_closed:
        book.use(trait)
    elif not hasattr(trait, "trait_number"):
        frame.context.error(site, "unknown-name", f"no card of this game has `{trait.name}`")
        return invalid(site)
    ratings = [] if given is None else fitted_arguments(frame, site, trait, given)
    if ratings is None:
        return invalid(site)
    values = [rating.value for rating in ratings if isinstance(rating, Const)]
    if len(values) == len(ratings):
        return Const(TRAIT, site, (trait.trait_number, *values))
    return Apply(TRAIT, site, Op.TUPLE, [Const(RAW, site, trait.trait_number), *ratings])
