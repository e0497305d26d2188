"""Warnings on a designer's files that are valid, but very likely don't do what was meant. One to a file."""

from superclub_dsl.checker.context import Context
from superclub_dsl.checker.lints.game_winner import warn_of_game_winner
from superclub_dsl.checker.lints.hidden_names import warn_of_hidden_names
from superclub_dsl.checker.lints.idle_traits import warn_of_idle_traits
from superclub_dsl.checker.lints.missing_advice import warn_of_missing_advice
from superclub_dsl.checker.lints.skipped_hooks import warn_of_skipped_hooks
from superclub_dsl.checker.lints.variant_ranges import warn_of_variant_ranges
from superclub_dsl.checker.units import Unit


def run_lints(context: Context, files: list[Unit]) -> None:
    """Comes after the examples, as a name that only they use is still used."""
    warn_of_hidden_names(context, files)
    own = {unit.source for unit in files}
    for lint in (
        warn_of_game_winner,
        warn_of_idle_traits,
        warn_of_missing_advice,
        warn_of_skipped_hooks,
        warn_of_variant_ranges,
    ):
        lint(context, own)
