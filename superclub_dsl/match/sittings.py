"""Saved games that are open on a board. The file is the game: it is locked only while a move is made,
so the terminal can take its turn at it, and whatever is in memory can be made again from it."""

import os
from collections.abc import Callable, Collection, Iterable
from contextlib import closing
from pathlib import Path

from superclub_dsl.base.diagnostics import Diagnostic, GameFailed, RulesError
from superclub_dsl.files.saves import SaveFile
from superclub_dsl.kernel.layout import STRIDE
from superclub_dsl.match.board import Data, line_data, sides_data, table_data
from superclub_dsl.match.controls import question_data
from superclub_dsl.match.game import Play
from superclub_dsl.match.questions import IllegalAnswer
from superclub_dsl.match.replaying import Replay
from superclub_dsl.match.session import Session
from superclub_dsl.match.views import Viewer
from superclub_dsl.publish.faces import has_own_faces

_LINES_SENT = 200
_SCENES_SENT = 40
_TURNS_AT_HAND = 12
_BOARDS_KEPT = 60


def stamp_of(path: Path) -> object:
    try:
        status = os.stat(path)
    except OSError:
        return None
    return status.st_mtime_ns, status.st_size, status.st_ino


def _scenes(session: Session, fresh: list[int], seats: Collection[int]) -> list[Data]:
    """The lines worth a moment of their own: these seats' contests and throws, and what ends the contests."""
    news, own = session.news, set(seats)
    contests = [at for at in fresh if own & {place % STRIDE for place in news[at].contest}]
    throws = [at for at in fresh if news[at].dice and not news[at].contest and own & set(news[at].seats)]
    closing = [at for at in fresh if contests and at > contests[-1]][:1]
    staged = sorted({*contests, *throws, *closing})[-_SCENES_SENT:]
    return [{"line": at, "sides": sides_data(session, at)} for at in staged]


def _told(
    session: Session, listeners: Iterable[int | None], fresh: list[int], seats: Collection[int]
) -> Data:
    """The latest lines, and scenes for these seats from the fresh ones."""
    heard = [at for at, item in enumerate(session.news) if item.text and item.is_for(listeners)][
        -_LINES_SENT:
    ]
    fresh = [at for at in heard if at in fresh]
    return {
        "lines": [line_data(session, at) for at in heard],
        "fresh": fresh,
        "scenes": _scenes(session, fresh, seats),
    }


def _about(session: Session, failed: bool = False) -> Data:
    """The seed would give away the order of the decks, so it waits for the end."""
    program = session.program
    return {
        "title": program.title or program.name,
        "expansions": program.expansions,
        "printed": has_own_faces(session.rules),
        "turn": len(session.log),
        "outcome": None if failed or not session.over else session.outcome(),
    }


class Sitting:
    """People playing one saved game."""

    def __init__(self, play: Play, path: Path) -> None:
        self.play, self.path = play, path
        self.failure: list[Diagnostic] = []
        self.warnings: list[Diagnostic] = []
        self.stamp: object = None
        self._settle(play.play_on)

    def change(self, move: Callable[[Play], object]) -> None:
        """Raises RulesError if the file can't be had or written, and IllegalAnswer."""
        self.play.archive.file = SaveFile.reopen(self.path)[0]
        try:
            self._settle(lambda: move(self.play))
        except IllegalAnswer:  # which changes nothing
            self.stamp = stamp_of(self.path)
            raise

    def _settle(self, move: Callable[[], object]) -> None:
        self.stamp = None  # unless the file is known to match, the game is read from it again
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
        question = None
        try:
            about = _about(session, bool(self.failure))
            if play.asking and not play.hot_seat.covered and not self.failure:
                question = {"id": play.question_id} | question_data(play.asking)
        except GameFailed as failure:
            self.failure = list(failure.diagnostics)
            about = _about(session, failed=True)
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
        self._turns = len(self.replay.save.entries)
        self._boards: dict[int, Data] = {}  # of the latest steps, as going back means playing from the start
        self._rewind()

    def _rewind(self) -> None:
        self.replay.rewind()
        self.failure: list[Diagnostic] = []
        self._stops = [0]  # how many moves had been made, after each step so far
        self._fresh: list[int] = []

    def seek(self, turn: int) -> None:
        """To the first step that reaches that turn."""
        if self._stops[1:] and turn <= self._stops[-2]:
            self._rewind()
        while self._stops[-1] < min(turn, self._turns) and not self.failure:
            try:
                self._fresh = [each["number"] for each in self.replay.step()]
                if self.replay.session.over:  # the line with the result is no step of its own
                    self.replay.step()
            except RulesError as error:
                self.failure, self._fresh = list(error.diagnostics), []
            self._stops.append(len(self.replay.session.log))
            if self._stops[-1] >= turn - _TURNS_AT_HAND and not self.failure:
                self._boards[self._stops[-1]] = self._board()
        self._boards = dict(list(self._boards.items())[-_BOARDS_KEPT:])

    def board(self, turn: int) -> Data:
        if not self._kept(turn):
            self.seek(turn)
        return self._kept(turn) or self._board()

    def _kept(self, turn: int) -> Data | None:
        return next((each for each in self._boards.values() if each["previous"] < turn <= each["turn"]), None)

    def _board(self) -> Data:
        session = self.replay.session
        return (
            _about(session)
            | _told(session, [None], self._fresh, session.state.seats)
            | {"table": table_data(Viewer(session, None)), "problems": self.failure, "turns": self._turns}
            | {"previous": self._stops[-2] if self._stops[1:] else None}
        )
