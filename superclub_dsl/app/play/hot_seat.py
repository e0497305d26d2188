"""The people at one screen: what each has been told, and whose secrets may be on it."""

from superclub_dsl.app.play.questions import Question
from superclub_dsl.app.play.session import Session
from superclub_dsl.app.play.views import ONLOOKER

_RECAP = 8  # lines of news on resuming


class HotSeat:
    def __init__(self, session: Session) -> None:
        self._session = session
        self._told = dict.fromkeys(session.people or [ONLOOKER], max(0, len(session.news) - _RECAP))
        self.holder: int | None = None  # of several people, the one who has the screen alone
        self.covered = False  # the open question waits until only its seat is looking

    def turn_to(self, question: Question | None) -> None:
        private = question.seat if question and len(self._told) > 1 and question.is_private() else None
        self.covered = private not in (None, self.holder)
        if private != self.holder:
            self.holder = None

    def hand_to(self, seat: int) -> None:
        self.holder, self.covered = seat, False

    def fresh_news(self) -> range:
        """The numbers of the news that anyone who is looking has missed. They now count as told."""
        listeners, end = [self.holder] if self.holder else list(self._told), len(self._session.news)
        start = min(self._told[seat] for seat in listeners)
        self._told.update(dict.fromkeys(listeners, end))
        return range(start, end)
