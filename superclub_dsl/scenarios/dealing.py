"""A situation from a game between bots."""

from superclub_dsl.base import Diagnostic, Location, RulesError
from superclub_dsl.engine import Entered, Event, PlayError, Stepper
from superclub_dsl.files import Cell
from superclub_dsl.kernel import seat_name
from superclub_dsl.program import Procedure, Tag, as_code
from superclub_dsl.rulesets import Ruleset
from superclub_dsl.scenarios.scenario import zones_named
from superclub_dsl.scenarios.situations import Situation, Vocabulary
from superclub_dsl.seating import Responder, main_phase


class _Reached(Exception):
    def __init__(self, call: Entered) -> None:
        self.call = call


def dealt(rules: Ruleset, seats: int, phase: str, seed: int) -> Situation:
    """The moment when the game first comes to the phase. Raises RulesError."""
    words = Vocabulary.bare(rules, seats)
    wanted = words.data.cells.require(
        Cell(phase, Location("")), "term", lambda each: isinstance(each, Procedure), "phase"
    )

    def watch(event: Event) -> None:
        if isinstance(event, Entered) and event.procedure is wanted:
            raise _Reached(event)

    state = words.start.copy()
    stepper = Stepper(rules.evaluator(state), watch)
    try:
        stepper.start(main_phase(rules))
        Responder(stepper, seed).run()
    except PlayError as error:
        raise RulesError(error.diagnostic()) from None
    except _Reached as reached:
        given = list(zip(reached.call.procedure.parameters, reached.call.arguments, strict=False))
    else:
        message, help = f"this game never came to `{phase}`", "deal again, or lay the cards out yourself"
        raise RulesError(Diagnostic("not-reached", message, None, help))
    ids = words.ids = {card: f"the_{each.name}" for each, card in given if each.type.tag == Tag.CARD and card}
    sides, shuffles = [words.side(state, seat) for seat in [0, *state.seats]], []
    assert isinstance(wanted, Procedure)
    named = zones_named(wanted)
    for seat, side in enumerate(sides):
        for name in list(side.zones):
            zone = words.zones[bool(seat)][name]
            if zone.shape.visibility == "hidden" and not zone.shape.slots:  # its order is nobody's knowledge
                place = zone.number + seat
                if set(state.contents(place)) <= set(words.start.contents(place)) - set(ids):
                    del side.zones[name]
                elif state.size(place) > 1 and zone.number in named:
                    shuffles.append(f"shuffle {f'{seat_name(seat)}.' * bool(seat)}{name}")
    arguments = (
        ids[value] if each.type.tag == Tag.CARD and value else as_code(rules.program, state, each.type, value)
        for each, value in given
    )
    return Situation(sides, [*shuffles, f"{phase}({', '.join(arguments)})"], [])
