"""A clause's pattern: what it acts on, and which arguments it matches."""

from typing import Any, NamedTuple

from superclub_dsl.checker.lowering.coercion import coerce, invalid
from superclub_dsl.checker.lowering.expressions import lower
from superclub_dsl.checker.lowering.frames import Frame
from superclub_dsl.checker.lowering.functions import has_right_count
from superclub_dsl.checker.lowering.operators import equality
from superclub_dsl.checker.lowering.symbols import bind_if_unknown
from superclub_dsl.checker.lowering.type_tests import as_type, is_of_type, may_be
from superclub_dsl.checker.names.type_names import resolve_type
from superclub_dsl.program import (
    BOOL,
    CARD,
    TARGET,
    UNKNOWN,
    Apply,
    Const,
    Expr,
    Local,
    Member,
    Op,
    Procedure,
    Read,
    Role,
    Site,
    Tag,
    Trait,
    Type,
    Value,
    Zone,
    common,
    described,
    fits,
    is_place,
    quoted,
)
from superclub_dsl.syntax import nodes


class Matched(NamedTuple):
    site: Site
    tests: list[tuple[Expr, bool]]  # each with whether working it out could fail
    self_parameter: int | None  # where the pattern has a bare `self`
    # For each argument, what it is known to be: a constant, a card type, or none for anything.
    known: list[Any]

    def guarded_by(self, when: Expr | None) -> tuple[Expr | None, Expr | None]:
        """The tests to make before and with the `when`. Either of the two may rely on the other, so a part
        of the pattern that can't be worked out is a mistake only once the `when` has held."""
        site = self.site
        if when is None:
            return all_of(site, *(test for test, _ in self.tests)), None
        risky = [test for test, may_fail in self.tests if may_fail]
        first = (
            Apply(BOOL, site, Op.MAY_HOLD, [test]) if may_fail else test for test, may_fail in self.tests
        )
        return all_of(site, *first), all_of(when.site, when, *risky)

    def may_meet(self, other: "Matched") -> bool:
        """Whether some call could match both patterns."""
        pairs = zip(self.known, other.known, strict=False)
        return all(a is None or b is None or a[0] != b[0] or a == b for a, b in pairs)


def all_of(site: Site, *tests: Expr | None) -> Expr | None:
    joined = None
    for test in tests:
        if test is not None:
            joined = test if joined is None else Apply(BOOL, site, Op.AND, [joined, test])
    return joined


def match_pattern(frame: Frame, pattern: nodes.Pattern, target: Value | Procedure | None) -> Matched:
    """Binds the pattern's names. With no target, which has been reported, they fit anything."""
    site, arguments = frame.site(pattern), pattern.arguments
    if target and not has_right_count(
        frame.context, site, target, len(arguments), "; write `any` for each that doesn't matter"
    ):
        target = None
    return match_arguments(frame, site, arguments, target)


def match_arguments(
    frame: Frame, site: Site, arguments: list[nodes.Expression], target: Value | Procedure | None
) -> Matched:
    types = [each.type for each in target.parameters] if target else [UNKNOWN] * len(arguments)
    tests: list[tuple[Expr, bool]] = []
    own = frame.lookup("self")
    known: list[Any] = [None] * len(arguments)
    self_parameter = None
    for key, argument in enumerate(arguments):
        if isinstance(argument, nodes.Wildcard):
            given = Local(types[key], frame.site(argument), key)
            narrowed = bind_wildcard(frame, argument, given)
            if narrowed != given.type and may_be(given.type, narrowed):
                tests.append((is_of_type(site, given, narrowed), False))
                known[key] = ("type", narrowed)
    for key, argument in enumerate(arguments):
        if isinstance(argument, nodes.Wildcard):
            continue
        bind_if_unknown(frame, argument, "to match anything and name it, write `any {}`", types[key])
        value = lower(frame, argument)
        if target and not (
            value.type.tag == types[key].tag and common(value.type, types[key]) in (value.type, types[key])
        ):
            value = coerce(frame, value, types[key], f"`{target.parameters[key].name}` in `{target.name}`")
        if is_place(value):
            message = f"a pattern names the bare zone, so `{quoted(value.site)}` would never match"
            frame.context.error(value.site, "whose-zone", message, "leave out the seat")
        if isinstance(value, Const) and value.type.tag != Tag.TRAIT:
            known[key] = ("value", value.value)
        elif value.type.tag == Tag.CARD and value.type != CARD:
            known[key] = ("type", value.type)
        if isinstance(argument, nodes.Name) and argument.text == "self" and self_parameter is None:
            self_parameter = None if types[key] == TARGET else key
        test = equality(frame, value.site, Local(types[key], value.site, key), value)
        tests.append((test, is_risky(value, own.meaning if own else None)))
    return Matched(site, tests, self_parameter, known)


def is_risky(value: Expr, own: Expr | None) -> bool:
    """False for the usual arguments: a constant, a name, a rating, a `state`, or a field of `self`."""
    if isinstance(value, Read):
        subject = value.subject
        is_self = isinstance(subject, Local) and isinstance(own, Local) and subject.key == own.key
        return not is_self and not (isinstance(subject, Const) and subject.value is not None)
    return not isinstance(value, Const | Local) and not (
        isinstance(value, Apply) and value.operation == Op.PART
    )


def bind_wildcard(frame: Frame, wildcard: nodes.Wildcard, argument: Local) -> Type:
    narrowed = resolve_type(frame.context, frame.unit, wildcard.type) if wildcard.type else argument.type
    is_part = argument.type == TARGET and may_be(TARGET, narrowed)
    if wildcard.type and not fits(narrowed, argument.type) and not is_part:
        if fits(argument.type, narrowed):
            narrowed = argument.type
        else:
            message = f"this argument is always {described(argument.type)}, never {described(narrowed)}"
            frame.error(wildcard.type, "wrong-type", message)
            narrowed = UNKNOWN
    name = wildcard.name
    if name is not None:
        if name.text in frame.scopes[-1]:
            frame.error(name, "duplicate", f"`{name.text}` already names something in this clause")
        _note_if_misleading(frame, name, narrowed)
        reason = "it only names what was passed; to change that, use `instead of` and call the phase again"
        meaning = as_type(argument, narrowed) if is_part else argument._replace(type=narrowed)
        meaning = invalid(argument.site) if narrowed is UNKNOWN else meaning
        frame.bind(name.text, frame.site(name), meaning, reason)
    return narrowed


def _note_if_misleading(frame: Frame, name: nodes.Name, matched: Type) -> None:
    """`any red` reads as a test, but it matches everything and calls it `red`."""
    context = frame.context
    for _, symbol in context.nearest(frame.unit, name.text, ("term", None), ("type", None)):
        help = None
        if symbol.role == Role.CARD and matched == CARD:
            help = f"to match only those, write `any {name.text.lower()}: {name.text}`"
        elif isinstance(symbol, Zone | Member) and matched is not UNKNOWN and fits(symbol.type, matched):
            help = f"to match only `{name.text}`, leave out `any`"
        elif isinstance(symbol, Trait) and matched.tag == Tag.CARD:
            help = f"name it something else, and add `when {name.text} in it.traits`"
        elif isinstance(symbol, Member) and matched.tag == Tag.CARD:
            fields = [field for field in context.program.fields_of(matched) if field.type == symbol.type]
            help = (
                f"name it something else, and add `when it.{fields[0].name} == {name.text}`"
                if fields
                else None
            )
        if help and not frame.source.bundled:
            frame.misleading.append((name, help))
