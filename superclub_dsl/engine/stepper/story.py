"""Explains a run from the stepper's events: its phases and hooks, and what happened in each."""

from typing import Any

from superclub_dsl.base import numbers
from superclub_dsl.engine.stepper import events
from superclub_dsl.engine.stepper.advice import Adviser
from superclub_dsl.engine.stepper.evaluator import Evaluator
from superclub_dsl.engine.stepper.explainer import Explainer, Note, is_plain_list
from superclub_dsl.engine.stepper.stepper import Stepper
from superclub_dsl.kernel import SHOWN_TO, ArrangeRequest, ChooseRequest, Message, Roll, seat_name
from superclub_dsl.program import (
    CARD,
    NONE,
    NUMBER,
    Moment,
    Procedure,
    Role,
    as_text,
    code,
    list_of,
    quoted,
    saying_of,
    statements,
)


class Story:
    """Its `stepper` fills the explainer's notes, nested as the phases and hooks were."""

    def __init__(self, explainer: Explainer, also: events.Observer) -> None:
        quiet = Evaluator(explainer.program, explainer.state, explainer.settings)
        self.stepper = Stepper(explainer, self._observe, Adviser(quiet))
        self._explainer, self._also = explainer, also
        self._outer: list[list[Note] | None] = []  # for each frame, the notes that its own note is in
        self._earlier = 0  # how many of the notes are from before this instruction

    def _observe(self, event: events.Event) -> None:
        explainer = self._explainer
        match event:
            case events.Entered():
                self._enter(*event)
            case events.Left():
                self._leave(*event)
            case events.Wrote():
                self._write(*event)
            case events.Moved(statement=code.Move() as move):
                where = explainer.state.place_name(event.place)
                text = f"{explainer.shown(CARD, event.card)} moves to {where}"
                if not (move.swaps and explainer.notes and explainer.notes[-1].text == text):
                    explainer.note("change", text, move.site)
            case events.Said():
                del explainer.notes[self._earlier :]
                explainer.note("say", addressed(event.message), None)
            case events.Tested():
                explainer.notes[self._earlier :] = filter(_was_modified, explainer.notes[self._earlier :])
                self._note_waiting_hook(*event)
            case events.Answered():
                self._answer(event)
        self._earlier = len(explainer.notes)
        self._also(event)

    def _enter(self, procedure: Procedure, arguments: list[Any]) -> None:
        explainer, rule = self._explainer, procedure.rule
        saying = saying_of(explainer.program, explainer.state, procedure, arguments)
        if not (saying or procedure.role in (Role.PHASE, Role.HOOK)) or explainer.room <= 0:
            self._outer.append(None)
            return
        if saying:
            card = arguments[0 if procedure.role == Role.EFFECT else -4]
            text = f"{explainer.shown(CARD, card)}'s “{saying.words}”"
        elif rule:
            carrier = arguments[-4]
            whose = f"{explainer.shown(CARD, carrier)}'s " if carrier else ""
            text = f"{whose}{procedure.name}{' (assumed)' if rule.assumed else ''}: {quoted(procedure.site)}"
        else:
            text = explainer.called(procedure.name, procedure.parameters, arguments)
        note = Note("hook" if rule else "phase", text, saying.site if saying else procedure.site, [])
        explainer.room -= 1
        explainer.notes.append(note)
        self._outer.append(explainer.notes)
        explainer.notes = note.children

    def _leave(self, procedure: Procedure, result: Any) -> None:
        outer = self._outer.pop()
        if outer is None:
            return
        self._explainer.notes, note = outer, outer[-1]
        if procedure.role == Role.PHASE and procedure.type != NONE:
            outer[-1] = note._replace(text=f"{note.text} → {self._explainer.shown(procedure.type, result)}")
        elif procedure.moment == Moment.BEFORE and result is True:
            outer[-1] = note._replace(text=f"{note.text} → cancelled")
        elif procedure.rule and procedure.site[0].bundled and not note.children:
            outer.pop()  # the game's own bookkeeping

    def _write(self, statement: code.Write, holder: int, before: Any, value: Any) -> None:
        shown, target = self._explainer.shown, statement.target
        if target.field.column == SHOWN_TO:
            seats = as_text(self._explainer.program, None, target.type, value)
            seen = f"{shown(CARD, holder)} is shown to {seats}"
            self._explainer.note("change", seen, statement.site)
        elif target.field.role == Role.KEPT:
            if target.field.doc == quoted(statement.site):  # once for each lasting effect
                self._explainer.note("change", target.field.doc, statement.site)
        elif before != value and not target.field.name.startswith("_"):
            whose = "" if target.field.holder == "table" else shown(target.subject.type, holder) + "."
            change = f"{shown(target.type, before)} → {shown(target.type, value)}"
            self._explainer.note("change", f"{whose}{target.field.name}: {change}", statement.site)

    def _note_waiting_hook(self, test: code.Branch, held: bool) -> None:
        calls = (each for each in statements(test.then) if isinstance(each, code.Invoke))
        if test.when and not held and not test.site[0].bundled and (call := next(calls, None)):
            source, (start, end) = unmet = self._explainer.first_unmet(
                test.condition, self.stepper.scope
            ).site
            if source is test.when[0] and test.when[1][0] <= start and end <= test.when[1][1]:
                self._explainer.note("off", f"{call.procedure.name} waits for: {quoted(unmet)}", test.site)

    def _answer(self, event: events.Answered) -> None:
        explainer, (statement, request, answer) = self._explainer, event
        notes = explainer.notes
        if isinstance(request, Roll):
            if notes and is_plain_list(notes[-1]):
                notes.pop()  # the die's faces
            if notes and notes[-1].kind == "dice":
                notes[-1] = notes[-1]._replace(text=f"{notes[-1].text}, {numbers.to_text(answer)}")
            else:
                explainer.note("dice", f"rolled {explainer.shown(NUMBER, answer)}", None)
        elif isinstance(request, ChooseRequest) and isinstance(statement, code.Decide):
            chosen = explainer.shown(statement.answer_type, answer)
            explainer.note(
                "choice", f"{seat_name(request.seat)} chooses {statement.name}: {chosen}", statement.site
            )
        elif isinstance(request, ArrangeRequest):
            rows = explainer.shown(list_of(list_of(CARD)), [[card for card in row if card] for row in answer])
            explainer.note("choice", f"{seat_name(request.seat)} arranges {rows}", statement.site)


def addressed(message: Message) -> str:
    """For whoever sees the whole table, as in a scenario."""
    if message.audience is None:
        return message.text
    return (
        f"(to {', '.join(seat_name(seat) for seat in message.audience if seat) or 'nobody'}) {message.text}"
    )


def _was_modified(note: Note) -> bool:
    """A trait's `active` is worth a line only when it fails."""
    if note.value and note.value.role == Role.ACTIVE:
        return not note.result
    return any(step.kind in ("modifier", "off") for step in note.children)
