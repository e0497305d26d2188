"""What a layout adds up to, by the rules' display hints, and why."""

from contextlib import suppress
from typing import Any

from superclub_dsl.base.faults import Fault
from superclub_dsl.engine.stepper.errors import PlayError
from superclub_dsl.engine.stepper.evaluator import Evaluator
from superclub_dsl.engine.stepper.explainer import Explainer
from superclub_dsl.match.reasons import sums
from superclub_dsl.program.model import Zone
from superclub_dsl.publish.templating import colour
from superclub_dsl.rulesets.leaving import Spec
from superclub_dsl.scenarios.layouts.layout import Layout, Side, Vocabulary, scenario_of


def totals(spec: Spec, layout: Layout) -> list[dict[str, Any]]:
    """Each side's caption as `text`, and for its `zones`: their own `text`, `why`, how the `cards` look where
    they lie, and how many `others` lie there from the card lists. Raises RulesError."""
    scenario = scenario_of(spec, layout | {"run": [], "show": []})
    rules, state = scenario.rules, scenario.state
    words, evaluator = Vocabulary(rules, len(state.seats)), rules.evaluator(state)
    return [
        {
            "text": _hint(evaluator, "seat_text", seat) if seat else "",
            "zones": {
                name: _zone(evaluator, zone, seat, side, name)
                for name, zone in words.zones(bool(seat)).items()
            },
        }
        for seat, side in enumerate(layout["sides"])
    ]


def _zone(evaluator: Evaluator, zone: Zone, seat: int, side: Side, name: str) -> dict[str, Any]:
    state, laid = evaluator.state, side["zones"].get(name, [])
    row = state.rows[zone.number + seat]
    cards = zip(row, laid, strict=False)
    return {
        "text": _hint(evaluator, "zone_text", seat or None, zone.number),
        "why": _why(evaluator, "zone_text", seat or None, zone.number),
        "cards": [card_look(evaluator, card) if card and entry else None for card, entry in cards],
        "others": state.size(zone.number + seat) - sum(map(bool, laid)),
    }


def card_look(evaluator: Evaluator, card: int) -> dict[str, str]:
    look = {part: _hint(evaluator, f"card_{part}", card) for part in ("text", "note", "colour", "link")}
    return look | {"colour": look["colour"] and colour(look["colour"])}


def _hint(evaluator: Evaluator, name: str, *arguments: Any) -> str:
    """A hint may have no meaning for a table that is half laid out."""
    evaluator.state.refuel()
    with suppress(Fault, PlayError):
        return str(evaluator.read(evaluator.program.hints[name], list(arguments)) or "")
    return ""


def _why(evaluator: Evaluator, name: str, *arguments: Any) -> list[dict[str, object]]:
    explainer = Explainer(evaluator.program, evaluator.state, evaluator.settings)
    return [note.to_json() for note in sums(explainer.notes)] if _hint(explainer, name, *arguments) else []
