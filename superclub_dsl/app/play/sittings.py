"""Saved games that are open on a board. The file is the game: it is locked only while a move is made,
so the terminal can take its turn at it, and whatever is in memory can be made again from it."""

import os
from collections.abc import Callable, Iterable
from contextlib import closing
from pathlib import Path
from typing import Any

from superclub_dsl.app.play.board import Data, contest_data, line_data, table_data
from superclub_dsl.app.play.controls import question_data
from superclub_dsl.app.play.game import Play
from superclub_dsl.app.play.host import GameFailed
from superclub_dsl.app.play.replaying import Replay
from superclub_dsl.app.play.session import Session
from superclub_dsl.app.play.views import Viewer
from superclub_dsl.base.diagnostics import Diagnostic, RulesError
from superclub_dsl.files.saves import SaveFile

_LINES_SENT = 200
_CONTESTS_SENT = 12


def stamp_of(path: Path) -> object:
    try:
        status = os.stat(path)
    except OSError:
        return None
    return status.st_mtime_ns, status.st_size, status.st_ino


def _told(session: Session, listeners: Iterable[int | None], fresh: list[int], seats: Iterable[int]) -> Data:
    """The latest lines, and the contests of these seats among the fresh ones."""
    heard = [at for at, item in enumerate(session.news) if item.text and item.is_for(listeners)]
    staged = [at for at in fresh if session.news[at].contest][-_CONTESTS_SENT:]
    return {
        "lines": [line_data(session, at) for at in heard[-_LINES_SENT:]],
        "fresh": [at for at in fresh if session.news[at].text],
        "contests": [
            {"line": at, "sides": sides} for at in staged if (sides := contest_data(session, at, seats))
        ],
    }


def _about(session: Session) -> Data:
    """The seed would give away the order of the decks, so it waits for the end."""
    program = session.program
    return {
        "title": program.title or program.name,
        "expansions": program.expansions,
        "turn": len(session.log),
        "outcome": session.outcome() if session.over else None,
    }


class Sitting:
    """People playing one saved game."""

    def __init__(self, play: Play, path: Path) -> None:
        self.play, self.path = play, path
        self.failure: list[Diagnostic] = []
        self.warnings: list[Diagnostic] = []
        self._settle(play.play_on)

    def change(self, move: Callable[[Play], object]) -> None:
        """Raises RulesError if the file can't be had or written, and IllegalAnswer."""
        self.play.archive.file = SaveFile.reopen(self.path)[0]
        self._settle(lambda: move(self.play))

    def _settle(self, move: Callable[[], object]) -> None:
        self.stamp: object = None  # unless the file is known to match, the game is read from it again
        with closing(self.play.archive):
            try:
                move()
                self.failure = []
            except GameFailed as failure:
                self.failure = list(failure.diagnostics)
            self.play.archive.flush()
        self.stamp = stamp_of(self.path)

    def board(self, staged: bool = True) -> Data:
        play, session = self.play, self.play.session
        question, about = None, {}
        try:
            about = _about(session)
            if play.asking and not play.hot_seat.covered and not self.failure:
                question = {"id": play.question_id} | question_data(play.asking)
        except GameFailed as failure:
            self.failure = list(failure.diagnostics)
            about = about or {"title": session.program.title, "expansions": [], "turn": 0, "outcome": None}
        told = _told(
            session, play.hot_seat.listeners, play.hot_seat.fresh_news(), session.people if staged else []
        )
        table = table_data(play.sight)
        self.warnings += play.fresh_warnings()
        return (
            about
            | told
            | {
                "table": table,
                "question": question,
                "covered_for": play.asking.seat_name if play.asking and play.hot_seat.covered else None,
                "can_take_back": play.can_take_back,
            }
        )


class Viewing:
    """A saved game step by step, as an onlooker saw it. A step ends with a move that brings news."""

    def __init__(self, path: Path) -> None:
        self.stamp, self.replay = stamp_of(path), Replay(path)
        self.failure: list[Diagnostic] = []
        self._stops = [0]  # how many moves had been made, after each step so far
        self._fresh: list[int] = []

    def board(self, turn: int) -> Data:
        """After the first step that reaches that turn."""
        replay = self.replay
        if self._stops[1:] and turn <= self._stops[-2]:
            replay.rewind()
            self._stops, self.failure, self._fresh = [0], [], []
        turns = len(replay.save.entries)
        while self._stops[-1] < min(turn, turns) and not self.failure:
            try:
                self._fresh = [each["number"] for each in replay.step()]
            except RulesError as error:
                self.failure, self._fresh = list(error.diagnostics), []
            self._stops.append(len(replay.session.log))
        session = replay.session
        extra: dict[str, Any] = {"turns": turns, "previous": self._stops[-2] if self._stops[1:] else None}
        told = _told(session, [None], self._fresh, session.state.seats)
        return _about(session) | told | extra | {"table": table_data(Viewer(session, None))}
