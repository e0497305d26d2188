"""The program that `worth` plays: the game's own, in which `grant_now` draws a deal and grants its gifts."""

from collections.abc import Sequence
from itertools import count

from superclub_dsl.base.diagnostics import Diagnostic, RulesError, has_errors, in_order
from superclub_dsl.base.numbers import ONE
from superclub_dsl.checker.check import check
from superclub_dsl.checker.context import NOWHERE
from superclub_dsl.checker.lowering.functions import type_test
from superclub_dsl.checker.names.built_ins import built_in_value
from superclub_dsl.kernel.layout import STRIDE, TRAITS, ZONE
from superclub_dsl.lab.worth.items import CardGift, Gift, TraitGift
from superclub_dsl.program.analysis import statements
from superclub_dsl.program.code import (
    Apply,
    Assign,
    Branch,
    Call,
    Comprehension,
    Const,
    Create,
    Expr,
    Field,
    Invoke,
    Local,
    Loop,
    Pass,
    Read,
    Return,
    Role,
    RollDice,
    Stmt,
    Write,
    locate,
)
from superclub_dsl.program.model import Program
from superclub_dsl.program.operations import Op
from superclub_dsl.program.types import BOOL, CARD, NONE, NUMBER, RAW, SEAT, TRAIT, Type, list_of
from superclub_dsl.rulesets.choice import RuleChoice
from superclub_dsl.rulesets.ruleset import Ruleset

Deal = Sequence[tuple[int, int]]
"""What one game grants: each gift's number, and the seat that gets it."""


def for_pricing(rules: Ruleset) -> Ruleset:
    """The same rules checked afresh, with `pricing` true. The caller may change their program."""
    context = check(rules.context.library, *rules.roots, pricing=True)
    if has_errors(context.diagnostics):
        raise RulesError(*in_order(context.diagnostics))
    variants = [(name, "none" if value is None else value) for name, value in rules.plain_settings().items()]
    return Ruleset(context, rules.roots, RuleChoice(variants=dict(variants), max_steps=rules.step_limit))


def check_says_how(rules: Ruleset) -> None:
    program = rules.program
    played = (each for procedure in program.procedures for each in statements(procedure.body))
    if not any(isinstance(each, Invoke) and each.procedure is program.pricing.grant_now for each in played):
        raise RulesError(
            says_nothing(program, f"{program.name} doesn't say how to grant a card, so `worth` can't")
        )


def says_nothing(program: Program, message: str, card_type: str | None = None) -> Diagnostic:
    """With the lines to add, in the game's own words where those can be guessed."""
    entity = next((each for each in program.card_types if card_type in (None, each.name)), None)
    kind = entity.name if entity else "Card"
    zones = (
        zone.name
        for zone in program.zones
        if zone.shape.per_seat and zone.shape.card_type in (None, entity and entity.number)
    )
    zone = next(zones, "YOUR_ZONE")
    first = (
        each.procedure
        for each in statements(program.main.body if program.main else [])
        if isinstance(each, Invoke)
    )
    phase = next(
        (each.name for each in first if each.role == Role.PHASE and not each.parameters), "YOUR_SETUP"
    )
    lines = [
        "rule granting {",
        *([] if card_type else [f"  after {phase}() when pricing {{ grant_now() }}"]),
        f"  after grant(any seat, any card: {kind}) {{ move card to seat.{zone} }}",
        f"  add [Card(card) for card in seat.{zone}] to trait_bearers(any seat, any)",
        "}",
        f"for fair prices, also set `card_price(any card: {kind})`, and `yardstick` for the plain cards",
    ]
    where = locate(program.main.site) if program.main and not program.main.site[0].bundled else None
    help = "add lines like these to the rules"
    if card_type and zone == "YOUR_ZONE":
        help += ". Cards that no seat holds, such as events, have no price; `compare` shows their effect"
    return Diagnostic("no-granting", message, where, help, notes=tuple(lines))


def install(rules: Ruleset, gifts: Sequence[Gift], deals: Sequence[Deal], seats: int) -> None:
    """Into rules from `for_pricing`, before they are played. Their measures become the deal that was drawn
    (from 1), a gift that was refused, and each seat's luck."""
    program, parts = rules.program, rules.program.granting
    coded = [[(gift * STRIDE + seat) * ONE for gift, seat in deal] for deal in deals]
    parts.deals.default = Const(parts.deals.type, NOWHERE, coded)
    parts.procedure.body = _Writer(rules).body(gifts)
    for measure in program.measures:
        measure.role = Role.VALUE
    luck = (
        Call(NUMBER, NOWHERE, program.pricing.luck, [Const(SEAT, NOWHERE, seat)])
        for seat in range(1, seats + 1)
    )
    readings: list[Expr] = [_state(parts.deal), _state(parts.refused), *luck]
    for reading in readings:
        built_in_value(program, Role.MEASURE, "", "", {}, reading)


def _apply(of: Type, operation: Op, *arguments: Expr) -> Expr:
    return Apply(of, NOWHERE, operation, list(arguments))


def _number(whole: int) -> Expr:
    return Const(NUMBER, NOWHERE, whole * ONE)


def _state(field: Field) -> Read:
    return Read(field.type, NOWHERE, field, Const(RAW, NOWHERE, 0))


def _when_equal(left: Expr, right: Expr, then: list[Stmt], otherwise: Sequence[Stmt] = ()) -> Stmt:
    return Branch(NOWHERE, _apply(BOOL, Op.EQUAL, left, right), then, list(otherwise))


class _Writer:
    def __init__(self, rules: Ruleset) -> None:
        self._program, self._parts, self._keys = rules.program, rules.program.granting, count()
        self._seat, self._gift, self._card = self._local(SEAT), self._local(NUMBER), self._local(CARD)
        self._waiting = Const(self._parts.waiting.type, NOWHERE, self._parts.waiting.number)
        self._refusal = Write(NOWHERE, _state(self._parts.refused), self._gift)

    def _local(self, of: Type) -> Local:
        return Local(of, NOWHERE, next(self._keys))

    def _field(self, field: Field) -> Read:
        return Read(field.type, NOWHERE, field, self._card)

    def body(self, gifts: Sequence[Gift]) -> list[Stmt]:
        """Only the first call grants anything."""
        deals, drawn = _state(self._parts.deals), _state(self._parts.deal)
        position, code = self._local(NUMBER), self._local(NUMBER)
        seat = _apply(NUMBER, Op.REMAINDER, code, _number(STRIDE))
        gift = _apply(NUMBER, Op.DIVIDE, _apply(NUMBER, Op.SUBTRACT, code, seat), _number(STRIDE))
        each: list[Stmt] = [
            Assign(NOWHERE, self._seat.key, _apply(SEAT, Op.ITEM, _apply(list_of(SEAT), Op.SEATS), seat)),
            Assign(NOWHERE, self._gift.key, gift),
            *(
                _when_equal(
                    self._gift,
                    _number(number),
                    self._new_card(each) if isinstance(each, CardGift) else self._new_trait(each),
                )
                for number, each in enumerate(gifts)
            ),
        ]
        return [
            _when_equal(drawn, Const(NONE, NOWHERE, None), [], [Return(NOWHERE, None)]),
            self._draw(position, deals),
            Write(NOWHERE, drawn, position),
            Loop(NOWHERE, code.key, _apply(list_of(NUMBER), Op.INNER_LIST, deals, position), each),
        ]

    def _draw(self, position: Local, items: Expr) -> Stmt:
        positions = _apply(list_of(NUMBER), Op.RANGE, _number(1), _apply(NUMBER, Op.COUNT, items))
        return RollDice(NOWHERE, position.key, 1, positions)

    def _keep(self) -> Stmt:
        return Write(NOWHERE, self._field(self._parts.is_granted), Const(BOOL, NOWHERE, True))

    def _new_card(self, gift: CardGift) -> list[Stmt]:
        program = self._program
        fields: list[tuple[Field, Expr]] = [
            (program.fields[column], Const(program.fields[column].type, NOWHERE, value))
            for column, value in gift.fields.items()
        ]
        return [
            Create(NOWHERE, self._card.key, gift.card_type, fields, self._waiting, None),
            self._keep(),
            Invoke(NOWHERE, None, program.pricing.grant, [self._seat, self._card]),
            _when_equal(self._field(program.fields[ZONE]), self._waiting, [self._refusal]),
        ]

    def _new_trait(self, gift: TraitGift) -> list[Stmt]:
        """With no card to bear it, it comes on a blank one, if its type can be blank."""
        program, cards = self._program, list_of(CARD)
        entity = program.traits[gift.trait[0]].card_type.of
        card, bearers, position = self._local(CARD), self._local(cards), self._local(NUMBER)
        offered = Call(
            cards, NOWHERE, program.pricing.trait_bearers, [self._seat, Const(TRAIT, NOWHERE, gift.trait)]
        )
        fitting = Pass(card.key, offered, entity and type_test(NOWHERE, card, entity.number))
        traits = self._field(program.fields[TRAITS])
        borne: list[Stmt] = [
            self._draw(position, bearers),
            Assign(NOWHERE, self._card.key, _apply(CARD, Op.ITEM, bearers, position)),
            Write(
                NOWHERE,
                traits,
                _apply(traits.type, Op.JOIN, traits, Const(traits.type, NOWHERE, [gift.trait])),
            ),
            self._keep(),
        ]
        unborne: list[Stmt] = [self._refusal]
        if entity and all(field.default for field in program.fields_of(entity.type)):
            unborne = self._new_card(CardGift(entity.number, {TRAITS: [gift.trait]}))
        return [
            Assign(NOWHERE, bearers.key, Comprehension(cards, NOWHERE, card, [fitting], None)),
            _when_equal(_apply(NUMBER, Op.COUNT, bearers), _number(0), unborne, borne),
        ]
