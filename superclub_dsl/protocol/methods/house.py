"""The House rules screen."""

import attrs

from superclub_dsl.protocol.calls import MethodCall, long_method, method
from superclub_dsl.rulesets import HouseRules, RuleChoice, house_file, house_rules, typed_choice


@long_method
def variants(call: MethodCall, choice: RuleChoice) -> HouseRules:
    return house_rules(call.rules(attrs.evolve(choice, variants={})), choice)


@long_method
def read(call: MethodCall, game: str, file: str) -> RuleChoice:
    """A house file, as a choice of rules for that game."""
    return typed_choice(call.rules(RuleChoice(game, house=call.workspace.own(file))))


@method
def keep(call: MethodCall, choice: RuleChoice, file: str, replace: bool = False) -> str:
    """Gives the file's name."""
    edit = house_file(call.rules(choice), file, replace)
    call.workspace.apply([edit])
    return edit.file
