"""A situation as a screen holds it, to and from the state of a game."""

from collections.abc import Mapping
from typing import Any, NotRequired, TypedDict

from superclub_dsl.cards.inputs import Inputs
from superclub_dsl.checker.lowering.field_values import settable_on
from superclub_dsl.files.data import fold
from superclub_dsl.kernel.layout import NAME, TRAITS, seat_name
from superclub_dsl.kernel.state import State
from superclub_dsl.program.code import Field, Role
from superclub_dsl.program.model import Zone
from superclub_dsl.program.types import SEAT, Tag
from superclub_dsl.publish.card_data import CardData
from superclub_dsl.rulesets.leaving import Spec, select
from superclub_dsl.rulesets.ruleset import Ruleset
from superclub_dsl.scenarios.scenarios import Scenario, load_scenario


class Laid(TypedDict):
    """A card, with its fields written as in a card list."""

    type: str
    fields: dict[str, str]
    listed: bool  # it is taken from the card lists by its name, and its fields are only for show
    id: NotRequired[str]


class Side(TypedDict):
    zones: dict[str, list[Laid | None]]
    fields: dict[str, str]


class Layout(TypedDict):
    sides: list[Side]  # what is shared, with the states as its fields, and then each seat
    run: list[str]
    show: list[str]
    dice: NotRequired[list[str]]
    seed: NotRequired[int]


def table_data(layout: Layout) -> dict[str, Any]:
    """The parts of a table file that don't choose the rules."""
    shared, *seats = layout["sides"]
    parts = {
        "state": _filled(shared["fields"]),
        "seats": {
            seat_name(seat): _filled(side["fields"]) | _zones(side) for seat, side in enumerate(seats, 1)
        },
        "shared": _zones(shared),
        "run": layout["run"],
        "dice": layout.get("dice"),
        "seed": layout.get("seed"),
        "show": layout["show"],
    }
    return {key: part for key, part in parts.items() if part or part == 0}


def _filled(fields: Mapping[str, str]) -> dict[str, str]:
    return {name: text for name, text in fields.items() if text}


def _zones(side: Side) -> dict[str, Any]:
    rows = {name: [card and _entry(card) for card in cards] for name, cards in side["zones"].items()}
    for row in rows.values():
        while row and row[-1] is None:
            row.pop()
    return {name: row for name, row in rows.items() if row}


def _entry(card: Laid) -> str | dict[str, str]:
    if card["listed"] and "id" not in card:
        return card["fields"]["name"]
    return ({"id": card["id"]} if "id" in card else {}) | {"type": card["type"]} | _filled(card["fields"])


def scenario_of(spec: Spec, layout: Layout) -> Scenario:
    """Raises RulesError."""
    table = {"game": spec["game"]} | table_data(layout)
    return load_scenario(table, select(**spec["options"]), len(layout["sides"]) - 1)


class Vocabulary(Inputs):
    """A game's zones and fields by the names that a table gives them, and a state told in those names."""

    def __init__(self, rules: Ruleset, seats: int) -> None:
        super().__init__(CardData(rules))
        self.start = self.data.state = rules.bare_state(seats)
        self._card_fields = {each: self.of_card(each) for each in self.program.card_types}
        self._type_names = {each: self.type_name(each) for each in self.program.card_types}
        self._by_name: dict[str, list[int]] = {}
        for card in self.start.cards:
            self._by_name.setdefault(fold(self.start.name[card]), []).append(card)

    def zones(self, per_seat: bool) -> dict[str, Zone]:
        zones = (zone for zone in self.program.zones if zone.shape.per_seat == per_seat)
        return {self.data.zone_name(zone): zone for zone in zones if zone.name[0] != "_"}

    def fields(self, per_seat: bool) -> dict[str, Field]:
        spelling = self.data.spelling
        if per_seat:
            named = {
                spelling(each, "field", settable_on(SEAT)): each for each in self.program.fields_of(SEAT)
            }
        else:
            states = (each for each in self.program.fields if each.role == Role.STATE)
            named = {spelling(each, "term", lambda other: other.role == Role.STATE): each for each in states}
        return {name: field for name, field in named.items() if field.name[0] != "_"}

    def side(self, state: State, seat: int, ids: Mapping[int, str]) -> Side:
        """All that differs from the start of the game. Seat 0 is what is shared."""
        zones = {
            name: [self.card(state, card, ids) if card else None for card in row]
            for name, zone in self.zones(bool(seat)).items()
            if any(row := self._laid_in(state, zone.number + seat))
        }
        fields = {
            name: self._text(state, field, seat, ids)
            for name, field in self.fields(bool(seat)).items()
            if state.columns[field.column][seat] != self.start.columns[field.column][seat]
        }
        return {"zones": zones, "fields": fields}

    def _laid_in(self, state: State, place: int) -> list[int | None]:
        """Without the listed cards at the bottom of a pile, which have lain there from the start."""
        row, started = state.rows[place][:], self.start.rows[place]
        if state.shapes[place].slots:
            return [None if card == first else card for card, first in zip(row, started, strict=True)]
        below = reversed(started)
        while row and row[-1] in below:
            row.pop()
        return row

    def card(self, state: State, card: int, ids: Mapping[int, str]) -> Laid:
        card_type = self.program.card_types[state.type[card]]
        blank = state.blanks[card_type.number]
        fields = {
            each.name: self._text(state, self.program.fields[column], card, ids)
            for column, each in self._card_fields[card_type].items()
            if state.columns[column][card] != blank[column]
        }
        if state.name[card] == f"{state.place_name(state.place[card])}[{(state.slot_of(card) or 0) + 1}]":
            del fields["name"]  # a table names a nameless card by its slot
        laid = Laid(type=self._type_names[card_type], fields=fields, listed=self._is_as_listed(state, card))
        return laid | {"id": ids[card]} if card in ids else laid

    def _is_as_listed(self, state: State, card: int) -> bool:
        """Whether its name alone is sure to bring a card just like it."""
        namesakes = self._by_name.get(fold(state.name[card] or ""), [])
        columns = [NAME, TRAITS, *self._card_fields[self.program.card_types[state.type[card]]]]
        return card in namesakes and all(
            self.start.type[other] == state.type[card]
            and all(self.start.columns[each][other] == state.columns[each][card] for each in columns)
            for other in namesakes
        )

    def _text(self, state: State, field: Field, holder: int, ids: Mapping[int, str]) -> str:
        value = state.columns[field.column][holder]
        if field.type.tag == Tag.CARD and value in ids:
            return ids[value]
        self.data.state = state
        return self.data.written(field.type, value)


def ids_of(scenario: Scenario) -> dict[int, str]:
    names = (each.name for each in scenario.script.procedure.parameters)
    return dict(zip(scenario.cards, names, strict=True))
