"""Where seats come by their cards, found by following every card through a few games.

Rules that don't say how to grant a card still say how one is bought, picked or drawn. A gift takes the
place of a card there, so that all that the rules do on the way is done to it.
"""

from collections import Counter, defaultdict
from statistics import median
from typing import Any, NamedTuple

from superclub_dsl.base import ONE, RulesError
from superclub_dsl.checker import NOWHERE
from superclub_dsl.engine import PlayError, Stepper, events
from superclub_dsl.kernel import NAME, PLACE, STRIDE, ChooseRequest
from superclub_dsl.lab.reading import played
from superclub_dsl.program import (
    BOOL,
    NONE,
    NUMBER,
    RAW,
    SEAT,
    Apply,
    Const,
    Decide,
    Expr,
    Invoke,
    Local,
    Move,
    Op,
    Role,
    Stmt,
    Tag,
)
from superclub_dsl.rulesets import Ruleset
from superclub_dsl.seating import Responder, main_phase

_MOST_GAMES, _ENOUGH_STEPS = 60, 4_000
# Later than this, a card would have little time to act.
_LATEST = 8
# A card that goes another way this often, and never the usual one, is of another sort.
_HABIT = 3


class Gate(NamedTuple):
    """Like choices, moves, `new`s or calls of a phase, by which a seat comes by a card."""

    statements: tuple[int, ...]  # their positions among those that are played
    card_type: int
    source: int  # the zone that the card is in, or 0 if it is new
    into: int  # the seat's zone that it is moved to, or 0


class _Passage(NamedTuple):
    gate: Gate
    statement: Stmt
    seat: int  # whose doing it is, or 0
    owner: int  # of the card until now, or 0


def passing_card(statement: Stmt) -> Expr | None:
    """Of several that are chosen together, the first."""
    if isinstance(statement, Decide):
        return None if statement.zones else _first(Local(statement.answer_type, NOWHERE, statement.key))
    if isinstance(statement, Invoke):
        cards = [each for each in statement.arguments if each.type.tag == Tag.CARD]
        seats = [each for each in statement.arguments if each.type == SEAT]
        return cards[0] if cards and seats and statement.procedure.role == Role.PHASE else None
    return statement.card if isinstance(statement, Move) else None


def _first(expr: Expr) -> Expr | None:
    if expr.type.tag == Tag.LIST:
        return _first(Apply(expr.type.of, NOWHERE, Op.ITEM, [expr, Const(NUMBER, NOWHERE, ONE)]))
    for at, part in enumerate(expr.type.of if expr.type.tag == Tag.PARTS else ()):
        if card := _first(Apply(part, NOWHERE, Op.PART, [expr, Const(RAW, NOWHERE, at)])):
            is_declined = Apply(BOOL, NOWHERE, Op.EQUAL, [Const(NONE, NOWHERE, None), expr])
            return Apply(card.type, NOWHERE, Op.IF, [is_declined, Const(card.type, NOWHERE, None), card])
    return expr if expr.type.tag == Tag.CARD else None


class Gates:
    def __init__(self, rules: Ruleset, seats: int) -> None:
        self._rules, self._zones = rules, rules.program.layout.zones
        self._positions = {id(each): at for at, (_, each) in enumerate(played(rules.program))}
        self._names: defaultdict[Gate, Counter[str]] = defaultdict(Counter)
        self._passes: defaultdict[Gate, Counter[tuple[int, int]]] = defaultdict(Counter)  # by game and seat
        self._journeys: list[tuple[str, list[_Passage]]] = []
        self._failure: PlayError | None = None
        for seed in range(_MOST_GAMES):
            if self._failure is None and sum(len(steps) for _, steps in self._journeys) < _ENOUGH_STEPS:
                self._follow(seats, seed)
        self._passing = self._passing_zones()
        ways = [(name, step) for name, steps in self._journeys if (step := self._way_in(steps))]
        merged, votes = self._merged({step.gate: step.statement for _, step in ways}), Counter[Gate]()
        for gate, whole in merged.items():
            if gate != whole:
                self._names[whole] += self._names[gate]
                self._passes[whole] += self._passes[gate]
        for name, step in ways:
            votes[merged[step.gate]] += 1
            self._names[merged[step.gate]][name] += 1
        self._ranked = sorted(votes, key=lambda gate: (-len(self._names[gate]), -votes[gate], gate))

    def _merged(self, gates: dict[Gate, Stmt]) -> dict[Gate, Gate]:
        """An opening hand comes the same way as a later draw, and A's line as B's. Two choices that every
        seat has may be for different sorts of card."""
        alike = defaultdict[object, list[Gate]](list)
        for gate, statement in gates.items():
            is_general = isinstance(statement, Decide) and len({seat for _, seat in self._passes[gate]}) > 1
            what = statement.procedure if isinstance(statement, Invoke) else type(statement)
            alike[gate if is_general else (what, *gate[1:])].append(gate)
        return {
            gate: gate._replace(statements=tuple(sorted(each.statements[0] for each in group)))
            for group in alike.values()
            for gate in group
        }

    def usual(self, card_type: int | None, name: str | None = None) -> Gate | None:
        """For cards of the type, unless this one plainly comes another way. Raises RulesError."""
        gates = [each for each in self._ranked if card_type in (None, each.card_type)]
        if self._failure and not gates:
            raise RulesError(self._failure.diagnostic())
        own = (each for each in gates if self._names[each][name or ""] >= (1 if each is gates[0] else _HABIT))
        return next(own, gates[0] if gates else None)

    def early_passes(self, gate: Gate) -> int:
        """Half of the cards that a seat usually gets there."""
        return min(_LATEST, int(median(self._passes[gate].values()) + 1) // 2)

    def _follow(self, seats: int, seed: int) -> None:
        state = self._rules.new_state(seats)
        journeys, places = defaultdict[int, list[_Passage]](list), dict(enumerate(state.columns[PLACE]))

        def step(statement: Stmt, card: int, seat: int, place: int = 0) -> _Passage:
            source, into = places.get(card) or 0, place - place % STRIDE if place % STRIDE else 0
            gate = Gate((self._positions[id(statement)],), state.type[card], source - source % STRIDE, into)
            return _Passage(gate, statement, seat, source % STRIDE)

        def note(card: int | None, statement: Stmt, seat: int, place: int = 0) -> None:
            # In secret, a seat may change only its own cards.
            if card and (place or not state.secrecy or places.get(card, 0) % STRIDE == seat):
                journeys[card].append(found := step(statement, card, seat, place))
                self._passes[found.gate][seed, seat] += 1

        def observe(event: events.Event) -> None:
            if isinstance(event, events.Moved):
                seat = event.place % STRIDE or places.get(event.card, 0) % STRIDE
                note(event.card, event.statement, seat, event.place)
                places[event.card] = event.place
            elif isinstance(event, events.Answered) and isinstance(decision := event.statement, Decide):
                if not isinstance(event.request, ChooseRequest):
                    places.update(enumerate(state.columns[PLACE]))
                elif card := passing_card(decision):
                    answers = [
                        event.answer,
                        *([each] if decision.taking else each for each in event.request.options),
                    ]
                    chosen, *offered = (
                        stepper.evaluator.evaluate(card, {decision.key: it}) for it in answers
                    )
                    note(chosen, decision, event.request.seat)
                    for each in filter(None, offered):
                        self._names[step(decision, each, 0).gate][state.columns[NAME][each]] += 1
            elif isinstance(event, events.Entered) and len(stepper.frames) > 1:
                card = passing_card(call := stepper.frames[-2].current.statement)
                given: list[tuple[Expr, Any]] = list(zip(call.arguments, event.arguments, strict=True))
                if card and (seat := next(value for each, value in given if each.type == SEAT)):
                    note(next(value for each, value in given if each is card), call, seat)

        stepper = Stepper(self._rules.evaluator(state), observe)
        stepper.start(main_phase(self._rules))
        try:
            Responder(stepper, seed).run()
        except PlayError as error:
            self._failure = error
        self._journeys += [(state.columns[NAME][card], steps) for card, steps in journeys.items()]

    def _passing_zones(self) -> set[int]:
        """Seats' zones that are only offers, such as packs: much of what isn't chosen there is taken away."""
        left, lost, chosen_from = Counter[int](), Counter[int](), set[int]()
        for _, steps in self._journeys:
            was_chosen = False
            for gate, statement, seat, owner in steps:
                if isinstance(statement, Decide) and seat == owner:
                    was_chosen = True
                    chosen_from.add(gate.source)
                elif isinstance(statement, Move):
                    left[gate.source] += 1
                    lost[gate.source] += not (was_chosen or (gate.into and seat == owner))
                    was_chosen = False
        return {zone for zone in chosen_from if 4 * lost[zone] > left[zone]}

    def _way_in(self, steps: list[_Passage]) -> _Passage | None:
        """The step at which a card became some seat's to use, or was first used."""
        chosen: _Passage | None = None
        called = hidden = None
        for step in steps:
            gate, statement, seat, owner = step
            is_kept = bool(owner) and gate.source not in self._passing
            taken = chosen if chosen and (chosen.seat == seat or not gate.into) else None
            if isinstance(statement, Invoke):
                called = called or step
            elif isinstance(statement, Decide):
                if is_kept and seat == owner:
                    return step
                chosen = chosen if is_kept else step
            elif gate.into in self._passing:
                chosen = None
            elif taken:
                return taken
            elif gate.into and self._zones[gate.into].visibility == "hidden":
                hidden = step
            elif gate.into or is_kept:
                return called if called and called.seat == seat and not gate.into else step
        return called or hidden or chosen
