"""An open question as a board puts it, in JSON data."""

from typing import Any

from superclub_dsl.kernel.layout import seat_name
from superclub_dsl.match import reasons
from superclub_dsl.match.arranging import Arranging
from superclub_dsl.match.board import Data, card_data, zone_data
from superclub_dsl.match.questions import Choosing, Option, Rows, positions
from superclub_dsl.program.analysis import free_locals
from superclub_dsl.program.types import Tag, Type


def _option(question: Choosing | Arranging, option: Option, of: Type, value: Any) -> Data:
    sight = question.sight
    data: Data = {"position": option.position, "label": option.label, "card": card_data(option.card)}
    if of.tag == Tag.PARTS:
        return data | {
            "parts": [_option(question, *each) for each in zip(option.parts, of.of, value, strict=True)]
        }
    if of.tag == Tag.SEAT and value:
        data["label"] = sight.hint("seat_title", value) or seat_name(value)
    if of.tag == Tag.BOOL and value is not None:
        data["label"] = "Yes" if value else "No"
    if of.tag in (Tag.KIND, Tag.ZONE):
        data["is_name"] = True
    if of.tag == Tag.KIND and value:
        members = (each for each in of.of.members if each.number == value)
        data["note"] = question.session.rules.description(next(members))
    return data


def _subjects(question: Choosing) -> list[Data | None]:
    """The cards that the prompt names, such as one that is being bid for."""
    prompt, scope, sight = question.decision.prompt, question.session.stepper.scope, question.sight
    read = (
        (scope.get(each.key) for each in free_locals(prompt) if each.type.tag == Tag.CARD) if prompt else ()
    )
    offered = question.values if question.type.tag == Tag.CARD else []
    cards = [sight.card(card) for card in dict.fromkeys(read) if card and card not in offered]
    return [card_data(card) for card in cards if card.seen and card.name in question.question.prompt]


def _choice(question: Choosing) -> Data:
    asked, options = question.question, []
    for each in question.distinct():
        data = _option(question, each, question.type, question.value_of(each))
        note = question.note(each).removeprefix(f"{data['label']}: ")
        options.append(data | ({"note": note} if note else {}))
    numeric = question.type.tag == Tag.NUMBER and None not in question.values
    return {
        "kind": "several" if asked.taking else "parts" if asked.parts else "amount" if numeric else "one",
        "options": options,
        "optional": asked.optional,
        "taking": asked.taking,
        "parts": asked.parts,
        "subjects": _subjects(question),
    }


def laid_out(question: Arranging, rows: Rows) -> Data:
    """The rows, the zones as they would leave them, and what is wrong with them."""
    zones = zip(question.places, question.preview(rows), strict=True)
    return {
        "rows": positions(rows),
        "zones": [zone_data(question.sight, place, zone) for place, zone in zones],
        "problem": question.problem(rows),
    }


def _arrangement(question: Arranging) -> Data:
    cards = zip(question.options, question.values, question.slots_for(), strict=True)
    return {
        "kind": "arrangement",
        "options": [
            _option(question, each, question.type, card) | {"slots": slots} for each, card, slots in cards
        ],
        "counts": question.question.counts,
        "legend": reasons.legend(question.session.rules)[:1],
        "order": question.drawing_order(),
        "proposal": laid_out(question, question.suggestion()),
    }


def question_data(question: Choosing | Arranging) -> Data:
    asked = question.question
    return {
        "seat": asked.seat,
        "name": asked.name,
        "prompt": asked.prompt,
        "advised": bool(question.session.pending and question.session.pending.advised),
    } | (_arrangement(question) if isinstance(question, Arranging) else _choice(question))
