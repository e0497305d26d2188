"""Checks files as a designer wrote them: on every game that they are for, with their examples."""

from typing import TYPE_CHECKING

from superclub_dsl.base.lazy import exports

if TYPE_CHECKING:
    from superclub_dsl.validation.examples import Expectation, run_example
    from superclub_dsl.validation.formatting import format_files
    from superclub_dsl.validation.playtest import playtest_all
    from superclub_dsl.validation.subjects import subjects_of
    from superclub_dsl.validation.validation import Validation, check_files, validate
else:
    __getattr__ = exports(__name__)
