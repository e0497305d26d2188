"""What an expression may give away: the unseen cards that it is, or that it was worked out from."""

from collections.abc import Hashable, Iterable, Mapping
from typing import NamedTuple

from superclub_dsl.kernel.layout import OWNER, STRIDE, ZONE
from superclub_dsl.program.analysis import parts
from superclub_dsl.program.code import (
    Apply,
    Call,
    Comprehension,
    Const,
    Expr,
    Local,
    Read,
    Site,
    Value,
    quoted,
)
from superclub_dsl.program.model import Program
from superclub_dsl.program.operations import Op
from superclub_dsl.program.types import SEAT, Tag, innermost


class Spot(NamedTuple):
    """Some cards in a hidden or private zone."""

    zone: int
    owner: Hashable  # as in `Facts.seat`
    card: Hashable  # tells them from others there, so that moving one doesn't move all
    site: Site  # where they were picked out


class Facts(NamedTuple):
    seat: Hashable = None  # a name for the seat that it is; equal names are surely the same seat
    lies: frozenset[Spot] = frozenset()  # for cards and zones
    secrets: frozenset[Spot] = frozenset()

    def resting_on(self, secrets: frozenset[Spot]) -> "Facts":
        return self if secrets <= self.secrets else self._replace(secrets=self.secrets | secrets)

    def one_card(self, site: Site) -> "Facts":
        return self._replace(
            lies=frozenset(each._replace(card=quoted(site), site=site) for each in self.lies)
        )

    def after(self, moves: Mapping[Spot, frozenset[Spot]]) -> "Facts":
        if not (self.lies or self.secrets):
            return self
        gone = {spot[:3]: to for spot, to in moves.items()}

        def moved(spots: frozenset[Spot]) -> frozenset[Spot]:
            return frozenset(
                to._replace(site=each.site) for each in spots for to in gone.get(each[:3], (each,))
            )

        return Facts(self.seat, moved(self.lies), moved(self.secrets))

    def renamed(self, seats: Mapping[Hashable, Hashable]) -> "Facts":
        def owned(spots: frozenset[Spot]) -> frozenset[Spot]:
            return spots and frozenset(
                each._replace(owner=seats.get(each.owner, each.owner)) for each in spots
            )

        return Facts(seats.get(self.seat, self.seat), owned(self.lies), owned(self.secrets))


NOTHING = Facts()
Known = dict[int, Facts]

# These tell something of the cards that they are given. All else but a field only passes them on.
_LOOKING = (Op.TEXT, Op.IS_TYPE)


def merged(all_facts: Iterable[Facts]) -> Facts:
    seats, lies, secrets = set(), NOTHING.lies, NOTHING.secrets
    for each in all_facts:
        seats.add(each.seat)
        if each.lies or each.secrets:
            lies, secrets = lies | each.lies, secrets | each.secrets
    return Facts(seats.pop() if len(seats) == 1 else None, lies, secrets)


class Secrets:
    def __init__(self, program: Program, opened: set[int]) -> None:
        """Who sees the cards of an opened zone is known only in play, where every look is checked."""
        self._unseen = {zone.number for zone in program.zones if zone.shape.visibility != "public"} - opened
        self._readings: dict[tuple[Value, tuple[Facts, ...]], Facts] = {}

    def of(self, expr: Expr, known: Known) -> Facts:
        if isinstance(expr, Local):
            return known.get(expr.key, NOTHING)
        if isinstance(expr, Const):
            return self._constant(expr)
        if isinstance(expr, Comprehension):
            known = dict(known)
            for each in expr.passes:
                known[each.key] = self.of(each.items, known)._replace(seat=id(each))
        given = [self.of(part, known) for part in parts(expr)]
        if isinstance(expr, Call):
            return self._reading(expr.value, given)
        if isinstance(expr, Read):
            return self._field(expr, given[0])
        if isinstance(expr, Apply) and expr.operation == Op.PLACE:
            seat, zone = given
            lies = frozenset(each._replace(owner=seat.seat or id(expr), site=expr.site) for each in zone.lies)
            return Facts(None, lies, seat.secrets | zone.secrets)
        lies, secrets = merged(given)[1:]
        operation = expr.operation if isinstance(expr, Apply) else None
        if operation in _LOOKING:
            secrets |= lies
        if isinstance(expr, Comprehension):
            lies = self.of(expr.item, known).lies
        seat_name = (operation, *(each.seat for each in given)) if expr.type == SEAT and operation else None
        if operation == Op.SEAT:
            seat_name = ("seat", parts(expr)[0][2])
        elif seat_name and None in seat_name:
            seat_name = ("read", quoted(expr.site), *seat_name)
        facts = Facts(
            seat_name, lies if innermost(expr.type).tag in (Tag.CARD, Tag.ZONE) else frozenset(), secrets
        )
        return facts.one_card(expr.site) if operation in (Op.CARD_AT, Op.ITEM) else facts

    def _constant(self, expr: Const) -> Facts:
        if expr.type == SEAT:
            return Facts(("seat", expr.value))
        if innermost(expr.type).tag != Tag.ZONE or innermost(expr.type) not in (expr.type, expr.type.of):
            return NOTHING
        zones = expr.value if isinstance(expr.value, list) else [expr.value]
        unseen = (zone - zone % STRIDE for zone in zones if zone in self._unseen)
        return Facts(None, frozenset(Spot(zone, None, None, expr.site) for zone in unseen))

    def _field(self, read: Read, subject: Facts) -> Facts:
        column, owners = read.field.column, {each.owner for each in subject.lies}
        if column == OWNER and len(owners) == 1:
            return Facts(owners.pop(), secrets=subject.secrets)
        secrets = subject.secrets if column in (ZONE, OWNER) else subject.secrets | subject.lies
        return Facts((column, subject.seat) if read.type == SEAT else None, secrets=secrets)

    def _reading(self, value: Value, arguments: list[Facts]) -> Facts:
        # Seats go by their position among the arguments, so that one reading serves every call.
        owners = (spot.owner for each in arguments for spot in each.lies | each.secrets)
        seats = [seat for seat in (*(each.seat for each in arguments), *owners) if seat]
        own: dict[Hashable, Hashable] = {seat: (value, at) for at, seat in enumerate(dict.fromkeys(seats))}
        key = value, tuple(each.renamed(own) for each in arguments)
        if key not in self._readings:
            known = dict(enumerate(key[1]))
            results, tests = [self.of(value.formula, known)], []
            for each in value.modifiers:
                results += [self.of(each.amount, known)] if each.amount else []
                tests += [self.of(test, known) for test in (each.match, each.condition) if test]
            self._readings[key] = merged(results).resting_on(merged(tests).secrets)
        facts = self._readings[key].renamed({name: seat for seat, name in own.items()})
        if value.type == SEAT and facts.seat not in own and not _is_plain(facts.seat):
            return facts._replace(seat=(value, *(each.seat for each in arguments)))
        return facts


def _is_plain(seat: Hashable) -> bool:
    return isinstance(seat, tuple) and seat[0] == "seat"
