"""The built-in names by which a game says how `worth` grants and prices its cards."""

from superclub_dsl.checker.context import NOWHERE, Context
from superclub_dsl.checker.names.built_ins import built_in_value
from superclub_dsl.kernel import STRIDE, Holder, ZoneShape
from superclub_dsl.program import (
    BOOL,
    CARD,
    NUMBER,
    SEAT,
    TEXT,
    TRAIT,
    Const,
    Field,
    Granting,
    Invoke,
    Local,
    Parameter,
    Pricing,
    Procedure,
    Program,
    Read,
    Role,
    Type,
    Value,
    Zone,
    list_of,
    zone_of,
)


def declare_pricing(context: Context, is_on: bool) -> None:
    program = context.program

    def value(name: str, parameters: dict[str, Type], of: Type, default: object, doc: str) -> Value:
        formula = Const(of, NOWHERE, default)
        made = built_in_value(program, Role.VALUE, name, f"For `worth`: {doc}", parameters, formula)
        context.declare(context.built_in, "term", made)
        return made

    def phase(name: str, parameters: dict[str, Type], doc: str) -> Procedure:
        made = program.new_procedure(Role.PHASE, name, NOWHERE)
        made.doc = f"For `worth`: {doc}"
        made.parameters = [Parameter(Role.PARAMETER, each, NOWHERE) for each in parameters]
        for parameter in made.parameters:
            parameter.type = parameters[parameter.name]
        context.declare(context.built_in, "term", made)
        return made

    card, seat = {"card": CARD}, {"seat": SEAT}
    program.pricing = Pricing(
        value("pricing", {}, BOOL, is_on, "true in the games that it plays, and in no others."),
        phase("grant_now", {}, "call it at the moment when cards and traits are to be granted."),
        phase("grant", seat | card, "a hook on it moves a new card to where that seat can use it."),
        value("granted", card, BOOL, False, "the card, or a trait on it, was granted. It should be kept."),
        value(
            "trait_bearers",
            seat | {"trait": TRAIT},
            list_of(CARD),
            [],
            "the seat's cards that may be granted this trait. One of the trait's card type is drawn.",
        ),
        value("card_price", card, NUMBER, None, "the price printed on a card; none if it has no price."),
        value(
            "second_price", card, NUMBER, None, "another price at which a card can be had, to judge as well."
        ),
        value("second_price_name", {}, TEXT, "", "what `second_price` is called."),
        value("yardstick", card, NUMBER, None, "how strong a plain card is; none for any other card."),
        value("yardstick_unit", {}, TEXT, "", "what `yardstick` counts."),
        phase(
            "make_yardstick",
            {"plain": list_of(CARD)},
            "given the game's plain cards, a hook on it may make others to be measured in their place.",
        ),
        value(
            "luck", seat, NUMBER, 0, "how far chance has favoured a seat. It must average 0 with any cards."
        ),
    )


def add_granting(program: Program) -> None:
    names = program.pricing
    procedure = program.new_procedure(Role.BODY, names.grant_now.name, NOWHERE)
    names.grant_now.body = [Invoke(NOWHERE, None, procedure, [])]
    is_granted = _column(program, "card", BOOL, False)
    is_granted.owner = CARD
    names.granted.formula = Read(BOOL, NOWHERE, is_granted, Local(CARD, NOWHERE, 0))
    waiting = Zone(Role.ZONE, "ungranted", NOWHERE)
    program.zones.append(waiting)
    waiting.number, waiting.type = STRIDE * len(program.zones), zone_of(CARD)
    waiting.shape = ZoneShape(waiting.name, None, False, None, False, "public")
    program.granting = Granting(
        procedure,
        is_granted,
        deals=_column(program, "table", list_of(list_of(NUMBER)), []),
        deal=_column(program, "table", NUMBER, None),
        refused=_column(program, "table", NUMBER, None),
        has_granted=_column(program, "table", BOOL, False),
        swap=_column(program, "seat", NUMBER, None),
        passes=_column(program, "seat", NUMBER, 0),
        waiting=waiting,
    )


def _column(program: Program, holder: Holder, of: Type, default: object) -> Field:
    field = Field(Role.STATE if holder == "table" else Role.FIELD, "_granting", NOWHERE)
    field.type, field.default = of, Const(of, NOWHERE, default)
    program.add_column(field, holder)
    return field
