"""One game, played from Python."""

import os
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from superclub_dsl.base.problems import Diagnostic, listed
from superclub_dsl.frontends.api.bots import Bot
from superclub_dsl.match.arranging import Arranging
from superclub_dsl.match.asking import asking
from superclub_dsl.match.keeping import save_copy
from superclub_dsl.match.questions import Arrangement, Choice, Choosing, IllegalAnswer, Option, Rows
from superclub_dsl.match.replaying import catch_up, read, reopened
from superclub_dsl.match.session import Session
from superclub_dsl.match.views import View, Viewer
from superclub_dsl.seating.names import HUMAN

Seats = Sequence[str | Bot]
Answer = Option | Sequence[Option] | Rows | None


def sitters(seats: Seats) -> list[str]:
    """To the engine and in a save, a bot written in Python is a person."""
    if isinstance(seats, str):
        raise TypeError('seats are a list, such as ["human", "greedy"]')
    for each in seats:
        if not isinstance(each, str | Bot) or isinstance(each, type):
            raise TypeError(f"{each!r} is neither a seat's name nor an object with `choose` and `arrange`")
    return [each if isinstance(each, str) else HUMAN for each in seats]


class Game:
    """A game that waits at each decision of a `human` seat. `Rules.start` and `resume` make one."""

    def __init__(self, session: Session, seats: Seats) -> None:
        self._session = session
        self._bots = {seat: each for seat, each in enumerate(seats, 1) if not isinstance(each, str)}
        self._asking: Choosing | Arranging | None = None
        self._play_on()

    def _play_on(self) -> None:
        while True:
            self._asking = None
            self._session.run()
            self._asking = question = asking(self._session)
            if question is None or (bot := self._bots.get(question.seat)) is None:
                return
            view = question.sight.view()
            if isinstance(question, Choosing):
                question.answer(bot.choose(view, question.question))
            else:
                question.answer(bot.arrange(view, question.question))

    @property
    def seed(self) -> int:
        return self._session.seed

    @property
    def seats(self) -> list[str]:
        """Their names: A, B and so on."""
        return self._session.seat_names

    @property
    def pending(self) -> Choice | Arrangement | None:
        """The decision that the game waits for; None once it is over. It is for its `seat` alone."""
        return None if self._asking is None else self._asking.question

    @property
    def over(self) -> bool:
        return self._session.over

    @property
    def winner(self) -> str | None:
        return self._session.winner

    @property
    def winners(self) -> list[str]:
        return self._session.winners

    @property
    def payoffs(self) -> dict[str, Any]:
        """By seat. Empty until the game is over."""
        return self._session.payoffs()

    @property
    def measures(self) -> dict[str, Any]:
        """Empty until the game is over."""
        return self._session.measures()

    @property
    def warnings(self) -> list[Diagnostic]:
        """Doubts about the set-up, and mistakes met in display hints and in advice to a `human` seat."""
        return [*self._session.rules.warnings, *self._session.warnings]

    def view(self, seat: str | None = None) -> View:
        """What that seat may know now; with no seat, what an onlooker may."""
        if seat is not None and seat not in self.seats:
            raise ValueError(f"there is no seat {seat!r}: the seats are {listed(self.seats)}")
        return Viewer(self._session, None if seat is None else self.seats.index(seat) + 1).view()

    def _open(self) -> Choosing | Arranging:
        if self._asking is None:
            self._session.next_request()  # raises the mistake that stopped the game, if one did
            raise IllegalAnswer("the game is over")
        return self._asking

    def advice(self) -> Answer:
        """The answer that the rules' advice likes best; without advice, a legal one."""
        answer: Answer = self._open().suggestion()
        return answer

    def answer(self, answer: Answer) -> None:
        """Answer the pending decision, and play on to the next. Raises IllegalAnswer."""
        self._open().answer(answer)
        self._play_on()

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write the game so far to a new file. An existing file is refused."""
        save_copy(self._session, Path(path))


def resume(path: str | os.PathLike[str], seats: Seats | None = None, *, max_steps: int | None = None) -> Game:
    """Go on from a saved game, which is only read. `seats` may put others in its seats."""
    save = read(Path(path))
    session = reopened(save, None if seats is None else sitters(seats), max_steps)
    session.warnings += save.warnings
    catch_up(session, save)
    return Game(session, seats or ())
