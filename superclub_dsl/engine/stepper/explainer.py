"""The evaluator again, taking notes on how each value came about."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, Literal, NamedTuple

from superclub_dsl.engine.stepper.errors import PlayError
from superclub_dsl.engine.stepper.evaluator import Evaluator, Locals
from superclub_dsl.kernel import State, Trait
from superclub_dsl.program import (
    CARD,
    NONE,
    TRAIT,
    Carrier,
    Expr,
    Modifier,
    Op,
    Parameter,
    Program,
    Role,
    Settings,
    Site,
    Type,
    Value,
    Verb,
    as_code,
    code,
    quoted,
)

# Enough for any explanation that a person will read; past it, notes are dropped to bound memory.
MOST_NOTES = 50_000

_SIGNS = {
    Verb.ADD: "+",
    Verb.SUBTRACT: "−",
    Verb.MULTIPLY: "×",
    Verb.SET: "set to",
    Verb.AT_LEAST: "raised to",
    Verb.AT_MOST: "lowered to",
}


Kind = Literal["value", "formula", "modifier", "off", "phase", "hook", "dice", "choice", "change", "say"]


class Note(NamedTuple):
    """One line of an explanation."""

    kind: Kind
    text: str
    site: Site | None
    children: list["Note"]
    value: Value | None = None  # the one that was read
    result: Any = None  # and what it came to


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
        given = zip(parameters, arguments, strict=False)
        shown = (self.shown(each.type, value) for each, value in given if each.name)
        return f"{name}({', '.join(shown)})"

    def note(self, kind: Kind, text: str, site: Site | None, children: list[Note] | None = None) -> None:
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
        if value.role in (Role.GAP, Role.PHRASE):  # the card's words say it best
            return self.quiet().read(value, arguments)
        outer, self._reading = self._reading, value.type
        with self.collecting() as steps:
            plain = value in self.settings or (not arguments and not value.modifiers and self.fixed[value])
            result = self.quiet().read(value, arguments) if plain else self.work_out(value, arguments)
        self._reading = outer
        steps = [step for step in steps if step.kind != "value"]  # read for a modifier that changed nothing
        if [step.kind for step in steps] == ["formula"]:
            steps = steps[0].children
        if value.role != Role.SWITCH and self.room > 0:
            text = self.value_text(value, arguments, result)
            self.notes.append(Note("value", text, value.site, steps, value, result))
        return result

    def formula(self, value: Value, scope: Locals) -> Any:
        with self.collecting() as inputs:
            result = super().formula(value, scope)
        self.note("formula", self.formula_text(value, scope, result), value.formula.site, _telling(inputs))
        return result

    def made_difference(self, modifier: Modifier, scope: Locals, amount: Any) -> None:
        super().made_difference(modifier, scope, amount)
        inputs: list[Note] = []
        while self.notes and self.notes[-1].kind == "value":
            inputs.insert(0, self.notes.pop())
        if modifier.amount is None:
            effect = "allowed" if modifier.verb == Verb.ALLOW else "forbidden"
        else:
            effect = f"{_SIGNS[modifier.verb]} {self.shown(self._reading, amount)}"
        site = saying.site if (saying := self.saying(modifier, scope)) else modifier.site
        self.note("modifier", self.modifier_text(modifier, scope, effect), site, _telling(inputs))

    # The wording, which is the designer's own code

    def value_text(self, value: Value, arguments: list[Any], result: Any) -> str:
        name = self.called(value.name, value.parameters, arguments) if arguments else value.name
        return f"{name} = {self.shown(value.type, result)}" + " (your setting)" * (value in self.settings)

    def formula_text(self, value: Value, scope: Locals, result: Any) -> str:
        source = quoted(value.formula.site) if value.formula.site[0].text else "the default"
        if value.role == Role.ACTIVE:
            source = "lying in play" if result else "not lying in play"
        return f"{self.shown(value.type, result)} from {source}"

    def modifier_text(self, modifier: Modifier, scope: Locals, effect: str) -> str:
        reason = (
            f", as {quoted(modifier.condition.site)}" if modifier.condition and not modifier.amount else ""
        )
        return f"{effect} by {self.source_text(modifier, scope)}{reason}"

    def off_text(self, modifier: Modifier, scope: Locals, unmet: Expr | None) -> str:
        return self.source_text(modifier, scope) + (
            f" waits for: {quoted(unmet.site)}" if unmet else " is off"
        )

    def source_text(self, modifier: Modifier, scope: Locals) -> str:
        carrier, mark = modifier.carrier, " (assumed)" if modifier.rule.assumed else ""
        if carrier is None:
            ending = f", until {quoted(modifier.site).rpartition(' until ')[2]}" if modifier.each else ""
            card, saying = self.speaker(modifier, scope), self.saying(modifier, scope)
            whose = f"{self.shown(CARD, card)}'s " if card else ""
            return f"{whose}“{saying.words}”{mark}" if saying else whose + modifier.rule.name + mark + ending
        saying = self.saying(modifier, scope)
        trait = f"“{saying.words}”" if saying else self.shown(TRAIT, scope[carrier.trait_key])
        return f"{self.shown(CARD, scope[carrier.card_key])}'s {trait}{mark}"

    # Traits and rules that don't apply

    def condition_holds(self, modifier: Modifier, scope: Locals) -> bool:
        while self.notes and self.notes[-1].kind == "value":
            self.notes.pop()
        holds = self.decides(modifier.condition, scope)
        on_own_card = modifier.carrier and modifier.carrier.parameter is not None
        # The game's own rules wait all the time; it is the designer's that are being asked about.
        if not holds and modifier.condition and (on_own_card or not modifier.site[0].bundled):
            unmet = self.first_unmet(modifier.condition, scope)
            self.note("off", self.off_text(modifier, scope, unmet), modifier.site)
        return holds

    def first_unmet(self, condition: Expr, scope: Locals) -> Expr:
        while isinstance(condition, code.Apply) and condition.operation == Op.AND:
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
            self.note("off", self.off_text(modifier, scope, None), modifier.site, why)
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
    return list({note.text: note for note in inputs if not is_plain_list(note)}.values())


def is_plain_list(note: Note) -> bool:
    return isinstance(note.result, list) and not note.children
