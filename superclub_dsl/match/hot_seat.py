"""The people at one screen: what each has been told, and whose secrets may be on it."""

from superclub_dsl.match.questions import Question
from superclub_dsl.match.session import Session
from superclub_dsl.match.views import ONLOOKER

_RECAP = 8  # lines of news on resuming


class HotSeat:
    def __init__(self, session: Session) -> None:
        self._session = session
        self._told = dict.fromkeys(session.people or [ONLOOKER], max(0, len(session.news) - _RECAP))
        self._told_alone = dict(self._told)  # the same, for what not all of them may hear
        self.holder: int | None = None  # of several people, the one who has the screen alone
        self.covered = False  # the open question waits until only its seat is looking

    def turn_to(self, question: Question | None) -> None:
        private = question.seat if question and len(self._told) > 1 and self._has_secrets(question) else None
        self.covered = private not in (None, self.holder)
        if private != self.holder:
            self.holder = None

    def _has_secrets(self, question: Question) -> bool:
        waiting = self._session.news[self._told_alone[question.seat] :]
        return question.is_private() or any(
            item.is_for([question.seat]) and not item.is_for(self._told) for item in waiting
        )

    def hand_to(self, seat: int) -> None:
        self.holder, self.covered = seat, False

    @property
    def listeners(self) -> list[int]:
        """All who may be looking."""
        return [self.holder] if self.holder else list(self._told)

    def fresh_news(self) -> list[int]:
        """The numbers of the news that those who are looking have missed. They now count as told."""
        listeners, news = self.listeners, self._session.news
        start = min(self._told[seat] for seat in listeners)
        fresh = [number for number in range(start, len(news)) if news[number].is_for(self._told)]
        self._told.update(dict.fromkeys(listeners, len(news)))
        if self.holder:
            waiting = range(self._told_alone[self.holder], len(news))
            fresh += [at for at in waiting if news[at].is_for(listeners) and not news[at].is_for(self._told)]
            self._told_alone[self.holder] = len(news)
        return sorted(fresh)
