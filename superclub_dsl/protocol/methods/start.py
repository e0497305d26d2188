"""The Start screen."""

from superclub_dsl.protocol.calls import Call, long_method, method
from superclub_dsl.publish import manual
from superclub_dsl.publish.starting import BoxLid, box_lid, first_files
from superclub_dsl.rulesets.choice import RuleChoice


@long_method
def box(call: Call, game: str) -> BoxLid:
    return box_lid(call.rules(RuleChoice(game)))


@method
def recipes(call: Call) -> list[manual.CookbookRecipe]:
    return manual.recipes()


@method
def create(call: Call, title: str, game: str, recipe: str | None = None) -> str:
    """Gives the new rules file. It overwrites nothing."""
    change = first_files(call.rules(RuleChoice(game)), title, recipe)
    call.workspace.apply(change)
    return change[0].file
