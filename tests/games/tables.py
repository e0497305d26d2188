"""Short ways to lay out a football table, and to read what came of it."""

from superclub_dsl.rulesets.choice import RuleChoice
from superclub_dsl.scenarios.playing import play_once
from superclub_dsl.scenarios.scenario import load_scenario
from superclub_dsl.workspace.workspace import Workspace


def scenario(table, seats=None, **choice):
    source = table if isinstance(table, dict) else str(table)
    return load_scenario(source, RuleChoice(**choice), Workspace(), seats)


def player(position, xp, **fields):
    return {"position": position, "xp": xp, **fields}


def side(keeper=3, outfield=3, **zones):
    """A 4-3-3 side of equal outfield players. Keywords replace whole zones."""
    return {
        "defence": [player("keeper", keeper), *[player("defender", outfield)] * 4],
        "midfield": [player("midfielder", outfield)] * 3,
        "attack": [player("attacker", outfield)] * 3,
        **zones,
    }


def play_out(game, *show, expansions=(), **table):
    """The table's result, followed by each expression in `show`."""
    played = play_once(scenario({"game": game, "with": list(expansions), "show": list(show), **table}))
    return [played.result, *(played.show[text] for text in show)]
