"""The Start screen."""

from superclub_dsl import publish
from superclub_dsl.protocol.calls import MethodCall, long_method, method
from superclub_dsl.publish import BoxLid, box_lid, first_files
from superclub_dsl.rulesets import RuleChoice


@long_method
def box(call: MethodCall, game: str) -> BoxLid:
    return box_lid(call.rules(RuleChoice(game)))


@method
def recipes(call: MethodCall) -> list[publish.CookbookRecipe]:
    return publish.recipes()


@method
def create(call: MethodCall, title: str, game: str, recipe: str | None = None) -> str:
    """Gives the new rules file. It overwrites nothing."""
    change = first_files(call.rules(RuleChoice(game)), title, recipe)
    call.workspace.apply(change)
    return change[0].file
