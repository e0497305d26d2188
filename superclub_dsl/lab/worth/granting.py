"""The program that `worth` plays: the game's own, in which each game draws a deal and gives its gifts."""

from collections.abc import Sequence
from itertools import count
from typing import Any, NamedTuple

from superclub_dsl.base import ONE, RulesError, has_errors, in_order
from superclub_dsl.checker import NOWHERE, built_in_value, check, type_test
from superclub_dsl.kernel import OWNER, STRIDE, TRAITS, ZONE, Trait
from superclub_dsl.lab.reading import played
from superclub_dsl.lab.worth.gates import Gate, passing_card
from superclub_dsl.program import (
    BOOL,
    CARD,
    NONE,
    NUMBER,
    RAW,
    SEAT,
    TRAIT,
    Apply,
    Assign,
    Branch,
    Const,
    Expr,
    Field,
    Invoke,
    Local,
    Op,
    Program,
    Read,
    Role,
    Stmt,
    Type,
    Write,
    code,
    list_of,
    reach,
    statements,
    walk,
    zone_of,
)
from superclub_dsl.rulesets import Ruleset
from superclub_dsl.seating import main_phase


class CardGift(NamedTuple):
    """A new card, which the rules' hooks on `grant` put in its place."""

    card_type: int
    fields: dict[int, Any]  # by column

    def with_fields(self, fields: dict[int, Any]) -> "CardGift":
        return self._replace(fields=self.fields | fields)


class TraitGift(NamedTuple):
    trait: Trait
    spare: CardGift | None  # for a seat that has no card to bear it


class SwapGift(NamedTuple):
    """One of the first cards that a seat gets at a gate is rewritten. It keeps its price."""

    gate: Gate
    among: int
    fields: dict[int, Any]
    trait: Trait | None  # to add to its own


Gift = CardGift | TraitGift | SwapGift
Deal = Sequence[tuple[int, int]]
"""What one game gives: each gift's number, and the seat that gets it. A swap comes alone."""


def says_how(program: Program) -> bool:
    calls = (each.procedure for _, each in played(program) if isinstance(each, Invoke))
    return program.pricing.grant_now in calls


class GrantingRules(Ruleset):
    """The same rules checked afresh, with `pricing` true. With deals, their measures become the deal that
    was drawn (from 1), a gift that was refused, whether `grant_now` was called, how many cards a swap was
    still waiting for, and each seat's luck."""

    def __init__(
        self, rules: Ruleset, seats: int, gifts: Sequence[Gift] = (), deals: Sequence[Deal] = ()
    ) -> None:
        context = check(rules.context.library, *rules.roots, pricing=True)
        if has_errors(context.diagnostics):
            raise RulesError(*in_order(context.diagnostics))
        super().__init__(context, rules.roots, rules.choice)
        self._arguments = rules, seats, gifts, deals
        self.gifts, self.deals = gifts, deals
        if deals:
            _GiftWriter(self.program, gifts).install(main_phase(self), deals, seats)

    def __reduce__(self) -> tuple[Any, ...]:
        return GrantingRules, self._arguments


def _apply(of: Type, operation: Op, *arguments: Expr) -> Expr:
    return Apply(of, NOWHERE, operation, list(arguments))


def _number(whole: int) -> Expr:
    return Const(NUMBER, NOWHERE, whole * ONE)


def _read(field: Field, subject: Expr | None = None) -> Read:
    return Read(field.type, NOWHERE, field, subject or Const(RAW, NOWHERE, 0))


def _set(field: Field, subject: Expr | None, value: object) -> Stmt:
    return Write(NOWHERE, _read(field, subject), Const(field.type, NOWHERE, value))


def _equal(left: Expr, right: Expr) -> Expr:
    return _apply(BOOL, Op.EQUAL, left, right)


def _when(condition: Expr, *then: Stmt, otherwise: Sequence[Stmt] = ()) -> Stmt:
    return Branch(NOWHERE, condition, list(then), list(otherwise))


class _GiftWriter:
    def __init__(self, program: Program, gifts: Sequence[Gift]) -> None:
        self._program, self._parts, self._gifts, self._keys = program, program.granting, gifts, count()
        self._card, self._target = self._local(CARD), self._local(RAW)  # a gate's parameters
        self._seat, self._gift = self._local(SEAT), self._local(NUMBER)
        self._waiting = Const(self._parts.waiting.type, NOWHERE, self._parts.waiting.number)
        self._refusal = Write(NOWHERE, _read(self._parts.refused), self._gift)

    def install(self, main: code.Procedure, deals: Sequence[Deal], seats: int) -> None:
        program, parts, seat = self._program, self._parts, self._seat
        coded = [[(gift * STRIDE + holder) * ONE for gift, holder in deal] for deal in deals]
        parts.deals.default = Const(parts.deals.type, NOWHERE, coded)
        swaps = {number: each for number, each in enumerate(self._gifts) if isinstance(each, SwapGift)}
        in_play = list(played(program))
        for gate in dict.fromkeys(each.gate for each in swaps.values()):
            due_here = {n: it for n, it in swaps.items() if it.gate == gate}
            for at in gate.statements:
                self._watch(*in_play[at], gate, due_here)
        position, due = self._local(NUMBER), self._local(NUMBER)
        arming = {
            number: [
                self._draw(due, _number(each.among)),
                Write(NOWHERE, _read(parts.swap, seat), self._gift),
                Write(NOWHERE, _read(parts.passes, seat), due),
            ]
            for number, each in swaps.items()
        }
        dealing = [self._draw(position, _number(len(deals))), Write(NOWHERE, _read(parts.deal), position)]
        main.body = [self._call([*dealing, self._for_each_gift(arming)], []), *main.body]
        granting = {
            number: self._new_card(each) if isinstance(each, CardGift) else self._new_trait(each)
            for number, each in enumerate(self._gifts)
            if not isinstance(each, SwapGift)
        }
        first = _set(parts.has_granted, None, True), self._for_each_gift(granting)
        parts.procedure.body = [_when(_read(parts.has_granted), otherwise=first)]
        for measure in program.measures:
            measure.role = Role.VALUE
        holders = [Const(SEAT, NOWHERE, each) for each in range(1, seats + 1)]
        waiting = _apply(list_of(NUMBER), Op.LIST, *(_read(parts.passes, each) for each in holders))
        luck = (code.Call(NUMBER, NOWHERE, program.pricing.luck, [each]) for each in holders)
        facts = map(_read, (parts.deal, parts.refused, parts.has_granted))
        for reading in (*facts, _apply(NUMBER, Op.SUM, waiting), *luck):
            built_in_value(program, Role.MEASURE, "", "", {}, reading)

    def _local(self, of: Type) -> Local:
        return Local(of, NOWHERE, next(self._keys))

    def _call(self, body: list[Stmt], arguments: list[Expr]) -> Stmt:
        """So that its locals are its own."""
        procedure = self._program.new_procedure(Role.BODY, self._parts.procedure.name, NOWHERE)
        procedure.body = body
        procedure.parameters = [code.Parameter(Role.PARAMETER, "", NOWHERE)] * len(arguments)
        return Invoke(NOWHERE, None, procedure, arguments)

    def _draw(self, position: Local, most: Expr) -> Stmt:
        return code.RollDice(NOWHERE, position.key, 1, _apply(list_of(NUMBER), Op.RANGE, _number(1), most))

    def _by_gift(self, gift: Expr, blocks: dict[int, list[Stmt]]) -> list[Stmt]:
        return [_when(_equal(gift, _number(number)), *block) for number, block in blocks.items()]

    def _for_each_gift(self, blocks: dict[int, list[Stmt]]) -> Stmt:
        coded = self._local(NUMBER)
        seat = _apply(NUMBER, Op.REMAINDER, coded, _number(STRIDE))
        gift = _apply(NUMBER, Op.DIVIDE, _apply(NUMBER, Op.SUBTRACT, coded, seat), _number(STRIDE))
        each: list[Stmt] = [
            Assign(NOWHERE, self._seat.key, _apply(SEAT, Op.ITEM, _apply(list_of(SEAT), Op.SEATS), seat)),
            Assign(NOWHERE, self._gift.key, gift),
            *self._by_gift(self._gift, blocks),
        ]
        deal = _apply(list_of(NUMBER), Op.INNER_LIST, _read(self._parts.deals), _read(self._parts.deal))
        return code.Loop(NOWHERE, coded.key, deal, each)

    def _new_card(self, gift: CardGift) -> list[Stmt]:
        program, card = self._program, self._card
        fields: list[tuple[Field, Expr]] = [
            (program.fields[at], Const(program.fields[at].type, NOWHERE, value))
            for at, value in gift.fields.items()
        ]
        zone = _read(program.fields[ZONE], card)
        block: list[Stmt] = [
            code.Create(NOWHERE, card.key, gift.card_type, fields, self._waiting, None),
            _set(self._parts.is_granted, card, True),
            Invoke(NOWHERE, None, program.pricing.grant, [self._seat, card]),
            _when(_equal(zone, self._waiting), self._refusal),
        ]
        # At the bottom of a shuffled deck it would never be drawn.
        for deck in program.zones:
            if deck.shape.per_seat and deck.shape.visibility == "hidden" and not deck.shape.slots:
                slot, named = self._local(NUMBER), Const(deck.type, NOWHERE, deck.number)
                place = _apply(deck.type, Op.PLACE, _read(program.fields[OWNER], card), named)
                size = _apply(NUMBER, Op.SIZE, place)
                shuffling = self._draw(slot, size), code.Move(NOWHERE, card, place, slot)
                block.append(
                    _when(_equal(zone, named), _when(_equal(_apply(NUMBER, Op.SLOT, card), size), *shuffling))
                )
        return block

    def _as_printed(self, column: int) -> list[Field]:
        """A gift is no passing change, so it is printed too, where the rules keep that."""
        prints = (kept for own, kept in self._program.layout.prints if own == column)
        return [self._program.fields[each] for each in (column, *prints)]

    def _with_trait(self, trait: Trait) -> list[Stmt]:
        return [
            Write(NOWHERE, had, _apply(had.type, Op.JOIN, had, Const(had.type, NOWHERE, [trait])))
            for had in (_read(each, self._card) for each in self._as_printed(TRAITS))
        ]

    def _new_trait(self, gift: TraitGift) -> list[Stmt]:
        program, cards = self._program, list_of(CARD)
        entity = program.traits[gift.trait[0]].card_type.of
        card, bearers, position = self._local(CARD), self._local(cards), self._local(NUMBER)
        asked: list[Expr] = [self._seat, Const(TRAIT, NOWHERE, gift.trait)]
        offered = code.Call(cards, NOWHERE, program.pricing.trait_bearers, asked)
        fitting = code.Pass(card.key, offered, entity and type_test(NOWHERE, card, entity.number))
        size = _apply(NUMBER, Op.COUNT, bearers)
        borne = [
            self._draw(position, size),
            Assign(NOWHERE, self._card.key, _apply(CARD, Op.ITEM, bearers, position)),
            *self._with_trait(gift.trait),
            _set(self._parts.is_granted, self._card, True),
        ]
        unborne = self._new_card(gift.spare) if gift.spare else [self._refusal]
        return [
            Assign(NOWHERE, bearers.key, code.Comprehension(cards, NOWHERE, card, [fitting], None)),
            _when(_equal(size, _number(0)), *unborne, otherwise=borne),
        ]

    def _watch(
        self, procedure: code.Procedure, statement: Stmt, gate: Gate, swaps: dict[int, SwapGift]
    ) -> None:
        """Counts each seat's cards through the gate, and rewrites the one that is due."""
        fields, card, seat = self._program.fields, self._card, self._seat
        passes, swap = _read(self._parts.passes, seat), _read(self._parts.swap, seat)
        rewrites = {
            number: [
                *(_set(to, card, value) for at, value in each.fields.items() for to in self._as_printed(at)),
                *(self._with_trait(each.trait) if each.trait else []),
            ]
            for number, each in swaps.items()
        }
        given, target = _gate_arguments(statement, gate, fields[OWNER])
        into = Const(zone_of(CARD), NOWHERE, gate.into)
        own = _apply(target.type, Op.PLACE, seat, into) if gate.into else seat
        tests = [
            _apply(BOOL, Op.GREATER, passes, _number(0)),
            _apply(BOOL, Op.IN, swap, Const(list_of(NUMBER), NOWHERE, [each * ONE for each in swaps])),
            _equal(self._target._replace(type=target.type), own),
            _apply(BOOL, Op.UNEQUAL, card, Const(NONE, NOWHERE, None)),
            type_test(NOWHERE, card, gate.card_type),
        ]
        if gate.source:
            tests.append(_equal(_read(fields[ZONE], card), Const(zone_of(CARD), NOWHERE, gate.source)))
        block = [
            Write(NOWHERE, passes, _apply(NUMBER, Op.SUBTRACT, passes, _number(1))),
            _when(
                _equal(passes, _number(0)),
                *self._by_gift(swap, rewrites),
                _set(self._parts.is_granted, card, True),
            ),
        ]
        for test in reversed(tests):
            block = [_when(test, *block)]
        every_seat = code.Loop(NOWHERE, seat.key, _apply(list_of(SEAT), Op.SEATS), block)
        _insert(procedure.body, statement, self._call([every_seat], [given, target]), [given, target])


def _gate_arguments(statement: Stmt, gate: Gate, owner: Field) -> tuple[Expr, Expr]:
    """The card, and the place that it goes to or else the seat."""
    if isinstance(statement, code.Create):
        return Local(CARD, NOWHERE, statement.key), statement.place
    card = passing_card(statement)
    assert card and isinstance(statement, code.Move | code.Decide | Invoke)
    if isinstance(statement, code.Move):
        return card, statement.place if gate.into else _read(owner, card)
    if isinstance(statement, Invoke):
        return card, next(each for each in statement.arguments if each.type == SEAT)
    return card, statement.seat


def _insert(body: list[Stmt], gate: Stmt, swap: Stmt, reads: list[Expr]) -> None:
    """After a choice or a `new`. Otherwise before, and before any scoring of the card that leads up to it."""
    blocks = [body]
    for each in statements(body):
        blocks += [each.then, each.otherwise] if isinstance(each, Branch) else [getattr(each, "body", [])]
    block, at = next((block, at) for block in blocks for at, each in enumerate(block) if each is gate)
    fields = {each.field for each in reach(reads) if isinstance(each, Read)}
    keys = {each.key for each in walk(reads) if isinstance(each, Local)}

    def is_harmless(each: Stmt) -> bool:
        if isinstance(each, Assign | code.RollDice):
            return each.key not in keys
        if isinstance(each, Write):
            return each.target.field not in fields
        return isinstance(each, Branch | code.Say)

    if isinstance(gate, code.Decide | code.Create):
        at += 1
    while at and all(map(is_harmless, statements([block[at - 1]]))):
        at -= 1
    block.insert(at, swap)
