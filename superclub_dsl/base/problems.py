"""What a front end needs in order to report a problem, and to word a sentence."""

from superclub_dsl.base.diagnostics import (
    Diagnostic,
    Location,
    RulesError,
    counted,
    did_you_mean,
    has_errors,
    listed,
    where_text,
)
from superclub_dsl.base.inert import inert
from superclub_dsl.base.limits import STEPS as STEP_LIMIT

__all__ = [
    "STEP_LIMIT",
    "Diagnostic",
    "Location",
    "Misuse",
    "RulesError",
    "counted",
    "did_you_mean",
    "has_errors",
    "inert",
    "listed",
    "unexpected",
    "where_text",
]


class Misuse(RulesError):
    """The arguments make no sense together, whatever the rules say."""

    def __init__(self, message: str) -> None:
        super().__init__(Diagnostic("usage", message))


def unexpected(error: Exception) -> Diagnostic:
    """What to say in place of a traceback."""
    if isinstance(error, RecursionError):
        return Diagnostic(
            "limit",
            "these rules are nested past the limit of what can be followed",
            None,
            "use fewer levels of brackets and values",
        )
    if isinstance(error, MemoryError):
        return Diagnostic("limit", "this is past the limit of the memory that is available")
    if isinstance(error, OSError):
        return Diagnostic("system", f"the system refused: {error}")
    help = "please report it, with your files and what SUPERCLUB_DSL_DEBUG=1 prints"
    return Diagnostic(
        "internal", f"superclub-dsl itself went wrong ({type(error).__name__}: {error})", None, help
    )
