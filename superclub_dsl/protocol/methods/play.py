"""The Play screen. A game is known by its save file."""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path
from typing import Any, TypeVar

from superclub_dsl.base.diagnostics import Diagnostic, RulesError
from superclub_dsl.bots.registry import BOTS
from superclub_dsl.match import reasons
from superclub_dsl.match.board import Data
from superclub_dsl.match.controls import laid_out
from superclub_dsl.match.entries import Misfit
from superclub_dsl.match.game import Play
from superclub_dsl.match.keeping import save_copy
from superclub_dsl.match.questions import IllegalAnswer
from superclub_dsl.match.session import Session
from superclub_dsl.match.sittings import Sitting, Viewing, stamp_of
from superclub_dsl.match.views import Viewer
from superclub_dsl.protocol.calls import Call, method, problem
from superclub_dsl.protocol.folder import SAVE_SUFFIX
from superclub_dsl.publish.faces import Described, card_faces
from superclub_dsl.rulesets.leaving import Spec
from superclub_dsl.rulesets.ruleset import Ruleset
from superclub_dsl.seating.names import HUMAN, USUAL_BOT
from superclub_dsl.seating.responder import main_phase

_Open = TypeVar("_Open", Sitting, Viewing)
_MOST_OPEN = 4


class _OpenGames(dict[tuple[type, Path], Any]):
    def keep(self, path: Path, game: _Open) -> _Open:
        self.pop((type(game), path), None)
        self[type(game), path] = game
        if len(self) > _MOST_OPEN:
            del self[next(iter(self))]
        return game


def _opened(call: Call, file: str, kind: type[_Open], make: Callable[[Path], _Open]) -> _Open:
    """Read again whenever another program has touched the file."""
    path, games = call.folder.path(file, [SAVE_SUFFIX]), call.kept(_OpenGames)
    game = games.get((kind, path))
    return games.keep(path, game if game and game.stamp and game.stamp == stamp_of(path) else make(path))


def _sitting(call: Call, file: str) -> Sitting:
    return _opened(call, file, Sitting, lambda path: Sitting(Play.resume(path, even_if_failed=True), path))


def _viewing(call: Call, file: str) -> Viewing:
    return _opened(call, file, Viewing, Viewing)


@contextmanager
def _politely() -> Iterator[None]:
    try:
        yield
    except IllegalAnswer as error:
        raise RulesError(Diagnostic("illegal-answer", str(error))) from None


def _board(sitting: Sitting, staged: bool = True) -> Data:
    board = sitting.board(staged)
    return board | {
        "problems": [*map(problem, sitting.failure)],
        "warnings": [*map(problem, sitting.warnings)],
    }


@contextmanager
def _asked(call: Call, file: str, question: str) -> Iterator[Sitting]:
    sitting = _sitting(call, file)
    if question != sitting.play.question_id:
        raise RulesError(Diagnostic("stale-question", "the game has moved on since that question"))
    with _politely():
        yield sitting


@method
def seating(call: Call, spec: Spec) -> Data:
    rules = call.rules(spec)
    main_phase(rules)
    program, (fewest, most) = rules.program, rules.program.seat_range
    return {
        "title": program.title or program.name,
        "fewest": fewest,
        "most": most,
        "usual": program.usual_seats,
        "person": HUMAN,
        "bots": list(BOTS),
        "usual_bot": USUAL_BOT,
    }


def _new_path(call: Call, rules: Ruleset) -> Path:
    stem = f"saves/{rules.program.name[:40]}-{time.strftime('%Y-%m-%d-%H%M')}"
    names = (stem + (f"-{number}" if number > 1 else "") + SAVE_SUFFIX for number in count(1))
    path = next(each for name in names if not (each := call.folder.path(name)).exists())
    with suppress(OSError):  # creating the file will say what is wrong
        path.parent.mkdir(exist_ok=True)
    return path


@method
def start(call: Call, spec: Spec, seats: list[str], seed: int | None = None) -> Data:
    rules = call.rules(spec)
    path = _new_path(call, rules)
    call.kept(_OpenGames).keep(path, Sitting(Play.start(rules, seats, seed, path), path))
    return {"file": path.as_posix()}


@method
def carry_over(call: Call, file: str, spec: Spec) -> Data:
    """The same moves in a new save, under these rules: for going on after mending a mistake."""
    earlier, rules = _sitting(call, file).play.session, call.rules(spec)
    session = Session(rules, earlier.seats, earlier.seed)
    try:
        for entry in earlier.log:
            session.follow(entry)
    except Misfit as misfit:
        message = f"move {len(session.log) + 1} of this game doesn't fit the rules as they are now: {misfit}"
        help = "choose the game and expansions that it was played with, or start a new game"
        raise RulesError(Diagnostic("misfit", message, None, help)) from None
    session.next_request()  # the mistake may still be there
    save_copy(session, path := _new_path(call, rules))
    return {"file": path.as_posix()}


@method
def resume(call: Call, file: str) -> Data:
    sitting = _sitting(call, file)
    sitting.play.cover()
    return _board(sitting, staged=False)


@method
def answer(call: Call, file: str, question: str, answer: Any) -> Data:
    with _asked(call, file, question) as sitting:
        sitting.change(lambda play: play.answer(question, answer))
    return _board(sitting)


@method
def take_back(call: Call, file: str) -> Data:
    sitting = _sitting(call, file)
    with _politely():
        sitting.change(Play.take_back)
    return _board(sitting, staged=False)


@method
def uncover(call: Call, file: str, seat: str) -> Data:
    sitting = _sitting(call, file)
    with _politely():
        sitting.play.uncover(seat)
    return _board(sitting, staged=False)


@method
def advice(call: Call, file: str, question: str) -> Data:
    """Where the rules give none, the expert bot's."""
    with _asked(call, file, question) as sitting:
        found = sitting.play.advice()
        return {"question": question} | found | ({} if found["advised"] else sitting.play.expert_advice())


@method
def expert_rows(call: Call, file: str, question: str) -> Data:
    with _asked(call, file, question) as sitting:
        return {"rows": sitting.play.expert_advice()["answer"]}


@method
def lay(call: Call, file: str, question: str, rows: Any = None, counts: list[int] | None = None) -> Data:
    """Tries rows out. With none, those that the advice likes best, perhaps for one list of counts."""
    with _asked(call, file, question) as sitting:
        asked = sitting.play.arranging()
        rows = sitting.play.advice(counts)["answer"] if rows is None else rows
        return laid_out(asked, asked.closed_up(asked.from_positions(rows)))


@method
def why(call: Call, file: str, subject: Data, rows: Any = None, turn: int | None = None) -> list[Data]:
    """With a `turn`, at that step of the replay."""
    with _politely():
        if turn is None:
            return _sitting(call, file).play.why(subject, rows)
        viewing = _viewing(call, file)
        viewing.seek(turn)
        sight = Viewer(viewing.replay.session, None)
        with sight.looking():
            return [note.to_json() for note in reasons.why(sight, None, subject)]


@method
def replay(call: Call, file: str, turn: int) -> Data:
    board = _viewing(call, file).board(turn)
    return board | {"problems": [*map(problem, board["problems"])]}


@method
def faces(call: Call, file: str, cards: list[Described], replay: bool = False) -> Data:
    """A page of these cards as they now stand."""
    rules = (_viewing(call, file).replay if replay else _sitting(call, file).play).session.rules
    return {"html": card_faces(rules, cards)}
