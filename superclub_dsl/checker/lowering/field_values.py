"""The `{ field: value }` of a new card or of a kind's member."""

from collections.abc import Callable

from superclub_dsl.base import RulesError, listed
from superclub_dsl.checker.lowering.coercion import coerce, invalid
from superclub_dsl.checker.lowering.expressions import lower
from superclub_dsl.checker.lowering.frames import Frame
from superclub_dsl.checker.sentences.declaring import written_cell
from superclub_dsl.files import Cell
from superclub_dsl.kernel import NAME, TRAITS
from superclub_dsl.program import (
    TRAIT,
    UNKNOWN,
    Const,
    Expr,
    Field,
    Role,
    Site,
    Symbol,
    Type,
    described,
    fits,
    list_of,
)
from superclub_dsl.syntax import nodes


def settable_on(owner: Type) -> Callable[[Symbol], bool]:
    def accepts(symbol: Symbol) -> bool:
        if not isinstance(symbol, Field) or symbol.role == Role.PROPERTY or not fits(owner, symbol.owner):
            return False
        return symbol.role != Role.BUILT_IN or symbol.column in (NAME, TRAITS)

    return accepts


def lower_fields(
    frame: Frame, site: Site, owner: Type, written: list[tuple[nodes.Name, nodes.Expression]]
) -> list[tuple[Field, Expr]]:
    context, space = frame.context, settable_on(owner)
    given: dict[Field, Expr] = {}
    misspelt = owner is UNKNOWN
    for name, value_node in written:
        cell = written_cell(frame.source, value_node) if name.text == "traits" else None
        value = _said(frame, frame.site(value_node), cell, owner) if cell else lower(frame, value_node)
        field = (
            None
            if owner is UNKNOWN
            else context.find(frame.unit, frame.site(name), name.text, ("field", space))
        )
        if isinstance(field, Field):
            if field in given:
                frame.error(name, "duplicate", f"`{name.text}` is given twice")
            given[field] = coerce(frame, value, field.type, f"`{field.name}`")
            if field.column == TRAITS:
                _check_traits(frame, owner, given[field])
        elif owner is not UNKNOWN:
            misspelt = True
            known = context.visible(frame.unit, ("field", space))
            message = f"{described(owner)} has no field called `{name.text}`"
            context.unknown(frame.unit, frame.site(name), name.text, message, known, code="unknown-field")
    if not misspelt:
        missing = [field for field in required_fields(frame, owner) if field not in given]
        if missing:
            message = f"{described(owner)} needs {listed(f'`{field.name}`' for field in missing)}"
            context.error(site, "missing-field", message, f"add `{missing[0].name}: …`")
    return list(given.items())


def _said(frame: Frame, site: Site, cell: Cell, owner: Type) -> Expr:
    try:
        return Const(list_of(TRAIT), site, frame.context.phrasebook.read_traits(frame.unit, cell, owner))
    except RulesError as error:
        frame.context.diagnostics += error.diagnostics
        return invalid(site)


def required_fields(frame: Frame, owner: Type) -> list[Field]:
    fields = frame.context.program.fields_of(owner)
    for field in fields:
        frame.context.finish(field)
    return [field for field in fields if field.default is None]


def _check_traits(frame: Frame, owner: Type, traits: Expr) -> None:
    if not isinstance(traits, Const):
        return
    for number, *ratings in filter(None, traits.value or []):
        trait = frame.context.program.traits[number]
        for parameter in trait.parameters:
            frame.context.finish(parameter)
        if not fits(owner, trait.card_type):
            message = f"the trait `{trait.name}` is for {described(trait.card_type)}, not {described(owner)}"
            frame.context.error(traits.site, "wrong-type", message)
        elif any(parameter.default is None for parameter in trait.parameters[len(ratings) :]):
            wanted = ", ".join(parameter.name for parameter in trait.parameters)
            frame.context.error(
                traits.site, "arguments", f"`{trait.name}` needs its rating: `{trait.name}({wanted})`"
            )
