"""The House rules screen. A variant's value travels as a person would type it."""

from pathlib import Path
from typing import Any

from superclub_dsl.base.diagnostics import Diagnostic, RulesError
from superclub_dsl.checker.cards.settings import read_settings
from superclub_dsl.files.card_lists import YAML_SUFFIXES
from superclub_dsl.program.code import Value
from superclub_dsl.program.model import Settings
from superclub_dsl.program.showing import as_setting, as_text
from superclub_dsl.program.types import BOOL, NUMBER, Tag
from superclub_dsl.protocol.calls import Call, long_method, method, problem
from superclub_dsl.rulesets.catalogue import list_variants
from superclub_dsl.rulesets.leaving import Options, Spec, select
from superclub_dsl.rulesets.listing import kind_of
from superclub_dsl.rulesets.ruleset import Ruleset
from superclub_dsl.scenarios.layouts.table_files import house_text
from superclub_dsl.validation.validation import refused_setups
from superclub_dsl.workspace.names import stem


@long_method
def variants(call: Call, spec: Spec) -> dict[str, Any]:
    """A setting that can't be used is `refused` with its reason, and the others still apply."""
    options = Options(expansions=spec["options"].get("expansions", ()))
    usual = call.rules(Spec(game=spec["game"], options=options))
    settings: Settings = {}
    refused = {}
    for name, text in spec["options"].get("variants", ()):
        try:
            settings |= read_settings(usual.context, select(variants=[(name, text)]).variants)
        except RulesError as error:
            refused[name] = problem(error.diagnostics[0])
    rules = usual.with_settings(settings)
    try:
        entries, found = _described(rules), rules.check_cards() + refused_setups(rules)
    except RulesError as error:  # they must still be listed, to be set back
        entries, found = _described(usual), error.diagnostics
    for entry, before in zip(entries, _described(usual), strict=True):
        entry["usual"] = before["text"]
    return {"variants": entries, "refused": refused, "problems": [problem(each) for each in found]}


def _typed(rules: Ruleset, variant: Value, value: Any) -> str:
    if variant.type == BOOL or (variant.type.tag == Tag.LIST and (not value or isinstance(value[0], list))):
        return as_setting(rules.program, variant, value)
    return as_text(rules.program, None, variant.type, value)


def _described(rules: Ruleset) -> list[dict[str, Any]]:
    program, entries = rules.program, list_variants(rules)
    evaluator = rules.evaluator(rules.bare_state(program.usual_seats))
    units = {unit.source.file: unit for unit in rules.context.units}
    for entry, variant in zip(entries, program.variants, strict=True):
        choices = variant.allowed
        if choices is None and variant.type.tag == Tag.KIND:
            choices = [member.number for member in variant.type.of.members]
        home = units[variant.site[0].file]
        added = (each for each in units.values() if each.role == "expansion" and home in each.reaches)
        owner = home if home.role == "expansion" else None if home.in_game else next(added, home)
        entry |= {
            "text": _typed(rules, variant, evaluator.read(variant, [])),
            "control": "switch" if variant.type == BOOL else "number" if variant.type == NUMBER else "text",
            "choices": [_typed(rules, variant, each) for each in choices or []],
            "bounds": variant.bounds and [_typed(rules, variant, each) for each in variant.bounds],
            "group": (owner.header and owner.header.doc) or owner.name if owner else "",
        }
    return entries


@long_method
def read(call: Call, game: str, file: str) -> dict[str, Any]:
    """A house file, as a choice of rules for that game."""
    rules = call.rules(Spec(game=game, options=Options(house=file)))
    sources = rules.context.library.sources
    return {
        "expansions": [stem(key) if sources[key].bundled else Path(key).as_posix() for key in rules.roots[1]],
        "variants": {rules.full_name(each): _typed(rules, each, to) for each, to in rules.settings.items()},
    }


@method
def keep(call: Call, spec: Spec, file: str, replace: bool = False) -> dict[str, Any]:
    """Only another house file is ever replaced."""
    path = call.folder.path(file, YAML_SUFFIXES)
    if path.exists() and kind_of(call.workspace, str(path)) != "house":
        message = f"`{file}` is there already, and is not a house file"
        raise RulesError(Diagnostic("wrong-kind", message, None, "choose another name"))
    call.folder.write(
        file, house_text(call.rules(spec), path.parent), call.folder.version(file) if replace else None
    )
    return {"file": path.as_posix()}
