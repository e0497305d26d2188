"""One run of `play` or `replay`, from opening the game to saying how it stands."""

import sys
from contextlib import closing, suppress
from pathlib import Path

import click
from rich.text import Text

from superclub_dsl.base.problems import STEP_LIMIT
from superclub_dsl.frontends.cli.common import Output, shell_line
from superclub_dsl.frontends.cli.display.lines import text
from superclub_dsl.frontends.cli.terminal_play.people import People
from superclub_dsl.frontends.cli.terminal_play.screen import Leaving, Screen
from superclub_dsl.frontends.cli.terminal_play.telling import narrate, result_lines
from superclub_dsl.match.game import Play
from superclub_dsl.match.replaying import Replay, catch_up
from superclub_dsl.match.session import Session
from superclub_dsl.match.views import Viewer

_INTERRUPTED = 130


def _how_to_go_on(words: str, path: Path, session: Session) -> list[Text]:
    steps = session.rules.step_limit
    command = [
        "superclub-dsl",
        "play",
        "--resume",
        str(path),
        *["--max-steps", str(steps)] * (steps > STEP_LIMIT),
    ]
    return [text(f"{words} To go on:"), text(f"  {shell_line(command)}", "bold")]


def play(game: Play, output: Output) -> None:
    session = game.session
    # With --json the people still need to see the game, and standard output is taken.
    screen = Screen(sys.stderr if output.as_json else sys.stdout, pages=bool(session.people))
    shown = bool(session.people) or not output.as_json
    interrupted = False
    try:
        with closing(game), suppress(Leaving):
            output.warn(game.fresh_warnings())
            if session.people:
                People(game, screen, output).play()
            else:
                if shown:
                    narrate(session, screen)
                game.play_on()
    except KeyboardInterrupt:
        interrupted = True
        screen.stop_paging()
        screen.show([Text()] * shown)
    screen.stop_paging()
    if shown and session.over:
        screen.show(result_lines(game.sight, screen.width))
    elif shown and game.archive.file:
        screen.show(_how_to_go_on("The game is saved.", game.archive.file.path, session))
    elif shown:
        screen.say("Stopped. Nothing was saved.")
    output.warn(game.fresh_warnings())
    output.json(session.outcome() | {"save": game.archive.lasting_path})
    if interrupted:
        raise click.exceptions.Exit(_INTERRUPTED)


def replay(path: Path, max_steps: int | None, output: Output) -> None:
    saved, screen = Replay(path, max_steps), Screen(sys.stdout)
    session = saved.session
    output.warn(session.fresh_warnings())
    if not output.as_json:
        narrate(session, screen)
    catch_up(session, saved.save)
    if not output.as_json:
        screen.show(result_lines(Viewer(session, None), screen.width))
        if not session.over:
            screen.show(_how_to_go_on("The game isn't over.", path, session))
    output.warn([*saved.save.warnings, *session.warnings])
    output.json(saved.status())
