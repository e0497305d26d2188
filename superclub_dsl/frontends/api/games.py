"""One game, played from Python."""

import os
from collections.abc import Sequence
from typing import Any, Protocol, runtime_checkable

from superclub_dsl.base import Diagnostic
from superclub_dsl.match import (
    Arrangement,
    Choice,
    Decision,
    IllegalAnswer,
    Match,
    Option,
    Rows,
    View,
    caught_up,
    read_save,
    reopened,
    write_save,
)
from superclub_dsl.program import Plain
from superclub_dsl.seating import HUMAN
from superclub_dsl.workspace import Workspace


@runtime_checkable
class Bot(Protocol):
    """It is given what a person in its seat would see, and nothing else."""

    def choose(self, view: View, choice: Choice, /) -> Option | Sequence[Option] | None:
        """One of `choice.options`, or None to decline an optional choice; a list if it is `taking`."""

    def arrange(self, view: View, arrangement: Arrangement, /) -> Rows:
        """A list of `arrangement.cards` for each zone. `arrangement.example` is always legal."""


Seats = Sequence[str | Bot]
Answer = Option | Sequence[Option] | Rows | None


def sitters(seats: Seats) -> list[str]:
    """To the engine and in a save, a bot written in Python is a person."""
    if isinstance(seats, str):
        raise TypeError('seats are a list, such as ["human", "greedy"]')
    if not seats:
        raise ValueError("a game needs seats")
    for each in seats:
        if not isinstance(each, str | Bot) or isinstance(each, type):
            raise TypeError(f"{each!r} is neither a seat's name nor an object with `choose` and `arrange`")
    return [each if isinstance(each, str) else HUMAN for each in seats]


def _on_offer(question: Decision) -> tuple[Option, ...]:
    return question.options if isinstance(question, Choice) else question.cards


def _positions(answer: object, options: Sequence[Option]) -> object:
    if isinstance(answer, list | tuple):
        return [_positions(each, options) for each in answer]
    if isinstance(answer, Option) and any(each is answer for each in options[answer.position :][:1]):
        return answer.position
    if answer is not None:
        raise IllegalAnswer(f"{answer!r} is not one of the pending decision's own options")
    return None


def _handles(answer: Any, options: Sequence[Option]) -> Any:
    if isinstance(answer, list):
        return [_handles(each, options) for each in answer]
    return None if answer is None else options[answer]


class Game:
    """A match that waits at each decision of a `human` seat. `Rules.start` and `resume` make one."""

    def __init__(self, match: Match, seats: Seats) -> None:
        self._match = match
        self._bots = {
            name: bot for name, bot in zip(match.names, seats, strict=False) if isinstance(bot, Bot)
        }
        match.play_on()
        self._ask_bots()

    def _ask_bots(self) -> None:
        while (question := self.pending) and question.seat in self._bots:
            bot, view = self._bots[question.seat], self.view(question.seat)
            self._give(
                bot.choose(view, question) if isinstance(question, Choice) else bot.arrange(view, question)
            )

    def _open(self) -> Decision:
        if self.pending is None:
            raise self._match.failure or IllegalAnswer("the game is over")
        return self.pending

    def _give(self, answer: Answer) -> None:
        question = self._open()
        self._match.answer(question.seat, question.id, _positions(answer, _on_offer(question)))

    @property
    def seed(self) -> int:
        return self._match.seed

    @property
    def seats(self) -> list[str]:
        """Their names: A, B and so on."""
        return self._match.names[:]

    @property
    def pending(self) -> Choice | Arrangement | None:
        """The decision that the game waits for; None once it is over. It is for its `seat` alone."""
        return self._match.asked.question if self._match.asked else None

    @property
    def over(self) -> bool:
        return self._match.over

    @property
    def winner(self) -> str | None:
        return self._match.winner

    @property
    def winners(self) -> list[str]:
        return self._match.winners

    @property
    def payoffs(self) -> dict[str, Plain]:
        """By seat. Empty until the game is over."""
        return self._match.result().payoffs

    @property
    def measures(self) -> dict[str, Plain]:
        """Empty until the game is over."""
        return self._match.result().measures

    @property
    def warnings(self) -> list[Diagnostic]:
        """Doubts about the set-up, and mistakes met in display hints and in advice to a `human` seat."""
        return [*self._match.rules.warnings, *self._match.warnings]

    def view(self, seat: str | None = None) -> View:
        """What that seat may know now; with no seat, what an onlooker may."""
        return self._match.view(seat)

    def advice(self) -> Answer:
        """The answer that the rules' advice likes best; without advice, a legal one."""
        question = self._open()
        answer: Answer = _handles(self._match.advice(question.seat, question.id).answer, _on_offer(question))
        return answer

    def answer(self, answer: Answer) -> None:
        """Answer the pending decision, and play on to the next. Raises IllegalAnswer."""
        self._give(answer)
        self._ask_bots()

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write the game so far to a new file. An existing file is refused."""
        write_save(Workspace(), os.fspath(path), self._match)


def resume(path: str | os.PathLike[str], seats: Seats | None = None, *, max_steps: int | None = None) -> Game:
    """Go on from a saved game, which is only read. `seats` may put others in its seats."""
    workspace = Workspace()
    save = read_save(workspace, os.fspath(path))
    match = reopened(workspace, save, None if seats is None else sitters(seats), max_steps, is_scripted=True)
    return Game(caught_up(match, save), seats or ())
