"""The lab's figures as one offline page. Only this package needs the `report` extra."""

import os
from pathlib import Path
from typing import Any

from superclub_dsl.base.diagnostics import Diagnostic, RulesError
from superclub_dsl.files.writing import write_atomically


def report_page(figures: dict[str, Any]) -> str:
    """The HTML for a result of `simulate`, `compare` or `worth`. It needs the `report` extra."""
    from superclub_dsl.lab.report.pages import comparison_page, simulation_page, worth_page

    if "trials" in figures:
        return comparison_page(figures)
    return simulation_page(figures) if "wins" in figures else worth_page(figures)


def write_report(out: str, figures: dict[str, Any]) -> None:
    write_atomically(Path(out), report_page(figures))


def check_writable(out: str) -> None:
    """For before the games, so that nobody waits an hour to hear of a misspelt folder."""
    path = Path(out)
    if not os.path.isdir(path.parent):
        reason = f"there is no folder `{path.parent}`"
    elif os.path.isdir(path):
        reason = "it is a folder"
    elif not os.access(path if os.path.exists(path) else path.parent, os.W_OK):
        reason = "it is read-only"
    else:
        return
    raise RulesError(Diagnostic("unwritable-file", f"`{path}` can't be written: {reason}"))
