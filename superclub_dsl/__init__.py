"""Write, check, play and balance card-game rules in a small language.

The names in `__all__` are the whole public API. They load on first use, so the command starts quickly.
"""

from typing import TYPE_CHECKING

from superclub_dsl.base import exports

if TYPE_CHECKING:
    from superclub_dsl.base import Diagnostic, RulesError
    from superclub_dsl.frontends.api.games import Bot, Game, resume
    from superclub_dsl.frontends.api.rules import Report, Rules, load, validate
    from superclub_dsl.frontends.api.tables import odds, run
    from superclub_dsl.match import (
        Arrangement,
        CardView,
        Choice,
        IllegalAnswer,
        Option,
        Rows,
        SeatView,
        View,
        ZoneView,
    )

__all__ = [
    "Arrangement",
    "Bot",
    "CardView",
    "Choice",
    "Diagnostic",
    "Game",
    "IllegalAnswer",
    "Option",
    "Report",
    "Rows",
    "Rules",
    "RulesError",
    "SeatView",
    "View",
    "ZoneView",
    "load",
    "odds",
    "resume",
    "run",
    "validate",
]

if not TYPE_CHECKING:  # so that a misspelt name is an error to a type checker too
    __getattr__ = exports(__name__)

    def __dir__() -> list[str]:
        return __all__
