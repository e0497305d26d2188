"""What a situation adds up to, by the rules' display hints, and why."""

from contextlib import suppress

import attrs

from superclub_dsl.base import Fault
from superclub_dsl.engine import Evaluator, Explainer, PlayError, Reason, sums
from superclub_dsl.program import Zone
from superclub_dsl.publish import colour
from superclub_dsl.rulesets import Ruleset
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
    state, zones, evaluator = (
        scenario.state,
        Vocabulary(scenario.placer).zones,
        rules.evaluator(scenario.state),
    )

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
