"""Judgements on a designer's files that could run, but not as they were meant to. One to a file.

Each is an error where play would go wrong, and a warning where the rules may be right as they stand.
"""

from superclub_dsl.checker.context import Context
from superclub_dsl.checker.lints.game_winner import check_game_winner
from superclub_dsl.checker.lints.hidden_names import check_hidden_names
from superclub_dsl.checker.lints.idle_traits import check_idle_traits
from superclub_dsl.checker.lints.leaks import check_leaks
from superclub_dsl.checker.lints.lost_results import check_lost_results
from superclub_dsl.checker.lints.skipped_hooks import check_skipped_hooks
from superclub_dsl.checker.lints.variant_ranges import check_variant_ranges


def run_lints(context: Context) -> None:
    own = {unit.source for unit in context.units if not unit.source.bundled}
    for lint in (
        (
            check_game_winner,
            check_hidden_names,
            check_idle_traits,
            check_leaks,
            check_lost_results,
            check_skipped_hooks,
            check_variant_ranges,
        )
        if own
        else ()
    ):
        lint(context, own)
