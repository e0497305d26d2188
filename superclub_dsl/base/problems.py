"""Problems that are not the rules' own: a wrong call, and whatever nobody foresaw."""

from superclub_dsl.base import limits
from superclub_dsl.base.diagnostics import Diagnostic, RulesError

STEP_LIMIT = limits.STEPS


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
