"""`after card enters zone` and `leaves`: they hook one empty phase, which is called after the moves that
may concern them. The same look at each move keeps `true_owner`."""

from superclub_dsl.checker.context import NOWHERE, Context
from superclub_dsl.checker.lowering.expressions import lower_as
from superclub_dsl.checker.lowering.frames import Frame
from superclub_dsl.checker.lowering.functions import active_test
from superclub_dsl.checker.lowering.patterns import Matched, is_risky, match_arguments
from superclub_dsl.checker.lowering.pieces import (
    each_of,
    field_of,
    holds,
    is_none,
    is_there,
    only_if,
)
from superclub_dsl.kernel import OWNER, STRIDE, TRAITS, ZONE
from superclub_dsl.program import (
    CARD,
    NONE,
    NUMBER,
    SEAT,
    TRAIT,
    Apply,
    Assign,
    Const,
    Create,
    Decide,
    Expr,
    Invoke,
    Local,
    Loop,
    Move,
    Op,
    Parameter,
    Procedure,
    Role,
    Site,
    Stmt,
    Write,
    is_place,
    known_zone,
    list_of,
    parts,
    zone_of,
)
from superclub_dsl.syntax import nodes

_ZONE, _TRAITS = zone_of(CARD), list_of(TRAIT)
# The phase's parameters. The nameless are the two zones' seats, and the card's traits that were active.
_PARAMETERS = [("card", CARD), ("from", _ZONE), ("to", _ZONE), ("", SEAT), ("", SEAT), ("", _TRAITS)]
_FROM, _TO, _FROM_SEAT, _TO_SEAT, WERE_ACTIVE = range(1, 6)


def moving_phase(context: Context, site: Site, moment: str) -> Procedure:
    kept = context.kept
    if moment != "after":
        help = "write `after`; to stop or replace a move, put it in a phase and hook that"
        context.error(site, "misplaced", "a hook on a zone runs once the card has moved", help)
    if kept.moving is None:
        kept.moving = context.program.new_procedure(Role.PHASE, "moved", NOWHERE)
        for name, of in _PARAMETERS:
            kept.moving.parameters.append(Parameter(Role.PARAMETER, name, NOWHERE))
            kept.moving.parameters[-1].type = of
    return kept.moving


def match_crossing(frame: Frame, crossing: nodes.Crossing) -> Matched:
    kept, site = frame.context.kept, frame.site(crossing)
    matched = match_arguments(frame, site, [crossing.card], kept.moving)
    own = frame.lookup("self")
    for written, ends, watched in (
        (crossing.zone, (_TO, _FROM), kept.watched[0]),
        (crossing.origin, (_FROM, _TO), kept.watched[1] if crossing.zone is None else set()),
    ):
        if written:
            place = lower_as(frame, written, _ZONE, "what a card enters or leaves")
            here, there = (_is_at(place, end) for end in ends)
            named = parts(place) if is_place(place) else [place]
            may_fail = any(is_risky(each, own.meaning if own else None) for each in named)
            matched.tests.append((holds(Op.AND, here, holds(Op.NOT, there)), may_fail))
            watched.add(known_zone(place))
    return matched


def _is_at(place: Expr, end: int) -> Expr:
    zone, seat = Local(_ZONE, place.site, end), Local(SEAT, place.site, end + _FROM_SEAT - _FROM)
    if not is_place(place):
        return holds(Op.EQUAL, zone, place)
    return holds(Op.AND, holds(Op.EQUAL, zone, parts(place)[1]), holds(Op.EQUAL, seat, parts(place)[0]))


class MoveWatcher:
    def __init__(self, context: Context) -> None:
        self.context, self.kept, self.fields = context, context.kept, context.program.fields
        self.entered, self.left = self.kept.watched
        self._half_a_swap: Move | None = None

    def around(self, statement: Stmt) -> list[Stmt]:
        site = statement.site
        if isinstance(statement, Create) and self._may_be(self.entered, known_zone(statement.place)):
            card, nowhere = Local(CARD, site, statement.key), Const(NONE, site, None)
            return [statement, *self._hooks(card, [nowhere, nowhere, Const(_TRAITS, site, [])])]
        if isinstance(statement, Decide) and statement.zones:
            return self._arrangement(statement)
        if not isinstance(statement, Move) or not self._matters(statement):
            return [statement]
        if statement.swaps and self._half_a_swap is None:
            self._half_a_swap = statement
            return []
        moves, self._half_a_swap = [*filter(None, [self._half_a_swap]), statement], None
        before: list[Stmt] = []
        cards = [self._noted(move.card, before) for move in moves]
        noted = [(card, [self._noted(each, before) for each in self._facts(card)]) for card in cards]
        return [
            *before,
            *(move._replace(card=card) for move, card in zip(moves, cards, strict=True)),
            *(each for card, was in noted for each in self._ownership(card, was[1])),
            *(each for card, was in noted for each in self._hooks(card, was)),
        ]

    def _may_be(self, zones: set[int | None], zone: int | None) -> bool:
        return bool(zones) and (zone is None or None in zones or zone - zone % STRIDE in zones)

    def _matters(self, move: Move) -> bool:
        """A card that is dealt unseen stays so where nothing is watched, which exact odds need."""
        card = move.card
        origin = parts(card)[0] if isinstance(card, Apply) and card.operation is Op.CARD_AT else None
        if self._may_be(self.entered, known_zone(move.place)):
            return True
        if self._may_be(self.left, origin and known_zone(origin)):
            return True
        if self.kept.true_owner is None or isinstance(origin, Const):
            return False
        if origin and is_place(origin) and is_place(move.place):
            giver, taker = parts(origin)[0], parts(move.place)[0]
            return not (
                isinstance(giver, Local | Const) and type(giver) is type(taker) and giver[2] == taker[2]
            )
        return True

    def _noted(self, value: Expr, block: list[Stmt]) -> Expr:
        if isinstance(value, Const | Local):
            return value
        local = Local(value.type, value.site, self.kept.new_key())
        block.append(Assign(value.site, local.key, value))
        return local

    def _facts(self, card: Expr) -> list[Expr]:
        """Its zone, its seat, and those of its traits that are active and hook its moves."""
        site, trait = card.site, Local(TRAIT, card.site, self.kept.new_key())
        active: Expr = Const(_TRAITS, site, [])
        if movers := self.kept.own_movers:
            hooks = holds(Op.HAS_TRAIT, trait, Const(_TRAITS, site, [(each,) for each in sorted(movers)]))
            test = holds(Op.AND, hooks, active_test(self.context, site, card, trait))
            active = each_of(trait, field_of(card, self.fields[TRAITS]), test=test)
        return [field_of(card, self.fields[ZONE]), field_of(card, self.fields[OWNER]), active]

    def _ownership(self, card: Expr, holder: Expr) -> list[Stmt]:
        if self.kept.true_owner is None:
            return []
        stored, now = field_of(card, self.kept.true_owner), field_of(card, self.fields[OWNER])
        has_left = holds(Op.AND, is_there(holder), holds(Op.UNEQUAL, now, holder))
        return [only_if(holds(Op.AND, has_left, is_none(stored)), Write(card.site, stored, holder))]

    def _hooks(self, card: Expr, was: list[Expr]) -> list[Stmt]:
        if self.kept.moving is None:
            return []
        site, (origin, holder, active) = card.site, was
        zone, seat = field_of(card, self.fields[ZONE]), field_of(card, self.fields[OWNER])
        test = holds(Op.OR, holds(Op.UNEQUAL, zone, origin), holds(Op.UNEQUAL, seat, holder))
        if None not in self.entered | self.left:
            enters, leaves = (
                holds(Op.IN, end, Const(list_of(_ZONE), site, sorted(filter(None, zones))))
                for end, zones in ((zone, self.entered), (origin, self.left))
            )
            test = holds(Op.AND, holds(Op.OR, enters, leaves), test)
        return [
            only_if(test, Invoke(site, None, self.kept.moving, [card, origin, zone, holder, seat, active]))
        ]

    def _arrangement(self, decision: Decide) -> list[Stmt]:
        site, before = decision.site, list[Stmt]()
        cards, card = self._noted(decision.options, before), Local(CARD, site, self.kept.new_key())
        lists = [self._noted(each_of(card, cards, fact), before) for fact in self._facts(card)]
        at = Apply(NUMBER, site, Op.INDEX, [cards, card])
        was: list[Expr] = [
            Apply(each.type.of, site, Op.INNER_LIST if each.type.of == _TRAITS else Op.ITEM, [each, at])
            for each in lists
        ]
        once = Apply(cards.type, site, Op.DISTINCT, [cards])
        steps = self._ownership(card, was[1]), self._hooks(card, was)
        return [*before, decision, *(Loop(site, card.key, once, each) for each in steps if each)]
