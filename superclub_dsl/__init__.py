"""Write, check, play and balance card-game rules in a small language.

The names in `__all__` are the whole public API. They load on first use, so the command starts quickly.
"""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from superclub_dsl.base.problems import Diagnostic, RulesError
    from superclub_dsl.frontends.api.games import Bot, Game, resume
    from superclub_dsl.frontends.api.rules import Report, Rules, load, validate
    from superclub_dsl.frontends.api.tables import odds, run
    from superclub_dsl.match.views import (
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

_HOMES = {
    "frontends.api.games": "Bot Game resume",
    "frontends.api.rules": "Report Rules load validate",
    "frontends.api.tables": "odds run",
    "base.problems": "Diagnostic RulesError",
    "match.views": "Arrangement CardView Choice IllegalAnswer Option Rows SeatView View ZoneView",
}

if not TYPE_CHECKING:  # so that a misspelt name is an error to a type checker too

    def __getattr__(name: str) -> object:
        from importlib import import_module

        for home, names in _HOMES.items():
            if name in names.split():
                return getattr(import_module(f"{__name__}.{home}"), name)
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")

    def __dir__() -> list[str]:
        return __all__
