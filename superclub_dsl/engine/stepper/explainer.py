"""The evaluator and the stepper again, taking notes on how everything came about."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, NamedTuple

from superclub_dsl.base import numbers
from superclub_dsl.engine.stepper.advice import Adviser
from superclub_dsl.engine.stepper.errors import PlayError
from superclub_dsl.engine.stepper.evaluator import Evaluator, Locals
from superclub_dsl.engine.stepper.stepper import Stepper
from superclub_dsl.kernel.arrangement import Arrangement
from superclub_dsl.kernel.layout import Trait, seat_name
from superclub_dsl.kernel.requests import Choice, Request, Roll
from superclub_dsl.kernel.state import State
from superclub_dsl.program import code
from superclub_dsl.program.code import Expr, Site, locate, quoted
from superclub_dsl.program.model import Carrier, Modifier, Parameter, Procedure, Program, Settings, Value
from superclub_dsl.program.showing import as_code
from superclub_dsl.program.types import CARD, NONE, NUMBER, TRAIT, Type, list_of

# Enough for any explanation that a person will read; past it, notes are dropped to bound memory.
MOST_NOTES = 50_000

_SIGNS = {
    "add": "+",
    "subtract": "−",
    "multiply": "×",
    "set": "set to",
    "at least": "raised to",
    "at most": "lowered to",
}


class Note(NamedTuple):
    """One line of an explanation. `kind` is `value`, `formula`, `modifier`, `off`, `phase`, `hook`,
    `dice`, `choice`, `change` or `say`."""

    kind: str
    text: str
    site: Site | None
    children: list["Note"]

    def to_json(self) -> dict[str, object]:
        where = locate(self.site) if self.site and self.site[0].text else None
        return {
            "kind": self.kind,
            "text": self.text,
            "file": where and where.file,
            "line": where and where.line,
            "children": [child.to_json() for child in self.children],
        }


class Explainer(Evaluator):
    def __init__(self, program: Program, state: State, settings: Settings) -> None:
        super().__init__(program, state, settings)
        self.notes: list[Note] = []  # where the next note goes
        self.room = MOST_NOTES
        self._quiet = Evaluator(program, state, settings)
        self._quiet.applied = self.applied
        self._reading: Type = NONE

    def quiet(self) -> Evaluator:
        self._quiet.viewer = self.viewer
        return self._quiet

    def shown(self, of: Type, value: Any) -> str:
        if isinstance(value, list) and len(value) > 12:
            return f"{self.shown(of, value[:10])[:-1]}, … {len(value) - 10} more]"
        if isinstance(value, list):
            return f"[{', '.join(self.shown(of.of, item) for item in value[: 12 if self.room > 0 else 0])}]"
        self.room -= 1
        return as_code(self.program, self.state, of, value)

    def called(self, name: str, parameters: list[Parameter], arguments: list[Any]) -> str:
        shown = (self.shown(each.type, value) for each, value in zip(parameters, arguments, strict=False))
        return f"{name}({', '.join(shown)})"

    def note(self, kind: str, text: str, site: Site | None, children: list[Note] | None = None) -> None:
        if self.room > 0:
            self.notes.append(Note(kind, text, site, [] if children is None else children))

    @contextmanager
    def collecting(self) -> Iterator[list[Note]]:
        outer, self.notes = self.notes, []
        try:
            yield self.notes
        finally:
            self.notes = outer

    def decides(self, condition: Expr | None, scope: Locals) -> bool:
        return self.quiet().holds(condition, scope)

    def read(self, value: Value, arguments: list[Any]) -> Any:
        if self.room <= 0:
            return self.quiet().read(value, arguments)
        outer, self._reading = self._reading, value.type
        with self.collecting() as steps:
            plain = value in self.settings or (not arguments and not value.modifiers and self.fixed[value])
            result = self.quiet().read(value, arguments) if plain else self.work_out(value, arguments)
        self._reading = outer
        steps = [step for step in steps if step.kind != "value"]  # read for a modifier that changed nothing
        name = self.called(value.name, value.parameters, arguments) if arguments else value.name
        text = f"{name} = {self.shown(value.type, result)}" + (
            " (your setting)" if value in self.settings else ""
        )
        if [step.kind for step in steps] == ["formula"]:
            steps = steps[0].children
        if value.role != "switch":
            self.note("value", text, value.site, steps)
        return result

    def formula(self, value: Value, scope: Locals) -> Any:
        with self.collecting() as inputs:
            result = super().formula(value, scope)
        source = quoted(value.formula.site) if value.formula.site[0].text else "the default"
        if value.role == "active":
            source = "lying in play" if result else "not lying in play"
        self.note(
            "formula", f"{self.shown(value.type, result)} from {source}", value.formula.site, _telling(inputs)
        )
        return result

    def made_difference(self, modifier: Modifier, scope: Locals, amount: Any) -> None:
        super().made_difference(modifier, scope, amount)
        inputs: list[Note] = []
        while self.notes and self.notes[-1].kind == "value":
            inputs.insert(0, self.notes.pop())
        if modifier.amount is None:
            effect = "allowed" if modifier.verb == "allow" else "forbidden"
            reason = f", as {quoted(modifier.condition.site)}" if modifier.condition else ""
        else:
            effect, reason = f"{_SIGNS[modifier.verb]} {self.shown(self._reading, amount)}", ""
        self.note(
            "modifier",
            f"{effect} by {self._source(modifier, scope)}{reason}",
            modifier.site,
            _telling(inputs),
        )

    def _source(self, modifier: Modifier, scope: Locals) -> str:
        carrier, mark = modifier.carrier, " (assumed)" if modifier.rule.assumed else ""
        if carrier is None:
            return modifier.rule.name + mark
        return (
            f"{self.shown(CARD, scope[carrier.card_key])}'s "
            f"{self.shown(TRAIT, scope[carrier.trait_key])}{mark}"
        )

    def condition_holds(self, modifier: Modifier, scope: Locals) -> bool:
        while self.notes and self.notes[-1].kind == "value":
            self.notes.pop()
        holds = self.decides(modifier.condition, scope)
        on_own_card = modifier.carrier and modifier.carrier.parameter is not None
        # The game's own rules wait all the time; it is the designer's that are being asked about.
        if not holds and modifier.condition and (on_own_card or not modifier.site[0].bundled):
            unmet = self.first_unmet(modifier.condition, scope)
            self.note(
                "off", f"{self._source(modifier, scope)} waits for: {quoted(unmet.site)}", modifier.site
            )
        return holds

    def first_unmet(self, condition: Expr, scope: Locals) -> Expr:
        while isinstance(condition, code.Apply) and condition.operation == "and":
            first, second = condition.arguments
            condition = second if self.decides(first, scope) else first
        return condition

    def is_active(self, modifier: Modifier, scope: Locals) -> bool:
        active = modifier.carrier and modifier.carrier.active
        if active is None or self.decides(active, scope):
            return True
        if self._would_apply(modifier, scope):
            with self.collecting() as reasons:
                self.holds(active, scope)
            steps = [step for reason in reasons for step in reason.children]
            why = [step for step in steps if step.kind == "modifier"] or [
                Note("formula", "its card is not in play", None, [])
            ]
            self.note("off", f"{self._source(modifier, scope)} is off", modifier.site, why)
        return False

    def _would_apply(self, modifier: Modifier, scope: Locals) -> bool:
        assert modifier.carrier
        try:
            return modifier.carrier.parameter is not None or (
                self.decides(modifier.match, scope) and self.decides(modifier.condition, scope)
            )
        except PlayError:
            return False

    def carriers(self, carrier: Carrier, scope: Locals) -> list[tuple[int, Trait]]:
        return self.quiet().carriers(carrier, scope)


def _telling(inputs: list[Note]) -> list[Note]:
    """Each value once, and not those that are only a fixed list."""
    return list({note.text: note for note in inputs if note.children or not note.text.endswith("]")}.values())


class ExplainingStepper(Stepper):
    """Its notes gather in `story`, nested as the phases and hooks were."""

    def __init__(self, explainer: Explainer, adviser: Adviser | None = None) -> None:
        super().__init__(
            explainer, adviser or Adviser(Evaluator(explainer.program, explainer.state, explainer.settings))
        )
        self.explainer = explainer
        self.story = explainer.notes
        self._outer: list[list[Note] | None] = []  # for each frame, the notes that its own note is in

    def enter(self, procedure: Procedure, arguments: list[Any], site: Site) -> None:
        super().enter(procedure, arguments, site)
        explainer = self.explainer
        if procedure.role not in ("phase", "hook") or explainer.room <= 0:
            self._outer.append(None)
            return
        if procedure.rule:
            carrier = arguments[-4]
            whose = f"{explainer.shown(CARD, carrier)}'s " if carrier else ""
            text = (
                f"{whose}{procedure.name}{' (assumed)' if procedure.rule.assumed else ''}: "
                f"{quoted(procedure.site)}"
            )
        else:
            text = explainer.called(procedure.name, procedure.parameters, arguments)
        note = Note(procedure.role, text, procedure.site, [])
        explainer.room -= 1
        explainer.notes.append(note)
        self._outer.append(explainer.notes)
        explainer.notes = note.children

    def leave(self, result: Any) -> None:
        procedure, outer = self.frames[-1].procedure, self._outer.pop()
        super().leave(result)
        if outer is None:
            return
        self.explainer.notes, note = outer, outer[-1]
        if procedure.role == "phase" and procedure.type != NONE:
            outer[-1] = note._replace(text=f"{note.text} → {self.explainer.shown(procedure.type, result)}")
        elif procedure.rule and result is True and quoted(procedure.site).startswith("before"):
            outer[-1] = note._replace(text=f"{note.text} → cancelled")
        elif procedure.rule and procedure.site[0].bundled and not note.children:
            outer.pop()  # the game's own bookkeeping

    def write(self, statement: code.Write, holder: int, value: Any) -> None:
        explainer, target = self.explainer, statement.target
        before = self.state.columns[target.field.column][holder]
        super().write(statement, holder, value)
        if before != value and not target.field.name.startswith("_"):
            whose = (
                "" if target.field.holder == "table" else explainer.shown(target.subject.type, holder) + "."
            )
            change = f"{explainer.shown(target.type, before)} → {explainer.shown(target.type, value)}"
            explainer.note("change", f"{whose}{target.field.name}: {change}", statement.site)

    def move(self, statement: code.Act, card: int, place: int, slot: int | None) -> None:
        super().move(statement, card, place, slot)
        self.explainer.note(
            "change",
            f"{self.explainer.shown(CARD, card)} moves to {self.state.place_name(place)}",
            statement.site,
        )

    def _do_say(self, statement: code.Act, frame: Any) -> None:
        with self.explainer.collecting():
            message = self.evaluator.present(statement.arguments[0], frame.scope, "there is nothing to say")
            super()._do_say(statement._replace(arguments=[code.Const(NONE, statement.site, message)]), frame)
        self.explainer.note("say", message, None)

    def _do_test(self, statement: code.Branch, frame: Any) -> None:
        with self.explainer.collecting() as read:
            super()._do_test(statement, frame)
        self.explainer.notes += [note for note in read if _was_modified(note)]
        call = statement.then[0] if statement.then else None
        if isinstance(call, code.Invoke) and call.procedure.rule and not call.site[0].bundled:
            self._note_waiting_hook(call.procedure, statement.condition, frame.scope)

    def _note_waiting_hook(self, hook: Procedure, guard: Expr, scope: Locals) -> None:
        if not self.explainer.decides(guard, scope):
            unmet = self.explainer.first_unmet(guard, scope).site
            if unmet[1][0] >= hook.site[1][1]:  # in its `when`, past the pattern
                self.explainer.note("off", f"{hook.name} waits for: {quoted(unmet)}", hook.site)

    def answer(self, request: Request, answer: Any) -> None:
        super().answer(request, answer)
        explainer, statement = self.explainer, self.frames[-1].current.statement
        if isinstance(request, Roll):
            face, notes = numbers.to_text(answer), explainer.notes
            if (
                notes
                and notes[-1].kind == "value"
                and notes[-1].text.endswith("]")
                and not notes[-1].children
            ):
                notes.pop()  # the die's plain list of faces
            if notes and notes[-1].kind == "dice":
                notes[-1] = notes[-1]._replace(text=f"{notes[-1].text}, {face}")
            else:
                explainer.note("dice", f"rolled {explainer.shown(NUMBER, answer)}", None)
        elif isinstance(request, Choice):
            chosen = explainer.shown(statement.options.type.of, answer)
            explainer.note(
                "choice", f"{seat_name(request.seat)} chooses {statement.name}: {chosen}", statement.site
            )
        elif isinstance(request, Arrangement):
            rows = explainer.shown(list_of(list_of(CARD)), [[card for card in row if card] for row in answer])
            explainer.note("choice", f"{seat_name(request.seat)} arranges {rows}", statement.site)


def _was_modified(note: Note) -> bool:
    """A trait's `active` is worth a line only when it fails."""
    if note.text.startswith("active("):
        return note.text.endswith("false")
    return any(step.kind in ("modifier", "off") for step in note.children)
