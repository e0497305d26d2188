"""What can be laid out in a game, and what a situation adds up to by the rules' display hints."""

from contextlib import suppress

import attrs

from superclub_dsl.base import Fault
from superclub_dsl.cards import Input, plain_input
from superclub_dsl.engine import Evaluator, Explainer, PlayError, Reason, sums
from superclub_dsl.kernel import seat_name
from superclub_dsl.program import NUMBER, Tag, Zone, fits
from superclub_dsl.publish import colour
from superclub_dsl.rulesets import Ruleset
from superclub_dsl.scenarios.phases import Nature, arranging_phase, natures
from superclub_dsl.scenarios.situations import LaidCard, Situation, Vocabulary


@attrs.frozen
class CardLook:
    text: str
    note: str
    colour: str
    link: str


@attrs.frozen
class ZoneTotal:
    text: str
    why: list[Reason]
    cards: list[CardLook | None]
    others: int  # that lie there from the card lists


@attrs.frozen
class SideTotals:
    text: str
    zones: dict[str, ZoneTotal]


def side_totals(rules: Ruleset, situation: Situation) -> list[SideTotals]:
    """Raises RulesError."""
    scenario = situation.scenario(rules, asking=False)
    state = scenario.state
    zones = Vocabulary(scenario.placer).zones
    evaluator = rules.evaluator(scenario.state)

    def total(zone: Zone, seat: int, laid: list[LaidCard | None]) -> ZoneTotal:
        explainer, place = Explainer(rules.program, state, rules.settings), zone.number + seat
        text = _hint(explainer, "zone_text", seat or None, zone.number)
        cards = zip(state.rows[place], laid, strict=False)
        return ZoneTotal(
            text,
            [*map(Reason.of, sums(explainer.notes))] if text else [],
            [card_look(evaluator, card) if card and entry else None for card, entry in cards],
            state.size(place) - sum(map(bool, laid)),
        )

    return [
        SideTotals(
            _hint(evaluator, "seat_text", seat) if seat else "",
            {name: total(zone, seat, side.zones.get(name, [])) for name, zone in zones[bool(seat)].items()},
        )
        for seat, side in enumerate(situation.sides)
    ]


def card_look(evaluator: Evaluator, card: int) -> CardLook:
    text, note, shade, link = (_hint(evaluator, f"card_{each.name}", card) for each in attrs.fields(CardLook))
    return CardLook(text, note, shade and colour(shade), link)


def _hint(evaluator: Evaluator, name: str, *arguments: int | None) -> str:
    """A hint may have no meaning for a table that is half laid out."""
    evaluator.state.refuel()
    with suppress(Fault, PlayError):
        return str(evaluator.read(evaluator.program.hints[name], list(arguments)) or "")
    return ""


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
        {name: [*words.of_card(each).values()] for each, name in words.type_names.items()},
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
            words.rules.description(zone),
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
            offer = attrs.evolve(offer, default=offer.choices[first].value)
            seat += each.type.tag == Tag.SEAT
        elif each.default is None and each.type == NUMBER:
            offer = attrs.evolve(offer, default="1")
        parameters.append(offer)
    return PhasePiece(
        words.data.name_of(phase),
        words.rules.description(phase),
        parameters,
        phase is words.program.main,
        nature.has_chance or nature.has_choices,
        nature.has_choices,
    )
