"""`unit "M" for Type.field`: what may be typed beside a field's numbers."""

from collections.abc import Iterator

from superclub_dsl.checker.context import Context, at
from superclub_dsl.checker.lowering.field_values import settable_on
from superclub_dsl.checker.units import Unit
from superclub_dsl.files import Cell, fold
from superclub_dsl.program import NUMBER, UNKNOWN, Field, Role, Tag, described
from superclub_dsl.syntax import nodes


def _declarations(context: Context) -> Iterator[tuple[Unit, nodes.FieldUnit]]:
    return (
        (unit, node)
        for unit in context.units
        for node in unit.declarations
        if isinstance(node, nodes.FieldUnit)
    )


def check_units(context: Context) -> None:
    for unit, node in _declarations(context):
        for spelling in node.spellings:
            if (
                not fold(spelling.text)
                or any(map(str.isnumeric, spelling.text))
                or not spelling.text.strip(".,+- ")
            ):
                message = "a unit is a word or a sign, with no digits in it"
                context.error(at(unit, spelling.span), "bad-unit", message, 'write it as in `unit "coins"`')
        for owner, name in node.fields:
            _check_field(context, unit, owner, name)


def _check_field(context: Context, unit: Unit, owner: nodes.Name, name: nodes.Name) -> None:
    card = context.resolve(unit, owner, "type", "card type", lambda each: each.role == Role.CARD)
    if card is None:
        return
    site, space = at(unit, name.span), settable_on(card.type)
    field = context.find(unit, site, name.text, ("field", space))
    if field is None:
        message = f"{described(card.type)} has no field called `{name.text}`"
        context.unknown(
            unit, site, name.text, message, context.visible(unit, ("field", space)), code="unknown-field"
        )
    elif card.type.tag != Tag.CARD or field.type not in (NUMBER, UNKNOWN):
        context.error(site, "wrong-type", "only a card's number can have a unit")


def units_of(context: Context, field: Field) -> list[str]:
    return [
        spelling.text
        for unit, node in _declarations(context)
        for owner, name in node.fields
        for _, card in context.nearest(unit, owner.text, ("type", None))
        if any(
            each is field for _, each in context.nearest(unit, name.text, ("field", settable_on(card.type)))
        )
        for spelling in node.spellings
    ]


def without_unit(cell: Cell, units: list[str]) -> Cell:
    """`10M` and `$ 10` give `10`. What has another unit is left as it is."""
    text = (cell.text or "").strip()
    for unit in sorted(units, key=len, reverse=True):
        for piece, rest in ((text[-len(unit) :], text[: -len(unit)]), (text[: len(unit)], text[len(unit) :])):
            if piece.casefold() == unit.casefold() and any(map(str.isnumeric, rest)):
                return type(cell)(rest.strip(), cell.location)
    return cell
