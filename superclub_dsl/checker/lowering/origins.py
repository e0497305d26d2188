"""What a card was at first: its `printed` fields, which `reset` restores, and its `true_owner`."""

import re

from superclub_dsl.checker.context import NOWHERE, Context
from superclub_dsl.checker.lowering.coercion import coerce, invalid
from superclub_dsl.checker.lowering.frames import Frame
from superclub_dsl.checker.lowering.pieces import either, field_of, is_none, restore
from superclub_dsl.kernel import NAME, OWNER, TRAITS
from superclub_dsl.program import (
    CARD,
    SEAT,
    TEXT,
    UNKNOWN,
    Create,
    Expr,
    Field,
    Invoke,
    Local,
    Parameter,
    Procedure,
    Read,
    Role,
    Site,
    Stmt,
    Write,
    quoted,
    statements,
)
from superclub_dsl.syntax import nodes, walk


def _keep_prints(context: Context) -> None:
    kept = context.kept
    for field in [] if kept.prints else context.program.fields[:]:
        if field.holder == "card" and (field.role == Role.FIELD or field.column in (NAME, TRAITS)):
            kept.prints[field] = kept.column(f"printed({field.name})", "card", field.type, NOWHERE)


def _keep_resetting(context: Context) -> Procedure:
    kept = context.kept
    if kept.resetting is None:
        _keep_prints(context)
        kept.resetting = context.program.new_procedure(Role.BODY, "reset", NOWHERE)
        kept.resetting.parameters = [Parameter(Role.PARAMETER, "card", NOWHERE)]
        kept.resetting.parameters[0].type = CARD
    return kept.resetting


def _keep_true_owner(context: Context) -> Field:
    kept = context.kept
    kept.true_owner = kept.true_owner or kept.column("true_owner", "card", SEAT, NOWHERE)
    return kept.true_owner


def what_is_reset(context: Context, node: nodes.Node) -> nodes.Expression | None:
    """`reset(card)` is the statement too, unless the rules have a `reset` of their own."""
    match node:
        case nodes.Command(keyword="reset", arguments=[subject]):
            return subject
        case nodes.CallExpression(callee=nodes.Name(text="reset"), arguments=[subject]):
            return None if "reset" in context.names["term"] else subject
    return None


def keep_for_examples(context: Context) -> None:
    """Examples are lowered once the table has been laid out, so what they alone need is kept now."""
    for unit in context.units:
        for node in unit.declarations:
            if isinstance(node, nodes.ExampleDeclaration) and re.search(
                "printed|reset|true_owner", unit.source.text[slice(*node.span)]
            ):
                for part in walk(node):
                    match part:
                        case nodes.Name(text="printed"):
                            _keep_prints(context)
                        case nodes.Name(text="true_owner"):
                            _keep_true_owner(context)
                        case _ if what_is_reset(context, part):
                            _keep_resetting(context)


def _is_unkept(frame: Frame, site: Site, word: str, kept: object) -> bool:
    if frame.context.kept.is_closed and not kept:
        message = f"these rules never use `{word}`, so the game keeps no record for it"
        frame.context.error(site, "misplaced", message, "use it in one of their phases, values or examples")
    return frame.context.kept.is_closed and not kept


def true_owner(frame: Frame, site: Site, card: Expr) -> Expr:
    """It is written down only when the card first leaves a seat."""
    if _is_unkept(frame, site, "true_owner", frame.context.kept.true_owner):
        return invalid(site)
    stored = field_of(card, _keep_true_owner(frame.context))._replace(site=site)
    return either(is_none(stored), field_of(card, frame.context.program.fields[OWNER]), stored)


def printed(frame: Frame, read: Expr) -> Expr:
    context = frame.context
    if read.type is UNKNOWN or _is_unkept(frame, read.site, "printed", context.kept.prints):
        return invalid(read.site)
    _keep_prints(context)
    if isinstance(read, Read) and read.field in context.kept.prints:
        return read._replace(field=context.kept.prints[read.field])
    message = f"only a card's fields are printed on it, and `{quoted(read.site)}` is not one"
    context.error(read.site, "wrong-type", message, "name a field, as in `card.cost`")
    return invalid(read.site)


def with_prints(context: Context, statement: Stmt) -> Stmt:
    """A copy is printed as its original was."""
    if not (isinstance(statement, Create) and statement.original):
        return statement
    prints = [context.kept.prints[field] for field, _ in statement.fields if field in context.kept.prints]
    return statement._replace(
        fields=[*statement.fields, *((each, field_of(statement.original, each)) for each in prints)]
    )


def lower_reset(frame: Frame, site: Site, subject: Expr) -> list[Stmt]:
    """A card's field, or else a whole card."""
    context = frame.context
    if isinstance(subject, Read) and subject.field.holder == "card":
        original = printed(frame, subject)
        return [] if original.type is UNKNOWN else [restore(subject, original)]
    card = coerce(frame, subject, CARD, "what is reset, unless it is a card's field,")
    if _is_unkept(frame, site, "reset", context.kept.resetting):
        return []
    return [Invoke(site, None, _keep_resetting(context), [card])]


def settle_resetting(context: Context) -> None:
    """Text that no rule changes is left alone, so that bots still know it for a mere label."""
    kept, program, card = context.kept, context.program, Local(CARD, NOWHERE, 0)
    if kept.resetting is None:
        return
    every = (each for procedure in program.procedures for each in statements(procedure.body))
    written = {each.target.field for each in every if isinstance(each, Write)}
    body = kept.resetting.body
    for field, original in kept.prints.items():
        if field.type != TEXT or field in written:
            body.append(restore(field_of(card, field), field_of(card, original)))
    for field in program.fields:
        is_passing = field.role in (Role.KEPT, Role.BUILT_IN) and field.site != NOWHERE
        if field.holder == "card" and is_passing and field.default:
            body.append(restore(field_of(card, field), field.default))
