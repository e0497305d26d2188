"""What can be laid out in a game."""

from contextlib import suppress
from typing import Any

from attrs import evolve

from superclub_dsl.base.wire import to_json
from superclub_dsl.cards.inputs import InputChoice
from superclub_dsl.engine.stepper.errors import PlayError
from superclub_dsl.engine.stepper.stepper import WAIT, Stepper
from superclub_dsl.kernel.layout import seat_name
from superclub_dsl.kernel.requests import Roll, Shuffle
from superclub_dsl.kernel.state import State
from superclub_dsl.program.code import Procedure
from superclub_dsl.program.model import Zone
from superclub_dsl.program.types import NUMBER, Tag, fits
from superclub_dsl.rulesets.leaving import Spec, load_spec
from superclub_dsl.rulesets.ruleset import Ruleset
from superclub_dsl.scenarios.layouts.layout import Vocabulary
from superclub_dsl.scenarios.layouts.phases import Nature, arranging_phase, natures
from superclub_dsl.scenarios.layouts.totals import card_look
from superclub_dsl.seating.responder import Responder


def pieces(spec: Spec, seats: int | None = None) -> dict[str, Any]:
    """The zones and fields of a `seat` and those that are `shared`; the `types` of card with their inputs;
    the `cards` to pick; the `phases` to run, the likeliest first; and things to `watch`."""
    rules = load_spec(spec)
    program = rules.program
    seats = min(max(seats or program.usual_seats, program.seat_range[0]), program.seat_range[1])
    words = Vocabulary(rules, seats)
    numbers = [
        [name for name, each in words.fields(own).items() if each.type == NUMBER] for own in (True, False)
    ]
    return {
        "title": program.title,
        "expansions": program.expansions,
        "seats": seats,
        "seat_range": program.seat_range,
        "seat": _side(words, True),
        "shared": _side(words, False),
        "types": {words.type_name(each): [*words.of_card(each).values()] for each in program.card_types},
        "phases": [_phase(words, each) for each in natures(program)],
        "watch": [
            *(f"{seat_name(seat)}.{name}" for name in numbers[0] for seat in words.start.seats),
            *numbers[1],
            *(each.name for each in program.measures),
        ],
        "can_arrange": arranging_phase(program) is not None,
        "cards": _cards(rules, words),
    }


def _side(words: Vocabulary, per_seat: bool) -> dict[str, Any]:
    zones = words.zones(per_seat)
    return {
        "zones": [
            {
                "name": name,
                "description": words.data.rules.description(zone),
                "slots": zone.shape.slots,
                "types": [
                    words.type_name(each)
                    for each in words.program.card_types
                    if fits(each.type, zone.type.of)
                ],
                "main": _is_main(zone),
            }
            for name, zone in zones.items()
        ],
        "fields": [
            to_json(evolve(words.of(field, name), required=False))
            for name, field in words.fields(per_seat).items()
        ],
    }


def _is_main(zone: Zone) -> bool:
    shape = zone.shape
    return shape.visibility != "hidden" and bool(shape.slots or shape.in_play or shape.per_seat)


def _phase(words: Vocabulary, nature: Nature) -> dict[str, Any]:
    phase, parameters, seat = nature.phase, [], 0
    for each in phase.parameters:
        offer = to_json(words.of(each, each.name))
        if each.type.tag == Tag.BOOL:
            offer |= {"choices": to_json([InputChoice("true"), InputChoice("false")]), "default": ""}
        if each.default is None and offer["choices"]:
            offer["default"] = offer["choices"][
                seat % len(offer["choices"]) if each.type.tag == Tag.SEAT else 0
            ]["value"]
            seat += each.type.tag == Tag.SEAT
        elif each.default is None and each.type == NUMBER:
            offer["default"] = "1"
        parameters.append(offer)
    return {
        "name": words.data.spelling(phase, "term", lambda each: isinstance(each, Procedure)),
        "description": words.data.rules.description(phase),
        "parameters": parameters,
        "is_whole_game": phase is words.program.main,
        "uncertain": nature.has_chance or nature.has_choices,
        "has_choices": nature.has_choices,
    }


def _cards(rules: Ruleset, words: Vocabulary) -> list[dict[str, Any]]:
    """Each different card once, with its `copies`: the listed ones, and those that set-up makes."""
    found: dict[str, dict[str, Any]] = {}
    opened = _opened(rules, words.start.copy())
    for state, cards in ((words.start, words.start.cards), (opened, opened.cards[len(words.start.cards) :])):
        evaluator = rules.evaluator(state)
        for card in cards:
            laid = words.card(state, card, {})
            if repr(laid) not in found:
                found[repr(laid)] = {"card": laid, "look": card_look(evaluator, card), "copies": 0}
            found[repr(laid)]["copies"] += 1
    return list(found.values())


def _opened(rules: Ruleset, state: State) -> State:
    """The game, played up to its first decision."""
    if rules.program.main:
        stepper = Stepper(rules.evaluator(state))
        responder = Responder(stepper, 1)
        with suppress(PlayError):  # it is reported where the game is played
            stepper.start(rules.program.main)
            stepper.run(
                lambda request: responder.reply(request) if isinstance(request, Roll | Shuffle) else WAIT
            )
    return state
