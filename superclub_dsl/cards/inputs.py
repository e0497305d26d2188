"""What may be written in a field, for a screen to offer."""

from collections.abc import Iterable
from typing import Literal

import attrs

from superclub_dsl.checker import settable_on
from superclub_dsl.kernel import NAME, TRAITS, seat_name
from superclub_dsl.program import Const, Entity, Parameter, Role, Symbol, Tag, Trait, Type, Zone, fits
from superclub_dsl.publish import CardData

InputSort = Literal["number", "text", "choice", "traits", "card"]


@attrs.frozen
class InputChoice:
    value: str
    description: str = ""
    assumed: bool = False
    ratings: list["Input"] = attrs.Factory(list)  # a trait's


@attrs.frozen
class Input:
    """Values are text, as in a card list."""

    name: str
    sort: InputSort
    description: str
    required: bool = False
    default: str = ""  # empty where it is not a constant
    choices: list[InputChoice] = attrs.Factory(list)


def plain_input(name: str, sort: InputSort, description: str, values: Iterable[str] = ()) -> Input:
    return Input(name, sort, description, choices=[*map(InputChoice, values)])


class Inputs:
    def __init__(self, data: CardData) -> None:
        self.data, self.program = data, data.program

    def type_name(self, card_type: Entity) -> str:
        return self.data.spelling(card_type, "type", lambda each: each.role == Role.CARD)

    def of_card(self, card_type: Entity) -> dict[int, Input]:
        """By column."""
        program, owner = self.program, card_type.type
        return {
            field.column: self.of(field, self.data.spelling(field, "field", settable_on(owner)), owner)
            for field in [program.fields[NAME], *program.fields_of(owner), program.fields[TRAITS]]
        }

    def of_sorting(self) -> dict[str, Input]:
        """The columns that are no fields, by name."""
        types, zones = (
            map(self.type_name, self.program.card_types),
            map(self.data.zone_name, self.program.zones),
        )
        inputs = (
            Input("copies", "number", "How many of this card there are.", default="1"),
            plain_input("type", "choice", "The row's card type.", types),
            plain_input("into", "choice", "The zone where it starts.", zones),
        )
        return {each.name: each for each in inputs}

    def of(self, field: Parameter, name: str, owner: Type | None = None) -> Input:
        sort: InputSort = "number" if field.type.tag == Tag.NUMBER else "text"
        choices = self._choices(field.type)
        if owner and field is self.program.fields[TRAITS]:
            sort = "traits"
            choices = [self._trait(each) for each in self.program.traits if fits(owner, each.card_type)]
        elif choices:
            sort = "choice"
        elif field.type.tag == Tag.CARD:
            sort = "card"
        default = field.default.value if isinstance(field.default, Const) else None
        return Input(
            name=name,
            sort=sort,
            description=self._description(field),
            required=field.default is None and field.role != Role.BUILT_IN,
            default="" if default in (None, []) else self.data.written(field.type, default),
            choices=choices,
        )

    def _choices(self, of: Type) -> list[InputChoice]:
        named: list[tuple[Symbol, int]] = []
        match of.tag:
            case Tag.BOOL:
                return [InputChoice("yes"), InputChoice("no")]
            case Tag.SEAT:
                return [InputChoice(seat_name(seat)) for seat in self.data.state.seats]
            case Tag.KIND:
                named = [(each, each.number) for each in of.of.members]
            case Tag.ZONE:
                named = [(each, each.number) for each in self.zones_of(of)]
        return [InputChoice(self.data.written(of, value), self._description(each)) for each, value in named]

    def zones_of(self, of: Type) -> list[Zone]:
        return [zone for zone in self.program.zones if fits(zone.type, of)]

    def _trait(self, trait: Trait) -> InputChoice:
        return InputChoice(
            value=self.data.spelling(trait, "term", lambda each: isinstance(each, Trait)),
            description=self._description(trait),
            assumed=trait.assumed,
            ratings=[self.of(each, each.name) for each in trait.parameters],
        )

    def _description(self, symbol: Symbol) -> str:
        return self.data.rules.description(symbol)
