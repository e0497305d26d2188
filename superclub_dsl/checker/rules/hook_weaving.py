"""Weaves a phase's hooks around its body as plain statements, so that the engines need know no hooks."""

from collections.abc import Callable
from functools import partial, reduce
from itertools import count, groupby
from typing import NamedTuple

from superclub_dsl.checker.context import Context
from superclub_dsl.checker.lowering.coercion import nothing
from superclub_dsl.checker.lowering.hoisting import hoist
from superclub_dsl.checker.lowering.patterns import all_of
from superclub_dsl.checker.lowering.pieces import (
    changed,
    each_of,
    either,
    field_of,
    has_items,
    holds,
    is_none,
    is_there,
    only_if,
    part_of,
)
from superclub_dsl.checker.rules.clauses import FIRST_FREE, OTHER_CARRIERS, RESULT, SELF, SELF_TRAIT, Hook
from superclub_dsl.checker.rules.resets import reset
from superclub_dsl.checker.rules.zone_hooks import WERE_ACTIVE
from superclub_dsl.kernel import OWNER, TRAITS, WINNERS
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
    Call,
    Comprehension,
    Const,
    EndGame,
    Expr,
    Invoke,
    Local,
    Loop,
    Moment,
    Op,
    Parameter,
    Pass,
    Procedure,
    Read,
    Return,
    Role,
    Site,
    Stmt,
    Type,
    list_of,
)


class _Turn(NamedTuple):
    hook: Hook
    action: list[Stmt]
    at_start: Local | None


class _Weaver:
    def __init__(self, context: Context, phase: Procedure, hooks: list[Hook]) -> None:
        self.context, self.program, self.phase, self.hooks = context, context.program, phase, hooks
        self.base = len(phase.parameters)
        self.new_key: Callable[[], int] = count(
            max((hook.next_key for hook in hooks), default=self.base + FIRST_FREE)
        ).__next__
        # Whether the game has ended inside the phase. Only `finally` needs to know.
        self.ended = Local(BOOL, phase.site, self.new_key()) if self._at(Moment.FINALLY) else None
        self.arguments: list[Expr] = [
            Local(each.type, each.site, key) for key, each in enumerate(phase.parameters)
        ]

    def _local(self, offset: int, site: Site, of: Type = RAW) -> Local:
        return Local(of, site, self.base + offset)

    def weave(self, ending: list[Stmt]) -> None:
        phase, site = self.phase, self.phase.site
        body = self.program.new_procedure(Role.BODY, phase.name, site)
        body.parameters, body.type, body.body = phase.parameters, phase.type, phase.body
        result = self._local(RESULT, site, phase.type)
        core = Invoke(site, result.key, body, self.arguments)
        for hook in self._at(Moment.INSTEAD):
            core = self._wrap(hook, core)
        no_result = nothing(phase.type, site)
        block: list[Stmt] = []
        if self.ended:
            block += [
                Assign(site, self.ended.key, Const(BOOL, site, False)),
                Assign(site, result.key, no_result),
            ]
        at_start = {
            hook.site: self._note_own_traits(hook, block, self._active_at_start())
            for hook in self._at(Moment.AFTER) + self._at(Moment.FINALLY)
            if hook.carrier and hook.carrier.parameter is not None
        }
        turns = []
        for hook in self._at(Moment.BEFORE):
            cancelled = Local(BOOL, hook.site, self.new_key())
            stop = Apply(BOOL, hook.site, Op.EQUAL, [cancelled, Const(BOOL, hook.site, True)])
            leave = Branch(hook.site, stop, [Return(hook.site, no_result)], [])
            call = self._outliving(self._call(hook, cancelled.key))
            turns.append(_Turn(hook, [call, *self._unless_ended([leave])], None))
        block += self._in_order(turns) + self._unless_ended([self._outliving(core)])
        for moment in (Moment.AFTER, Moment.FINALLY):
            turns = []
            for hook in self._at(moment):
                call = self._call(hook, result.key if moment == Moment.AFTER else self.new_key())
                turns.append(_Turn(hook, [self._outliving(call)], at_start.get(hook.site)))
            block += self._in_order(turns)
        if self.ended:
            winners = Read(list_of(SEAT), site, self.program.fields[WINNERS], Const(RAW, site, 0))
            block.append(Branch(site, self.ended, [EndGame(site, winners, True)], []))
        block += [reset(field, where, self.new_key) for field, where in self.context.resets.get(phase, [])]
        phase.body = [*block, *ending, Return(site, None if phase.type == NONE else result)]

    def _outliving(self, call: Invoke) -> Invoke:
        return call._replace(ended_key=self.ended.key) if self.ended else call

    def _unless_ended(self, block: list[Stmt]) -> list[Stmt]:
        if self.ended is None:
            return block
        return [Branch(self.ended.site, Apply(BOOL, self.ended.site, Op.NOT, [self.ended]), block, [])]

    def _active_at_start(self) -> Expr | None:
        """A move has been made before its phase begins, so that is told which traits were active."""
        return self.arguments[WERE_ACTIVE] if self.phase is self.context.kept.moving else None

    def _note_own_traits(self, hook: Hook, block: list[Stmt], active: Expr | None = None) -> Local:
        """Keeps the hook's trait, at each of its ratings, if it is active on the card passed as `self`."""
        site, carrier = hook.site, hook.carrier
        assert carrier and carrier.parameter is not None
        card, trait = self._local(SELF, site, carrier.trait.card_type), self._local(SELF_TRAIT, site, TRAIT)
        named = Apply(BOOL, site, Op.SAME_TRAIT, [trait, Const(TRAIT, site, (carrier.trait.trait_number,))])
        carried = Read(list_of(TRAIT), site, self.program.fields[TRAITS], card)
        found = each_of(
            trait, active or carried, test=named if active else all_of(site, named, carrier.active)
        )
        absent = Apply(BOOL, site, Op.EQUAL, [card, Const(NONE, site, None)])
        noted = Local(found.type, site, self.new_key())
        block += [
            Assign(site, card.key, self.arguments[carrier.parameter]),
            Assign(
                site, noted.key, Apply(found.type, site, Op.IF, [absent, Const(found.type, site, []), found])
            ),
        ]
        return noted

    def _at(self, moment: Moment) -> list[Hook]:
        return [hook for hook in self.hooks if hook.moment == moment]

    def _call(self, hook: Hook, key: int) -> Invoke:
        """A hook takes the phase's arguments, then `self`, its trait, `result` and the other carriers."""
        site = hook.site
        extra: list[Expr] = [Const(NONE, site, None)] * FIRST_FREE
        if hook.carrier:
            extra[SELF] = self._local(SELF, site, hook.carrier.trait.card_type)
            extra[SELF_TRAIT] = self._local(SELF_TRAIT, site, TRAIT)
        if hook.moment in (Moment.AFTER, Moment.FINALLY):
            extra[RESULT] = self._local(RESULT, site, self.phase.type)
        elif hook.moment == Moment.INSTEAD:
            extra[OTHER_CARRIERS] = self._local(OTHER_CARRIERS, site)
        hook.procedure.parameters = self._parameters(site, FIRST_FREE)
        return Invoke(site, key, hook.procedure, self.arguments + extra)

    def _parameters(self, site: Site, extra: int) -> list[Parameter]:
        return self.phase.parameters + [Parameter(Role.PARAMETER, "", site)] * extra

    def _guarded(self, hook: Hook, action: list[Stmt], carrier: Expr | None) -> list[Stmt]:
        site = hook.site
        block: list[Stmt] = []
        if carrier is not None:
            for part, (offset, of) in enumerate([(SELF, CARD), (SELF_TRAIT, TRAIT)]):
                block.append(
                    Assign(
                        site, self.base + offset, Apply(of, site, Op.PART, [carrier, Const(RAW, site, part)])
                    )
                )
        return block + self._when(
            hook, all_of(site, hook.carrier and hook.carrier.active, hook.guard), action
        )

    def _when(self, hook: Hook, test: Expr | None, action: list[Stmt]) -> list[Stmt]:
        block: list[Stmt] = []
        action = hook.ability.around(action)
        if test is not None:
            block.append(Branch(hook.site, hoist(test, block, self.new_key), action, [], hook.when))
        # A layer is a procedure of its own, which ends with the game.
        return (
            self._unless_ended(block or action)
            if hook.moment in (Moment.BEFORE, Moment.AFTER)
            else block or action
        )

    def _switched(self, hook: Hook, block: list[Stmt]) -> list[Stmt]:
        return [Branch(hook.site, hook.switch, block, [])] if hook.switch else block

    def _carriers(self, hook: Hook) -> Expr:
        if hook.carrier is None:
            return Const(RAW, hook.site, [None])
        return Apply(RAW, hook.site, Op.CARRIERS, [Const(RAW, hook.site, hook.carrier.trait.trait_number)])

    def _in_order(self, turns: list[_Turn]) -> list[Stmt]:
        block: list[Stmt] = []
        for is_of_cards, group in groupby(turns, lambda each: each.hook.carrier is not None):
            run = list(group)
            own = {
                each.hook.carrier.parameter if each.hook.carrier and each.at_start else None for each in run
            }
            if is_of_cards and self.context.seat_in_turn.modifiers and (None in own or len(own) > 1):
                block += self._seat_by_seat(run)
            else:
                block += [statement for each in run for statement in self._for_each(*each)]
        return block

    def _seat_by_seat(self, run: list[_Turn]) -> list[Stmt]:
        """Each card's hook runs in the pass of the seat that it was with at first. No seat's come last."""
        site, fields = self.phase.site, self.program.fields
        seat, nobody = Local(SEAT, site, self.new_key()), Const(SEAT, site, None)
        block, one_pass, reasons = list[Stmt](), list[Stmt](), list[Expr]()
        for hook, action, at_start in run:
            assert hook.carrier
            if at_start and hook.carrier.parameter is not None:
                card, whose = self.arguments[hook.carrier.parameter], Local(SEAT, site, self.new_key())
                block.append(
                    Assign(site, whose.key, either(is_none(card), nobody, field_of(card, fields[OWNER])))
                )
                one_pass.append(
                    only_if(holds(Op.EQUAL, whose, seat), *self._for_each(hook, action, at_start))
                )
                reasons.append(is_there(card))
                continue
            waiting, due, carrier = (Local(RAW, site, self.new_key()) for _ in range(3))
            owner = field_of(part_of(carrier, 0, CARD), fields[OWNER])
            is_due = holds(Op.OR, is_none(seat), holds(Op.EQUAL, owner, seat))
            block.append(Assign(site, waiting.key, self._carriers(hook)))
            reasons.append(has_items(waiting))
            one_pass.append(
                only_if(
                    has_items(waiting),
                    Assign(site, due.key, each_of(carrier, waiting, test=is_due)._replace(type=RAW)),
                    Assign(site, waiting.key, changed(waiting, Op.WITHOUT, due)),
                    *self._for_each(hook, action, None, due),
                )
            )
        passes = Loop(site, seat.key, _turn_order(self.context, site, self.new_key), one_pass)
        return [*block, only_if(reduce(partial(holds, Op.OR), reasons), passes)]

    def _for_each(
        self, hook: Hook, action: list[Stmt], at_start: Local | None, carriers: Expr | None = None
    ) -> list[Stmt]:
        if at_start:
            site = hook.site
            block: list[Stmt] = []
            now = self._note_own_traits(hook, block)
            is_off = Apply(BOOL, site, Op.EQUAL, [now, Const(now.type, site, [])])
            traits = Apply(now.type, site, Op.IF, [is_off, at_start, now])
            block.append(Loop(site, self.base + SELF_TRAIT, traits, self._when(hook, hook.guard, action)))
            return self._switched(hook, block)
        if hook.carrier is None:
            return self._switched(hook, self._guarded(hook, action, None))
        carrier = Local(RAW, hook.site, self.new_key())
        return self._switched(
            hook,
            [
                Loop(
                    hook.site,
                    carrier.key,
                    carriers or self._carriers(hook),
                    self._guarded(hook, action, carrier),
                )
            ],
        )

    def _wrap(self, hook: Hook, inner: Invoke) -> Invoke:
        """The hook's layer takes the carriers that have not had their turn, and tries the last of them.
        A rule counts as one carrier. With none left, the layer passes the call inwards."""
        site, layer = hook.site, hook.layer
        assert layer and inner.key is not None
        layer.parameters, layer.type = self._parameters(site, 1), self.phase.type
        waiting, carrier = self._local(OTHER_CARRIERS, site), Local(RAW, site, self.new_key())
        leave = Return(site, Local(self.phase.type, site, inner.key))
        turn: list[Stmt] = [
            Assign(site, waiting.key, Apply(RAW, site, Op.BUT_LAST, [waiting])),
            *self._guarded(hook, [self._call(hook, inner.key), leave], carrier if hook.carrier else None),
        ]
        # The layer's last parameter has the key that `self` is about to take.
        tries: list[Stmt] = [
            Assign(site, waiting.key, self._local(SELF, site)),
            Loop(site, carrier.key, Apply(RAW, site, Op.REVERSED, [waiting]), turn),
        ]
        layer.body = [*self._switched(hook, tries), inner, leave]
        return Invoke(site, inner.key, layer, [*self.arguments, self._carriers(hook)])


def _turn_order(context: Context, site: Site, new_key: Callable[[], int]) -> Expr:
    """The seats, going round from the one in turn, and then none."""
    seats, seat = Apply(list_of(SEAT), site, Op.SEATS, []), Local(SEAT, site, new_key())
    first = Call(SEAT, site, context.seat_in_turn, [])
    this, that = (Apply(NUMBER, site, Op.INDEX, [seats, each]) for each in (seat, first))
    is_earlier = holds(Op.AND, is_there(first), holds(Op.LESS, this, that))
    ordered = Comprehension(seats.type, site, seat, [Pass(seat.key, seats, None)], is_earlier)
    return changed(ordered, Op.JOIN, Const(seats.type, site, [None]))


def weave_hooks(context: Context, phase: Procedure, hooks: list[Hook], ending: list[Stmt]) -> None:
    """`ending` runs last of all."""
    _Weaver(context, phase, hooks).weave(ending)
