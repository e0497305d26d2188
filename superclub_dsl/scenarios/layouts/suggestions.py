"""Layouts that the bots make: a seat's best arrangement, and a situation from a game."""

from typing import Any

from superclub_dsl.base.diagnostics import Diagnostic, Location, RulesError
from superclub_dsl.bots.players import seat_bot
from superclub_dsl.engine.stepper.errors import PlayError
from superclub_dsl.engine.stepper.events import Entered, Event
from superclub_dsl.engine.stepper.stepper import Stepper
from superclub_dsl.files.data import Cell
from superclub_dsl.kernel.arrangement import Arrangement
from superclub_dsl.kernel.layout import seat_name
from superclub_dsl.program.code import Procedure
from superclub_dsl.program.showing import as_code
from superclub_dsl.program.types import Tag
from superclub_dsl.rulesets.leaving import Spec, load_spec
from superclub_dsl.scenarios.layouts.layout import Layout, Side, Vocabulary, ids_of, scenario_of
from superclub_dsl.scenarios.layouts.phases import arranging_phase
from superclub_dsl.seating.responder import Responder, main_phase


def best_side(spec: Spec, layout: Layout, seat: int) -> Side:
    """The seat's own cards, as the game's advice would arrange them. Raises RulesError."""
    scenario = scenario_of(spec, layout | {"run": [], "show": []})
    rules, state = scenario.rules, scenario.state
    phase = arranging_phase(rules.program)
    if phase is None or seat not in state.seats:
        raise RulesError(Diagnostic("no-advice", "this game has no advice on arranging that seat's cards"))
    wanted = sum(each.default is None for each in phase.parameters)
    seats = [seat] if wanted == 1 else (state.seats * wanted)[:wanted]
    if wanted and seat not in seats:
        seats[-1] = seat
    call = f"{phase.name}({', '.join(map(seat_name, seats))})"
    scenario = scenario_of(spec, layout | {"run": [call], "show": []})
    rules, state = scenario.rules, scenario.state
    # The others' answers are thrown away, so they need no search.
    bots = {each: seat_bot("greedy" if each == seat else "random", each, 1) for each in state.seats}
    arranged = []

    def decide(request: Any) -> Any:
        arranged.append(isinstance(request, Arrangement) and request.seat == seat)
        return bots[request.seat].decide(request)

    stepper = Stepper(rules.evaluator(state))
    stepper.start(scenario.script.procedure, scenario.cards)
    _run(Responder(stepper, scenario.seed, decide))
    if not any(arranged):
        raise RulesError(Diagnostic("no-advice", f"{seat_name(seat)} has no cards to arrange"))
    return Vocabulary(rules, len(state.seats)).side(state, seat, ids_of(scenario))


class _Reached(Exception):
    def __init__(self, call: Entered) -> None:
        self.call = call


def dealt_layout(spec: Spec, seats: int, phase: str, seed: int) -> Layout:
    """A game between bots, at the moment when it first comes to the phase. Raises RulesError."""
    rules = load_spec(spec)
    words, state = Vocabulary(rules, seats), rules.new_state(seats)
    wanted = words.data.cells.require(
        Cell(phase, Location("")), "term", lambda each: isinstance(each, Procedure), "phase"
    )

    def watch(event: Event) -> None:
        if isinstance(event, Entered) and event.procedure is wanted:
            raise _Reached(event)

    stepper = Stepper(rules.evaluator(state), watch)
    try:
        stepper.start(main_phase(rules))
        _run(Responder(stepper, seed))
    except _Reached as reached:
        given = list(zip(reached.call.procedure.parameters, reached.call.arguments, strict=False))
    else:
        message = f"this game between bots never came to `{phase}`"
        raise RulesError(
            Diagnostic("not-reached", message, None, "deal again, or lay the cards out yourself")
        )
    ids = {card: f"the_{each.name}" for each, card in given if each.type.tag == Tag.CARD and card}
    sides = [words.side(state, seat, ids) for seat in [0, *state.seats]]
    for name, zone in words.zones(False).items():
        # The order of a shuffled deck is no part of the situation.
        cards = state.contents(zone.number)
        if zone.shape.visibility == "hidden" and all(
            card in words.start.cards and card not in ids for card in cards
        ):
            sides[0]["zones"].pop(name, None)
    arguments = (
        ids[value] if each.type.tag == Tag.CARD and value else as_code(rules.program, state, each.type, value)
        for each, value in given
    )
    return {"sides": sides, "run": [f"{phase}({', '.join(arguments)})"], "show": []}


def _run(responder: Responder) -> None:
    try:
        responder.run()
    except PlayError as error:
        raise RulesError(error.diagnostic()) from None
