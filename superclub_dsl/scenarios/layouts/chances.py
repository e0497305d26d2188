"""The odds of a layout."""

from typing import Any

from superclub_dsl.base.watch import UNWATCHED, Watch
from superclub_dsl.program.types import NONE, SEAT
from superclub_dsl.rulesets.leaving import Spec
from superclub_dsl.scenarios.layouts.layout import Layout, scenario_of
from superclub_dsl.scenarios.odds import odds_of


def layout_odds(spec: Spec, layout: Layout, bot: str = "greedy", watch: Watch = UNWATCHED) -> dict[str, Any]:
    """As `odds --json` prints them, but with each chart a list of pairs, in order. Raises RulesError."""
    scenario = scenario_of(spec, layout)
    odds = odds_of(scenario, [bot] * len(scenario.state.seats), watch=watch)
    plain = odds.to_plain()
    return plain | {
        # A call that gives nothing has a winner only where it ends the game.
        "is_winner": scenario.script.procedure.type in (SEAT, NONE),
        "has_result": scenario.script.procedure.type != NONE or list(plain["result"]) != ["none"],
        "result": list(plain["result"].items()),
        "show": [(text, list(chances.items())) for text, chances in plain["show"].items()],
        "diagnostics": [each.to_json() for each in odds.warnings],
    }
