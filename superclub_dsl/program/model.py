"""Everything that a set of rule files declares, with order and conflicts settled."""

from __future__ import annotations

from collections.abc import Mapping
from enum import StrEnum, auto
from itertools import groupby
from typing import Any, Literal, NamedTuple

from superclub_dsl.base.diagnostics import Location
from superclub_dsl.kernel.layout import Holder, Layout, ZoneShape
from superclub_dsl.program.code import Decide, Expr, Site, Stmt
from superclub_dsl.program.types import CARD, NONE, UNKNOWN, Tag, Type


class Role(StrEnum):
    """What a symbol is, as messages call it. Mostly it is the word that declares one."""

    VALUE = auto()
    VARIANT = auto()
    MEASURE = auto()
    ACTIVE = auto()
    SWITCH = auto()
    PHASE = auto()
    BODY = auto()
    HOOK = auto()
    LAYER = auto()
    SCRIPT = auto()
    RULE = auto()
    TRAIT = auto()
    KIND = auto()
    CARD = auto()
    MEMBER = auto()
    ZONE = auto()
    FIELD = auto()
    STATE = auto()
    PROPERTY = auto()
    PARAMETER = auto()
    LOCAL = auto()
    FUNCTION = auto()
    SEAT = auto()
    SEATS = auto()
    TYPE = auto()
    BUILT_IN = "built-in"


class Verb(StrEnum):
    """How a clause changes a value. They apply in this order."""

    SET = auto()
    ADD = auto()
    SUBTRACT = auto()
    MULTIPLY = auto()
    AT_LEAST = "at least"
    AT_MOST = "at most"
    ALLOW = auto()
    FORBID = auto()


class Moment(StrEnum):
    BEFORE = auto()
    INSTEAD = auto()
    AFTER = auto()
    FINALLY = auto()


class Symbol:
    """Something with a name. The checker fills in the rest once every name is known."""

    type: Type = UNKNOWN
    assumed = False
    mentions: Mapping[str, Symbol] = {}  # what each `{name}` in its description stands for

    def __init__(self, role: Role, name: str, site: Site, doc: str = "") -> None:
        self.role = role
        self.name = name
        self.site = site  # of the name
        self.doc = doc

    def __repr__(self) -> str:
        return f"<{self.role} {self.name}>"


class Parameter(Symbol):
    default: Expr | None = None


class Field(Parameter):
    """A field, or with the holder "table", a `state`."""

    holder: Holder
    owner: Type = NONE
    column: int


class Entity(Symbol):
    """A kind or a card type."""

    number: int
    members: list[Member]


class Member(Symbol):
    number: int
    values: list[tuple[Field, Expr]]


class Zone(Symbol):
    number: int
    shape: ZoneShape


class Rule(Symbol):
    """A rule, a trait, or the clauses of a variant."""

    number: int
    targets: list[tuple[Verb | Moment | Literal["disable"], Symbol, Site]]  # what each clause acts on
    switch: Value | None = None  # whether it is on, if it can be off
    is_for_pricing = False  # it only tells `worth` what to do, and is no rule of the game


class Trait(Rule):
    trait_number: int
    parameters: list[Parameter]
    card_type: Type = CARD
    always = False


class Carrier(NamedTuple):
    """How a trait's clause finds its `self`."""

    trait: Trait
    card_key: int
    trait_key: int
    parameter: int | None  # set when the pattern has `self` there, so that no other card can match
    active: Expr | None


class Modifier(NamedTuple):
    """It applies when `switch`, the carrier's `active`, `match` and `condition` hold, tried in that order."""

    site: Site
    rule: Rule
    verb: Verb
    switch: Expr | None
    carrier: Carrier | None
    match: Expr | None
    condition: Expr | None
    amount: Expr | None
    beaten_by: int = 0  # for `set`: a bit for each earlier one in the list that wins over this


class Value(Symbol):
    """A `value`, `variant` or `measure`; a card type's `active`; or the `switch` of a rule that another
    may disable. Its modifiers are by stage, with the strongest `set` first."""

    number: int
    parameters: list[Parameter]
    formula: Expr
    modifiers: list[Modifier]
    allowed: list[Any] | None = None  # a variant's choices
    bounds: tuple[int, int] | None = None  # or its range

    def stages(self) -> list[tuple[Verb, list[Modifier]]]:
        return [(verb, list(group)) for verb, group in groupby(self.modifiers, lambda each: each.verb)]


class Procedure(Symbol):
    """A `phase`, which runs its hooks; its `body`; a `hook`; a `layer` of `instead of`; or a `script`."""

    number: int
    parameters: list[Parameter]
    rule: Rule | None = None  # for a hook
    moment: Moment | None = None
    body: list[Stmt]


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
    yardstick: Value
    yardstick_unit: Value
    make_yardstick: Procedure
    luck: Value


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
        self.rules: list[Rule] = []
        self.values: list[Value] = []
        self.procedures: list[Procedure] = []
        self.decisions: list[Decide] = []
        self.checks: list[Check] = []
        self.cards: list[ListedCard] = []
        self.examples: list[Example] = []
        self.main: Procedure | None = None
        self.visible: Value
        self.payoff: Value
        self.pricing: Pricing
        self.prospects: Value
        self.game_stage: Value
        self.bends_sight = False  # a card may be shown, or a rule has a say in `visible`
        self.hints: dict[str, Value] = {}  # the built-in values that drive the display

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
        return [field for field in self.fields if field.owner in owners and field.role != Role.BUILT_IN]
