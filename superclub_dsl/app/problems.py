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
    "RulesError",
    "counted",
    "did_you_mean",
    "has_errors",
    "inert",
    "listed",
    "where_text",
]
