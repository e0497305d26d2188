"""From a saved game to the table where it stopped."""

from collections.abc import Sequence

from superclub_dsl.app.play.entries import Misfit
from superclub_dsl.app.play.session import Session
from superclub_dsl.app.rulesets.loading import unpack
from superclub_dsl.base import limits
from superclub_dsl.base.diagnostics import Diagnostic, Location, RulesError, counted, where_text
from superclub_dsl.files.saves import Save, damaged


def reopened(save: Save, seats: Sequence[str] | None = None, max_steps: int | None = None) -> Session:
    """The saved game before its first move. `seats` may put others in its seats."""
    header = save.header
    if seats is not None and len(seats) != len(header.seats):
        message = f"this game has {counted(len(header.seats), 'seat')}, not {len(seats)}"
        raise RulesError(Diagnostic("seats", message))
    # The limit protects whoever opens the file, so the file has no say in raising it.
    asked = header.rules["max_steps"]
    steps = min(asked, limits.STEPS) if max_steps is None else max_steps
    try:
        rules = unpack(header.rules | {"max_steps": steps})
        session = Session(rules, header.seats if seats is None else seats, header.seed)
    except RulesError as error:
        causes = (
            f"{where_text(found.location)}: {found.message}" if found.location else found.message
            for found in error.diagnostics[:3]
        )
        raise damaged(save.file, 1, "its copy of the rules can't be played", *causes) from None
    if max_steps is None and steps < asked:
        message = f"this game was saved with a limit of {asked:,} steps, but is held to the usual {steps:,}"
        help = f"if you trust the file, add `--max-steps {asked}`"
        session.warnings.append(Diagnostic("save-limit", message, Location(save.file, 1), help, "warning"))
    return session


def catch_up(session: Session, save: Save) -> None:
    """Follow every entry, and go on to whatever the rules ask next. Raises RulesError."""
    for line, entry in save.entries:
        try:
            session.follow(entry)
        except Misfit as misfit:
            raise damaged(save.file, line, str(misfit)) from None
        except RecursionError:
            raise damaged(save.file, line, "this line is nested too deeply") from None
    session.next_request()
