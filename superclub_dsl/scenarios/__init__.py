"""Tables, and what is asked of them: one playing, the odds, totals, and better arrangements."""

from typing import TYPE_CHECKING

from superclub_dsl.base.lazy import exports

if TYPE_CHECKING:
    from superclub_dsl.scenarios.odds import MAX_STATES, Odds, odds_of
    from superclub_dsl.scenarios.pieces import Pieces, SideTotals, pieces_of, side_totals
    from superclub_dsl.scenarios.playing import play_once
    from superclub_dsl.scenarios.questions import (
        BestSide,
        Charts,
        Narration,
        Query,
        Trends,
        best_side,
        charts,
        dealt,
        one_playing,
        trends,
    )
    from superclub_dsl.scenarios.scenario import Scenario, TableSource, load_scenario, scenario_of
    from superclub_dsl.scenarios.situations import LaidCard, OpenTable, Situation, open_table, table_edit
else:
    __getattr__ = exports(__name__)
