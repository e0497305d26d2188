"""Short ways to lay out a football table, and to read what came of it."""

from superclub_dsl.program.showing import as_plain
from superclub_dsl.rulesets.leaving import select
from superclub_dsl.scenarios.scenarios import load_scenario
from superclub_dsl.scenarios.scenarios import play_out as play_scenario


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
    loaded = load_scenario({"game": game, "with": list(expansions), "show": list(show), **table}, select())
    outcome = play_scenario(loaded)
    return [
        as_plain(loaded.rules.program, loaded.state, *each)
        for each in [outcome.result, *(outcome.show[text] for text in show)]
    ]
