"""Everything that a set of rule files declares, with order and conflicts settled."""

from __future__ import annotations

from typing import Any, NamedTuple

from superclub_dsl.base import Location, Source
from superclub_dsl.kernel import Holder, Layout, ZoneShape
from superclub_dsl.program.code import (
    Decide,
    Expr,
    Field,
    Parameter,
    Procedure,
    Role,
    Rule,
    Sayable,
    Site,
    Symbol,
    Trait,
    Value,
)
from superclub_dsl.program.types import CARD, NONE, Tag, Type


class Entity(Symbol):
    """A kind or a card type."""

    number: int
    members: list[Member]


class Member(Symbol):
    number: int
    values: list[tuple[Field, Expr]]


class Gap(Entity):
    """A sort of phrase, or `Effect`. Each filling that some card gives it is a member, named by its words."""

    parameters: list[Parameter]
    result: Type
    card_type: Type = CARD
    asks = False  # its phrases are run, not read


class Phrase(Sayable):
    gap: Gap | None = None  # none only after a reported mistake


class Saying(NamedTuple):
    """A trait or an effect as a cell words it."""

    words: str
    location: Location

    @property
    def site(self) -> Site:
        return Source(self.location.file, self.words, origin=self.location), (0, len(self.words))


class Zone(Symbol):
    number: int
    shape: ZoneShape


class Check(NamedTuple):
    """A warning or refusal, for each card of a type as local 0, or once for the set-up."""

    site: Site
    rule: Rule
    refuses: bool
    card_type: Type | None
    condition: Expr
    message: Expr


class ListedCard(NamedTuple):
    card_type: Entity
    zone: Zone
    fields: dict[int, Any]  # by column; only those that the list gives
    location: Location
    sheet: str | None = None  # of a workbook, where its `cards` line names one


class Picture(NamedTuple):
    """A file that was found sound."""

    file: str
    format: str  # as in `image/png`
    width: int
    height: int
    digest: str
    named_at: Location | None = None  # first


Settings = dict[Value, Any]
"""The variants that a user chose."""


class Example(NamedTuple):
    title: str
    script: Procedure
    seats: int | None
    settings: Settings


class Pricing(NamedTuple):
    """The built-in names that `worth` reads."""

    pricing: Value
    grant_now: Procedure
    grant: Procedure
    granted: Value
    trait_bearers: Value
    card_price: Value
    second_price: Value
    second_price_name: Value
    yardstick: Value
    yardstick_unit: Value
    make_yardstick: Procedure
    luck: Value


class Granting(NamedTuple):
    """What only a program that `worth` plays has. Rule files can name none of it."""

    procedure: Procedure
    is_granted: Field
    deals: Field
    deal: Field  # the one that this game drew
    refused: Field  # a gift that the rules found no place for
    has_granted: Field
    swap: Field  # the gift that is to take the place of one of a seat's cards
    passes: Field  # and how many more cards the seat gets until then
    waiting: Zone


class Program:
    def __init__(self) -> None:
        self.name = ""
        self.title = ""
        self.seat_range = (2, 2)
        self.expansions: list[str] = []
        self.layout: Layout
        self.kinds: list[Entity] = []
        self.card_types: list[Entity] = []
        self.members: list[Member] = []  # member n is at n - 1
        self.fields: list[Field] = []  # by column
        self.zones: list[Zone] = []
        self.traits: list[Trait] = []
        self.sayings: dict[tuple[Any, ...], dict[str | None, Saying]] = {}  # by trait, and by card's name
        self.rules: list[Rule] = []
        self.values: list[Value] = []
        self.procedures: list[Procedure] = []
        self.decisions: list[Decide] = []
        self.checks: list[Check] = []
        self.cards: list[ListedCard] = []
        self.icons: dict[str, tuple[str, Site]] = {}  # by word, each as it is written
        self.backs: dict[Symbol, tuple[str, Site]] = {}  # by card type or zone
        self.pictures: dict[str, Picture] = {}  # by file, all that have been looked for and found
        self.examples: list[Example] = []
        self.main: Procedure | None = None
        self.visible: Value
        self.payoff: Value
        self.pricing: Pricing
        self.granting: Granting  # only in a program that `worth` plays
        self.prospects: Value
        self.game_stage: Value
        self.bends_sight = False  # a card may be shown, or a rule has a say in `visible`
        self.hints: dict[str, Value] = {}  # the built-in values that drive the display

    def add_value(self, value: Value) -> None:
        value.number, value.modifiers = len(self.values), []
        self.values.append(value)

    def add_column(self, field: Field, holder: Holder) -> None:
        field.holder, field.column = holder, len(self.fields)
        self.fields.append(field)

    def new_procedure(self, role: Role, name: str, site: Site) -> Procedure:
        procedure = Procedure(role, name, site)
        procedure.number, procedure.type, procedure.parameters = len(self.procedures), NONE, []
        procedure.body = []
        self.procedures.append(procedure)
        return procedure

    def saying(self, trait: tuple[Any, ...], card_name: str | None) -> Saying | None:
        """Where the card doesn't say it, the first that does stands in, unless a description will do."""
        by_card = self.sayings.get(trait, {})
        return by_card.get(card_name or "") or (by_card.get(None) if self.traits[trait[0]].is_spare else None)

    def only_saying(self, effect: Rule, card_name: str) -> Saying | None:
        """Of an effect at any ratings, if that card says it just once."""
        said = (each for trait, each in self.sayings.items() if self.traits[trait[0]] is effect)
        own = [each[card_name] for each in said if card_name in each]
        return own[0] if len(own) == 1 else None

    @property
    def variants(self) -> list[Value]:
        return [value for value in self.values if value.role == Role.VARIANT]

    @property
    def measures(self) -> list[Value]:
        return [value for value in self.values if value.role == Role.MEASURE]

    @property
    def unplayed_values(self) -> list[Value]:
        """The built-in values that only screens and bots that look ahead read."""
        return [*self.hints.values(), self.prospects, self.game_stage]

    def readings(self, seats: int) -> list[tuple[Value, list[int]]]:
        """What is read when a game has ended, with its arguments: measures, and any payoffs that are set."""
        paid = range(1, seats + 1) if self.payoff.modifiers else ()
        return [*((each, []) for each in self.measures), *((self.payoff, [seat]) for seat in paid)]

    @property
    def usual_seats(self) -> int:
        """Two, or the nearest number that the game allows."""
        return min(max(2, self.seat_range[0]), self.seat_range[1])

    def fields_of(self, owner: Type) -> list[Field]:
        """The fields that rule files declare on a card type, a kind or `Seat`."""
        owners = (owner, CARD) if owner.tag == Tag.CARD else (owner,)
        unwritten = Role.BUILT_IN, Role.KEPT
        return [field for field in self.fields if field.owner in owners and field.role not in unwritten]
