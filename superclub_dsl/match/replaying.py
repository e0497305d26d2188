"""From a saved game to the state where it stopped."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import asdict
from pathlib import Path
from typing import Any

from superclub_dsl.base import limits
from superclub_dsl.base.diagnostics import Diagnostic, Location, RulesError, counted, where_text
from superclub_dsl.files.saves import Save, damaged, parse_save, read_save
from superclub_dsl.match.entries import Misfit
from superclub_dsl.match.session import Session
from superclub_dsl.match.views import Viewer, news_data
from superclub_dsl.rulesets.ruleset import unpack

SaveSource = str | Path | Mapping[str, str]
"""A file, or the `name` and the `text` of one."""


def read(source: SaveSource) -> Save:
    if isinstance(source, Mapping):
        return parse_save(source["text"].encode(errors="surrogatepass"), source["name"])
    return read_save(Path(source))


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


def _following(session: Session, save: Save) -> Iterator[int]:
    """Follow each entry, and go on to whatever the rules ask next. Raises RulesError."""
    session.next_request()
    for line, entry in save.entries:
        try:
            session.follow(entry)
            session.next_request()
        except Misfit as misfit:
            raise damaged(save.file, line, str(misfit)) from None
        except RecursionError:
            raise damaged(save.file, line, "this line is nested too deeply") from None
        yield line


def catch_up(session: Session, save: Save) -> None:
    for _ in _following(session, save):
        pass


class Replay:
    """A saved game as an onlooker saw it, in JSON data. The file is only read."""

    def __init__(self, source: SaveSource, max_steps: int | None = None) -> None:
        self.save = read(source)
        self.session = reopened(self.save, None, max_steps)
        self._lines = _following(self.session, self.save)

    def step(self) -> list[dict[str, Any]]:
        """Go on until there is news, and give it; at the end of the save, nothing. Raises RulesError."""
        news, told = self.session.news, len(self.session.news)
        for _ in self._lines:
            if any(item.is_for([None]) for item in news[told:]):
                break
        return [news_data(self.session, at) for at in range(told, len(news)) if news[at].is_for([None])]

    def rewind(self) -> None:
        self.session = Session(self.session.rules, self.session.seats, self.session.seed)
        self._lines = _following(self.session, self.save)

    def view(self) -> dict[str, Any]:
        return asdict(Viewer(self.session, None).view())

    def status(self) -> dict[str, Any]:
        return self.session.outcome()
