"""The Play screen. A game is known by its save file."""

from collections.abc import Iterator, Mapping
from contextlib import AbstractContextManager, contextmanager

import attrs

from superclub_dsl.base.diagnostics import Diagnostic, RulesError
from superclub_dsl.base.wire import to_json
from superclub_dsl.bots.registry import BOTS
from superclub_dsl.engine.stepper.reasons import Reason
from superclub_dsl.match import boards
from superclub_dsl.match.boards import Board, OpenSaves, ReplayStep, SaveLabel
from superclub_dsl.match.match import Match
from superclub_dsl.match.reasons import Topic
from superclub_dsl.match.views import Draft, IllegalAnswer, StaleQuestion, Suggestion
from superclub_dsl.protocol.calls import Call, method
from superclub_dsl.publish.faces import card_faces
from superclub_dsl.rulesets.choice import RuleChoice
from superclub_dsl.seating.names import HUMAN, USUAL_BOT
from superclub_dsl.seating.responder import main_phase
from superclub_dsl.workspace.names import SAVE_SUFFIX

_Rows = list[list[int | None]]


@contextmanager
def _politely() -> Iterator[None]:
    try:
        yield
    except IllegalAnswer as error:
        code = "stale-question" if isinstance(error, StaleQuestion) else "illegal-answer"
        raise RulesError(Diagnostic(code, str(error))) from None


def _match(call: Call, file: str) -> Match:
    return call.kept(OpenSaves).match(call.workspace, call.workspace.own(file, [SAVE_SUFFIX]))


def _moving(call: Call, file: str) -> AbstractContextManager[Match]:
    return call.kept(OpenSaves).moving(call.workspace, call.workspace.own(file, [SAVE_SUFFIX]))


def _replay(call: Call, file: str) -> boards.Replay:
    return call.kept(OpenSaves).replay(call.workspace, call.workspace.own(file, [SAVE_SUFFIX]))


def _at_the_screen(match: Match, seat: str | None) -> str | None:
    """Of several people, one has the screen only while the game waits for them."""
    if len(match.people) == 1:
        return match.people[0]
    return seat if seat in match.waiting_for else None


@attrs.frozen
class Seating:
    title: str
    fewest: int
    most: int
    usual: int
    person: str
    bots: list[str]
    usual_bot: str


@method
def seating(call: Call, choice: RuleChoice) -> Seating:
    rules = call.rules(choice)
    main_phase(rules)
    program, (fewest, most) = rules.program, rules.program.seat_range
    return Seating(
        program.title or program.name, fewest, most, program.usual_seats, HUMAN, [*BOTS], USUAL_BOT
    )


@method
def saves(call: Call, files: list[str]) -> list[SaveLabel]:
    return [boards.label_of(call.workspace, call.workspace.own(each, [SAVE_SUFFIX])) for each in files]


def _begun(call: Call, match: Match) -> str:
    name = boards.saved_anew(call.workspace, match)
    call.kept(OpenSaves).hold(call.workspace, name, match)
    return name


@method
def start(call: Call, choice: RuleChoice, seats: list[str], seed: int | None = None) -> str:
    """Gives the file."""
    return _begun(call, Match(call.rules(choice), seats, seed))


@method
def carry_over(call: Call, file: str, choice: RuleChoice) -> str:
    return _begun(call, boards.carried_over(_match(call, file), call.rules(choice)))


@method
def board(call: Call, file: str, seat: str | None = None) -> Board:
    match = _match(call, file)
    return boards.board_for(match, _at_the_screen(match, seat))


@method
def answer(call: Call, file: str, seat: str, question: str, answer: object) -> Board:
    with _politely(), _moving(call, file) as match:
        heard = {each: len(match.heard(each)) for each in (None, *match.people)}
        match.answer(seat, question, answer)
    looking = _at_the_screen(match, seat)
    board = boards.board_for(match, looking, heard[looking], match.people)
    is_watched = board.scenes and match.people[1:] and looking  # by all of them
    return boards.board_for(match, None, heard[None], match.people) if is_watched else board


@method
def take_back(call: Call, file: str, seat: str, question: str | None) -> Board:
    with _politely(), _moving(call, file) as match:
        match.take_back(seat, question)
    return boards.board_for(match, seat)


@method
def advice(call: Call, file: str, seat: str, question: str, expert: bool) -> Suggestion:
    match = _match(call, file)
    with _politely():
        return (match.expert_advice if expert else match.advice)(seat, question)


@method
def lay(
    call: Call,
    file: str,
    seat: str,
    question: str,
    rows: _Rows | None = None,
    counts: list[int] | None = None,
) -> Draft:
    """Tries rows out. With none, those that the advice likes best, perhaps for one list of counts."""
    match = _match(call, file)
    with _politely():
        laid = match.advice(seat, question, counts).answer if rows is None else rows
        return match.draft(seat, question, laid, closing_up=True)


@method
def why(
    call: Call,
    file: str,
    seat: str | None,
    topic: Topic,
    question: str | None = None,
    rows: _Rows | None = None,
) -> list[Reason]:
    match = _match(call, file)
    with _politely():
        return match.why(seat, topic, question, rows)


@method
def replay(call: Call, file: str, turn: int) -> ReplayStep:
    return _replay(call, file).step(turn)


@method
def why_then(call: Call, file: str, turn: int, topic: Topic) -> list[Reason]:
    """At that step of the replay."""
    (replay := _replay(call, file)).seek(turn)
    with _politely():
        return replay.match.why(None, topic)


@attrs.frozen
class CardInPlay:
    name: str
    type: str
    fields: Mapping[str, object]
    traits: list[str]


@method
def faces(call: Call, file: str, cards: list[CardInPlay], replay: bool = False) -> str:
    """A page of these cards as they now stand."""
    return card_faces(
        (_replay(call, file).match if replay else _match(call, file)).rules, [to_json(each) for each in cards]
    )
