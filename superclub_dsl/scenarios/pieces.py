"""What can be laid out in a game."""

import attrs

from superclub_dsl.cards import Input, plain_input
from superclub_dsl.kernel import seat_name
from superclub_dsl.program import NUMBER, Procedure, Tag, fits
from superclub_dsl.rulesets import Ruleset
from superclub_dsl.scenarios.phases import Nature, arranging_phase, natures
from superclub_dsl.scenarios.situations import LaidCard, Vocabulary
from superclub_dsl.scenarios.totals import CardLook, card_look


@attrs.frozen
class ZonePiece:
    name: str
    description: str
    slots: int | None
    types: list[str]
    main: bool


@attrs.frozen
class SidePieces:
    zones: list[ZonePiece]
    fields: list[Input]


@attrs.frozen
class PhasePiece:
    name: str
    description: str
    parameters: list[Input]
    is_whole_game: bool
    uncertain: bool
    has_choices: bool


@attrs.frozen
class BoxCard:
    card: LaidCard  # with all its fields
    look: CardLook
    copies: int | None  # set-up can make any number


@attrs.frozen
class Pieces:
    seats: int
    seat_range: tuple[int, int]
    seat: SidePieces
    shared: SidePieces
    types: dict[str, list[Input]]
    phases: list[PhasePiece]  # the likeliest first
    watch: list[str]  # formulas to show
    can_arrange: bool
    cards: list[BoxCard]


def pieces_of(rules: Ruleset, seats: int | None = None) -> Pieces:
    program, (fewest, most) = rules.program, rules.program.seat_range
    words = Vocabulary.bare(rules, min(max(seats or program.usual_seats, fewest), most))
    shared, own = ([name for name, each in fields.items() if each.type == NUMBER] for fields in words.fields)
    box, seated = words.box, words.start.seats
    return Pieces(
        len(seated),
        (fewest, most),
        _side(words, True),
        _side(words, False),
        {words.type_names[each]: [*inputs.values()] for each, inputs in words.inputs.items()},
        [_phase(words, each) for each in natures(program)],
        [f"{seat_name(seat)}.{name}" for name in own for seat in seated]
        + [*shared, *(each.name for each in program.measures)],
        arranging_phase(program) is not None,
        [
            BoxCard(words.card(state, card, in_full=True), card_look(evaluator, card), count)
            for state, labels in ((box.start, box.listed), (box.opened, box.made))
            for evaluator in [rules.evaluator(state)]
            for card, *others in labels.values()
            for count in [1 + len(others) if state is box.start else None]
        ],
    )


def _side(words: Vocabulary, per_seat: bool) -> SidePieces:
    zones = [
        ZonePiece(
            name,
            words.data.rules.description(zone),
            zone.shape.slots,
            [spelt for each, spelt in words.type_names.items() if fits(each.type, zone.type.of)],
            zone.shape.visibility != "hidden" and bool(zone.shape.slots or zone.shape.in_play or per_seat),
        )
        for name, zone in words.zones[per_seat].items()
    ]
    fields = words.fields[per_seat].items()
    return SidePieces(zones, [attrs.evolve(words.of(field, name), required=False) for name, field in fields])


def _phase(words: Vocabulary, nature: Nature) -> PhasePiece:
    phase, parameters, seat = nature.phase, [], 0
    for each in phase.parameters:
        offer = words.of(each, each.name)
        if each.type.tag == Tag.BOOL:
            offer = plain_input(each.name, "choice", offer.description, ["true", "false"])
        if each.default is None and offer.choices:
            first = seat % len(offer.choices) if each.type.tag == Tag.SEAT else 0
            offer, seat = (
                attrs.evolve(offer, default=offer.choices[first].value),
                seat + (each.type.tag == Tag.SEAT),
            )
        elif each.default is None and each.type == NUMBER:
            offer = attrs.evolve(offer, default="1")
        parameters.append(offer)
    return PhasePiece(
        words.data.spelling(phase, "term", lambda each: isinstance(each, Procedure)),
        words.data.rules.description(phase),
        parameters,
        phase is words.program.main,
        nature.has_chance or nature.has_choices,
        nature.has_choices,
    )
