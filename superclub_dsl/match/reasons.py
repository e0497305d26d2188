"""Why the state reads as it does, told from what one seat can see."""

from collections.abc import Callable, Mapping
from typing import Any

from superclub_dsl.base import numbers
from superclub_dsl.base.faults import Fault
from superclub_dsl.engine.stepper.errors import PlayError
from superclub_dsl.engine.stepper.explainer import Explainer
from superclub_dsl.engine.stepper.explainer import Note as Note
from superclub_dsl.kernel.layout import STRIDE
from superclub_dsl.match.ledger import NUMERAL
from superclub_dsl.match.news import Figure, News
from superclub_dsl.match.plain import cards_among
from superclub_dsl.match.questions import Choosing, IllegalAnswer, Question
from superclub_dsl.match.views import Viewer
from superclub_dsl.program.analysis import reach, value_parts
from superclub_dsl.program.code import Call, Read
from superclub_dsl.program.types import NUMBER, TEXT, Type
from superclub_dsl.rulesets.ruleset import Ruleset


class _DiscreetExplainer(Explainer):
    """Rules may pass an unseen card around without reading it, and then it must not be named."""

    sight: Viewer

    def shown(self, of: Type, value: Any) -> str:
        if not all(map(self.sight.sees, cards_among(of, value))):
            return self.sight.spoken(of, value)
        return super().shown(of, value)


def _explained(sight: Viewer, work: Callable[[Explainer], Any]) -> tuple[Any, list[Note]]:
    """Nothing at all, if the working reads an unseen card."""
    explainer = _DiscreetExplainer(sight.program, sight.state, sight.session.rules.settings)
    explainer.viewer, explainer.sight = sight.evaluator.viewer, sight
    try:
        with sight.free():
            return work(explainer), explainer.notes
    except (Fault, PlayError):
        return None, []


def sums(notes: list[Note]) -> list[Note]:
    """The outermost values that are numbers: a caption's wording needs no explaining."""
    found: dict[str, Note] = {}
    for note in notes:
        is_number = note.value and note.value.type == NUMBER and note.result is not None
        found.update((each.text, each) for each in ([note] if is_number else sums(note.children)))
    return list(found.values())


def _hint(sight: Viewer, name: str, *arguments: Any) -> list[Note]:
    return sums(_explained(sight, lambda each: each.read(sight.program.hints[name], list(arguments)))[1])


def legend(rules: Ruleset) -> list[str]:
    """How to read a card: the descriptions of the rules that word its face."""
    faces = [rules.program.hints["card_text"], rules.program.hints["card_link"]]
    parts = reach(part for face in faces for part in value_parts(face))
    texts = dict.fromkeys(
        [*faces, *(each.value for each in parts if isinstance(each, Call) and each.type == TEXT)]
    )
    wording = {each.rule.number: each.rule for value in texts for each in value.modifiers}
    return [rules.description(rule) for _, rule in sorted(wording.items()) if rule.doc]


def why_zone(sight: Viewer, place: int) -> list[Note]:
    seat = place % STRIDE
    return _hint(sight, "zone_text", seat or None, place - seat)


def why_line(sight: Viewer, hint: str, *seat: int) -> list[Note]:
    """How the numbers in a seat's line, or the table's, came about. With no line, all of them."""
    read = {each.field for each in reach(value_parts(sight.program.hints[hint])) if isinstance(each, Read)}
    kept = sight.session.desk.ledger.notes(sum(seat), read if sight.hint(hint, *seat) else None)
    return [*kept, *(note for note in _hint(sight, hint, *seat) if note.children)]


def why_card(sight: Viewer, card: int) -> list[Note]:
    return _hint(sight, "card_text", card) if sight.sees(card) else []


def quoted_figure(sight: Viewer, item: News, figure: Figure) -> str | None:
    """What it comes to on the state as it is set, if the line says just that."""
    result = _explained(sight, lambda each: each.read(*figure))[0]
    text = None if result is None else numbers.to_text(result)
    return text if text in NUMERAL.findall(item.text) else None


def why_news(sight: Viewer, item: News) -> list[Note]:
    """The arithmetic behind the numbers in a line, on the state as it then was."""
    if item.state is None or not item.is_for([sight.seat]):
        return []
    said, found = NUMERAL.findall(item.text), {}
    with sight.looking(item.state):
        for figure in item.figures:
            result, notes = _explained(sight, lambda each: each.read(*figure))  # noqa: B023
            if result is not None and numbers.to_text(result) in said:
                found.update({note.text: note for note in notes if note.children})
    return list(found.values())


def why_advice(asking: Question, option: Any = None) -> list[Note]:
    """How the advice scores an option, or for an arrangement the state as it is."""
    decision = asking.decision
    advice, scope = decision.advice, asking.session.stepper.scope | {decision.key: option}
    return _explained(asking.sight, lambda each: each.evaluate(advice, scope))[1] if advice else []


def why(sight: Viewer, asking: Question | None, subject: Mapping[str, Any]) -> list[Note]:
    """For `{"news": number}`, `{"zone": name}`, `{"zone": name, "slot": n}`, `{"option": position}` (its
    card), or `{"advice": position}` (null for an arrangement), all counting from 0; or for
    `{"seat": name}` or `{"table": true}`."""
    places, news, rows = sight.places(), sight.session.news, sight.state.rows
    match subject:
        case {"news": int(number)} if 0 <= number < len(news):
            return why_news(sight, news[number])
        case {"zone": str(name), "slot": int(slot)} if name in places and 0 <= slot < len(rows[places[name]]):
            return why_card(sight, card) if (card := rows[places[name]][slot]) else []
        case {"zone": str(name)} if name in places and "slot" not in subject:
            return why_zone(sight, places[name])
        case {"seat": str(name)} if name in sight.session.seat_names:
            return why_line(sight, "seat_text", sight.session.seat_names.index(name) + 1)
        case {"table": True}:
            return why_line(sight, "table_text")
        case {"option": position} if asking:
            option = asking.option_at(position)
            return why_card(sight, asking.value_of(option)) if option.card else []
        case {"advice": position} if isinstance(asking, Choosing):
            return why_advice(asking, asking.value_of(asking.option_at(position)))
        case {"advice": None} if asking:
            return why_advice(asking)
    raise IllegalAnswer(f"there is nothing here like {subject!r} to explain")
