"""A game's variants as controls to set. A value travels as a person would type it."""

from typing import Any, Literal

import attrs

from superclub_dsl.base import Diagnostic, RulesError, wire
from superclub_dsl.checker import read_settings
from superclub_dsl.program import BOOL, NUMBER, Settings, Tag, Value, as_setting, as_text
from superclub_dsl.rulesets.catalogue import VariantEntry, list_variants
from superclub_dsl.rulesets.choice import RuleChoice
from superclub_dsl.rulesets.ruleset import Ruleset


@attrs.frozen
class VariantControl:
    entry: VariantEntry = attrs.field(metadata=wire.INLINE)
    usual: str
    control: Literal["switch", "number", "text"]
    choices: list[str]
    bounds: list[str] | None
    group: str  # the title of its expansion, or nothing for the game's own


@attrs.frozen
class HouseRules:
    variants: list[VariantControl]
    refused: dict[str, Diagnostic]
    problems: list[Diagnostic]  # with the settings as a whole


def house_rules(usual: Ruleset, choice: RuleChoice) -> HouseRules:
    """A setting that can't be used is `refused` with its reason, and the others still apply."""
    settings: Settings = {}
    refused = {}
    for name, setting in zip(choice.variants, choice.written_variants(), strict=True):
        try:
            settings |= read_settings(usual.context, [setting])
        except RulesError as error:
            refused[name] = error.diagnostics[0]
    rules = usual.with_settings(settings)
    try:
        return HouseRules(_controls(rules, usual), refused, rules.check_cards() + rules.refused_setups())
    except RulesError as error:  # they must still be listed, to be set back
        return HouseRules(_controls(usual, usual), refused, error.diagnostics)


def typed_choice(rules: Ruleset) -> RuleChoice:
    """With each variant as its control shows it."""
    variants = {rules.full_name(each): _typed(rules, each, value) for each, value in rules.settings.items()}
    return attrs.evolve(rules.choice, variants=variants)


def _typed(rules: Ruleset, variant: Value, value: Any) -> str:
    if variant.type == BOOL or (variant.type.tag == Tag.LIST and (not value or isinstance(value[0], list))):
        return as_setting(rules.program, variant, value)
    return as_text(rules.program, None, variant.type, value)


def _controls(rules: Ruleset, usual: Ruleset) -> list[VariantControl]:
    units = {unit.source.file: unit for unit in rules.context.units}
    now, before, controls = rules.variant_values(), usual.variant_values(), []
    for entry, variant in zip(list_variants(rules), rules.program.variants, strict=True):
        choices = variant.allowed
        if choices is None and variant.type.tag == Tag.KIND:
            choices = [member.number for member in variant.type.of.members]
        home = units[variant.site[0].file]
        added = (each for each in units.values() if each.role == "expansion" and home in each.reaches)
        owner = home if home.role == "expansion" else None if home.in_game else next(added, home)
        controls.append(
            VariantControl(
                attrs.evolve(entry, text=_typed(rules, variant, now[variant])),
                _typed(rules, variant, before[variant]),
                "switch" if variant.type == BOOL else "number" if variant.type == NUMBER else "text",
                [_typed(rules, variant, each) for each in choices or []],
                [_typed(rules, variant, each) for each in variant.bounds] if variant.bounds else None,
                (owner.header and owner.header.doc) or owner.name if owner else "",
            )
        )
    return controls
