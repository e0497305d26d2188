"""One run of `play` or `replay`, from opening the game to saying how it stands."""

import sys
from collections.abc import Sequence
from contextlib import ExitStack, closing, suppress
from pathlib import Path

import click
from rich.text import Text

from superclub_dsl.app.play.replaying import catch_up, reopened
from superclub_dsl.app.play.session import HUMAN, Session, fresh_seed
from superclub_dsl.app.rulesets.loading import Ruleset
from superclub_dsl.base.diagnostics import Diagnostic, RulesError
from superclub_dsl.files.saves import SaveFile, read_save
from superclub_dsl.frontends.cli.common import Output
from superclub_dsl.frontends.cli.display.lines import text
from superclub_dsl.frontends.cli.terminal_play.keeping import Archive, resume_command
from superclub_dsl.frontends.cli.terminal_play.people import People
from superclub_dsl.frontends.cli.terminal_play.screen import Leaving, Screen
from superclub_dsl.frontends.cli.terminal_play.telling import narrate, opening_lines, outcome, result_lines

_INTERRUPTED = 130


def start(
    rules: Ruleset, seats: Sequence[str] | None, seed: int | None, save: Path | None, output: Output
) -> None:
    seats = seats or [HUMAN] + ["greedy"] * (rules.program.usual_seats - 1)
    session = Session(rules, seats, fresh_seed() if seed is None else seed)
    file = SaveFile.create(save, session.header) if save else None
    with closing(Archive(session, file)) as archive:
        _play(session, archive, rules.warnings, output)


def resume(path: Path, seats: Sequence[str] | None, max_steps: int | None, output: Output) -> None:
    file, save = SaveFile.reopen(path)
    with closing(file):
        session = reopened(save, seats, max_steps)
        output.warn(session.fresh_warnings())
        catch_up(session, save)
        _play(session, Archive(session, file), save.warnings, output)


def _play(session: Session, archive: Archive, warnings: list[Diagnostic], output: Output) -> None:
    output.warn(warnings)
    # With --json the people still need to see the game, and standard output is taken.
    screen = Screen(sys.stderr if output.as_json else sys.stdout, pages=bool(session.people))
    shown = bool(session.people) or not output.as_json
    interrupted = False
    try:
        with ExitStack() as leaving, suppress(Leaving):
            leaving.callback(archive.flush)
            if session.people:
                _seat_people(session, archive, screen, output, leaving)
            else:
                if shown:
                    narrate(session, screen)
                session.run()
    except KeyboardInterrupt:
        interrupted = True
        screen.stop_paging()
        screen.show([Text()] * shown)
    screen.stop_paging()
    if shown and session.over:
        screen.show(result_lines(session, screen.width, session.people))
    elif shown and archive.file:
        screen.show(
            [
                text("The game is saved. To go on:"),
                text(f"  {resume_command(archive.file.path, session)}", "bold"),
            ]
        )
    elif shown:
        screen.say("Stopped. Nothing was saved.")
    output.warn(session.fresh_warnings())
    kept = archive.file and not (archive.spare and session.over) and str(archive.file.path)
    output.json(outcome(session) | {"save": kept or None})
    if interrupted:
        raise click.exceptions.Exit(_INTERRUPTED)


def _seat_people(
    session: Session, archive: Archive, screen: Screen, output: Output, leaving: ExitStack
) -> None:
    def keep() -> None:
        archive.keep()
        output.warn(session.fresh_warnings())

    people = People(session, screen, keep)
    leaving.callback(people.hide_secrets)
    screen.show(opening_lines(session, screen.width))
    if archive.spare and not session.over:
        screen.show([text(f"Kept until it ends in {archive.spare}", "dim")])
    try:
        people.play()
    except RulesError:
        screen.stop_paging()
        people.catch_up()  # what led up to the mistake
        raise


def replay(path: Path, max_steps: int | None, output: Output) -> None:
    save = read_save(path)
    session, screen = reopened(save, None, max_steps), Screen(sys.stdout)
    output.warn(session.fresh_warnings())
    if not output.as_json:
        narrate(session, screen)
    catch_up(session, save)
    if not output.as_json:
        screen.show(result_lines(session, screen.width))
        if not session.over:
            screen.show(
                [text("The game isn't over. To go on:"), text(f"  {resume_command(path, session)}", "bold")]
            )
    output.warn([*save.warnings, *session.warnings])
    output.json(outcome(session))
