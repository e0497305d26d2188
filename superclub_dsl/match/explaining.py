"""The working behind a number, for one seat: in a player's words, or as the designer's code."""

from typing import Any

from superclub_dsl.engine import Explainer, Locals, Note
from superclub_dsl.match.viewer import Viewer, cards_among
from superclub_dsl.program import (
    BOOL,
    CARD,
    TEXT,
    TRAIT,
    Expr,
    Modifier,
    Role,
    Type,
    Value,
    Verb,
)
from superclub_dsl.publish import Phrasing, called, capitalised, plain_description, plainly, sentence, spaced

_MOST_LISTED = 12


class DiscreetExplainer(Explainer):
    """Rules may pass an unseen card around without reading it, and then it must not be named."""

    sight: Viewer

    def shown(self, of: Type, value: Any) -> str:
        if not all(map(self.sight.sees, cards_among(of, value))):
            return self.sight.spoken(of, value)
        return super().shown(of, value)


class PlainExplainer(DiscreetExplainer):
    def shown(self, of: Type, value: Any) -> str:
        self.room -= 1
        if isinstance(value, list) and value[_MOST_LISTED:]:
            return f"{self.sight.titled(of, value[:_MOST_LISTED])} and {len(value) - _MOST_LISTED} more"
        return self.sight.titled(of, value)

    def _phrase(self, expr: Expr | None, scope: Locals) -> str:
        return Phrasing(self.shown, scope).of(expr) if expr else ""

    def value_text(self, value: Value, arguments: list[Any], result: Any) -> str:
        given = [self.shown(each.type, one) for each, one in zip(value.parameters, arguments, strict=False)]
        return f"{capitalised(called(value, given))}: {self.shown(value.type, result)}"

    def formula_text(self, value: Value, scope: Locals, result: Any) -> str:
        if value.role == Role.ACTIVE:
            return "Its card is in play" if result else "Its card is not in play"
        phrase, start = self._phrase(value.formula, scope), capitalised(self.shown(value.type, result))
        return f"{start} to start with" + f", from {phrase}" * (
            value.type != BOOL and phrase not in ("", start)
        )

    def modifier_text(self, modifier: Modifier, scope: Locals, effect: str) -> str:
        is_sum = modifier.verb in (Verb.ADD, Verb.SUBTRACT)
        effect = f"{effect.replace(' ', '', 1)} from" if is_sum and " -" not in effect else f"{effect} by"
        return f"{capitalised(effect)} {self.source_text(modifier, scope)}"

    def off_text(self, modifier: Modifier, scope: Locals, unmet: Expr | None) -> str:
        needed = "" if modifier.rule.doc else self._phrase(unmet, scope)
        return f"Nothing just now from {self.source_text(modifier, scope)}" + f", until {needed}" * bool(
            needed
        )

    def source_text(self, modifier: Modifier, scope: Locals) -> str:
        if carrier := modifier.carrier:
            card, trait = scope[carrier.card_key], scope[carrier.trait_key]
            name = self.shown(CARD, card)
            saying = self.saying(modifier, scope)
            about = (
                saying.words if saying else self.sight.trait_description(trait) or self.shown(TRAIT, trait)
            )
        elif card := self.speaker(modifier, scope):
            name, saying = self.shown(CARD, card), self.saying(modifier, scope)
            about = saying.words if saying else ""
        else:
            name = f"the rule “{spaced(modifier.rule.name)}”"
            about = plain_description(self.sight.rules.description(modifier.rule))
        return name + f": {sentence(plainly(self.program, about))}" * bool(about)


def for_players(notes: list[Note], viewer: Viewer, is_top: bool = True) -> list[Note]:
    """Without their places in the code, or the wording of captions. The outermost say what they mean."""
    kept = []
    for note in notes:
        if not (note.value and note.value.type == TEXT):
            steps = for_players(note.children, viewer, False)
            if is_top and note.value and note.value.doc:
                meaning = sentence(plain_description(viewer.rules.description(note.value)))
                steps.insert(0, Note("formula", meaning, None, []))
            kept.append(note._replace(site=None, children=steps))
    return kept
