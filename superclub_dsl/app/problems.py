"""What a front end needs in order to report a problem, and to word a sentence."""

from typing import Any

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
    "failed",
    "has_errors",
    "inert",
    "listed",
    "where_text",
]


class Misuse(RulesError):
    """The arguments make no sense together, whatever the rules say."""

    def __init__(self, message: str) -> None:
        super().__init__(Diagnostic("usage", message))


def failed(result: dict[str, Any]) -> bool:
    """Whether a use case's `diagnostics` hold an error."""
    return any(each["severity"] == "error" for each in result["diagnostics"])
