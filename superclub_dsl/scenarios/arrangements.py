"""Whether the cards in a seat's slots could stand so, and how they would stand better. The game's own phase
for arranging them is the judge."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from itertools import cycle
from typing import Any

from superclub_dsl.base import Diagnostic, RulesError
from superclub_dsl.bots import seat_bot
from superclub_dsl.engine import Stepper
from superclub_dsl.kernel import ArrangeRequest, ChooseRequest, Rows, State, seat_name
from superclub_dsl.program import code
from superclub_dsl.scenarios.phases import arranging_phase
from superclub_dsl.scenarios.scenario import Scenario
from superclub_dsl.seating import Responder


def arranged(scenario: Scenario, seat: int, arrange: Callable[[ArrangeRequest], Rows | None]) -> State:
    """The table after that phase. What `arrange` leaves open, and all else, is answered at random."""
    rules, state = scenario.rules, scenario.state.copy()
    stepper, bot = Stepper(rules.evaluator(state)), seat_bot("random", seat, 1)

    def decide(request: ChooseRequest | ArrangeRequest) -> Any:
        rows = isinstance(request, ArrangeRequest) and request.seat == seat and arrange(request)
        return rows or bot.decide(request)

    if phase := arranging_phase(rules.program):
        seats, given = cycle(state.seats[seat - 1 :] + state.seats[: seat - 1]), list[Any]()
        for each in phase.parameters:
            scope = dict(enumerate(given))
            given.append(stepper.evaluator.evaluate(each.default, scope) if each.default else next(seats))
        stepper.start(phase, given)
        Responder(stepper, scenario.seed, decide).run()
    return state


def impossible_arrangements(scenario: Scenario, seats: Sequence[int] = ()) -> list[Diagnostic]:
    """An arrangement may have gaps, as while it is being laid out. One that play will replace is let be."""
    state, found = scenario.state, list[Diagnostic]()
    replaced = {each.number for each in scenario.reached() if isinstance(each, code.Decide)}

    def judge(request: ArrangeRequest) -> None:
        if request.decision not in replaced:
            found.extend(_faults(scenario, request))

    slotted = {state.owner[card] for card in scenario.placer.placed if state.shapes[state.place[card]].slots}
    for seat in seats or state.seats:
        if seat in slotted:
            with suppress(RulesError):  # the phase may need more than this table has
                arranged(scenario, seat, judge)
    return found


def _faults(scenario: Scenario, request: ArrangeRequest) -> Iterator[Diagnostic]:
    state, placed = scenario.state, scenario.placer.placed
    condition = scenario.rules.program.decisions[request.decision].condition
    spots = {
        card: (row, slot)
        for row, place in enumerate(request.places)
        for slot, card in enumerate(state.rows[place])
        if card in placed and card in request.cards and state.shapes[place].slots
    }
    if not any(all(slot < counts[row] for row, slot in spots.values()) for counts in request.counts):
        message = f"{seat_name(request.seat)} fills more slots than the rules allow at once"
        zones = ", ".join(state.shapes[place].name for place in request.places)
        help = f"{zones} can hold " + " or ".join("-".join(map(str, each)) for each in request.counts)
        yield Diagnostic("impossible-arrangement", message, placed[min(spots)].location, help, "warning")
        return
    for card, (row, slot) in spots.items():
        if condition and not request.allowed(card, row, slot):
            spot = f"slot {slot + 1} of {state.place_name(request.places[row])}"
            message = f"{state.name[card]} may not stand in {spot}"
            why = isinstance(condition, code.Call) and scenario.rules.description(condition.value)
            help = f"the rules say: {why or f'`where {code.quoted(condition.site)}`'}"
            yield Diagnostic("impossible-arrangement", message, placed[card].location, help, "warning")
