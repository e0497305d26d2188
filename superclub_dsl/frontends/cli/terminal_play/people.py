"""The people at one screen: whose turn it is, what each has been told, and who may be looking."""

from collections.abc import Callable
from itertools import chain, groupby

from rich.text import Text

from superclub_dsl.app.play.news import News
from superclub_dsl.app.play.questions import Arranging, Choosing, asking
from superclub_dsl.app.play.session import Session
from superclub_dsl.app.play.views import View
from superclub_dsl.frontends.cli.display import zones
from superclub_dsl.frontends.cli.display.lines import Lines
from superclub_dsl.frontends.cli.terminal_play.arranging import ArrangementDialogue
from superclub_dsl.frontends.cli.terminal_play.choosing import ChoiceDialogue
from superclub_dsl.frontends.cli.terminal_play.dialogue import Dialogue
from superclub_dsl.frontends.cli.terminal_play.screen import Leaving, Screen
from superclub_dsl.frontends.cli.terminal_play.telling import news_blocks
from superclub_dsl.kernel.layout import seat_name

_RECAP = 8  # lines of news on resuming


class People:
    def __init__(self, session: Session, screen: Screen, keep: Callable[[], None]) -> None:
        self.session, self.screen = session, screen
        self._keep = keep  # puts the game so far on disk
        self._told = dict.fromkeys(session.people, max(0, len(session.news) - _RECAP))
        self._recent: list[News] = []  # the last news shown that has sums to explain
        self._holder: int | None = None  # of several people, the one whose secrets are on the screen
        self._shown: dict[str, list[str]] = {}  # the parts of the table as they were last drawn

    def play(self) -> None:
        """To the end of the game. Raises Leaving."""
        session = self.session
        session.run()
        while question := asking(session):
            if isinstance(question, Choosing) and question.forced:
                question.answer(question.options[0])
            else:
                self._put(question)
                self._keep()
            session.run()
        self._keep()
        self.catch_up()

    def hide_secrets(self) -> None:
        if self._holder is not None:
            self._holder = None
            self._shown.clear()
            self.screen.wipe()

    def catch_up(self) -> None:
        """Tell everyone what they have missed."""
        self.hide_secrets()
        self._tell()

    def _put(self, question: Choosing | Arranging) -> None:
        seat = question.seat
        private = len(self._told) > 1 and question.is_private()
        if self._holder != seat or not private:
            self.catch_up()
            if private:
                self._hand_over(seat)
        self._tell()
        dialogue: Dialogue = (
            ChoiceDialogue(question, self.screen, self._recent)
            if isinstance(question, Choosing)
            else ArrangementDialogue(question, self.screen, self._recent)
        )
        context = self._context(question, self.screen.height - len(dialogue.question()) - 1)
        dialogue.put([zones.rule("", self.screen.width), *context])
        dialogue.run()

    def _hand_over(self, seat: int) -> None:
        """A letter is needed, so that one Enter too many can't open the next person's hand."""
        name = seat_name(seat)
        self.screen.show([zones.rule(f"For {name}'s eyes only", self.screen.width)])
        while True:
            entry = self.screen.ask(f"When only {name} is looking, type {name} and Enter").lower()
            if entry == name.lower():
                break
            if entry in ("quit", "exit", "q"):
                raise Leaving
        self._holder = seat
        self._shown.clear()

    def _tell(self) -> None:
        listeners = [self._holder] if self._holder else list(self._told)
        news = self.session.news[min(self._told[seat] for seat in listeners) :]
        self._told.update(dict.fromkeys(listeners, len(self.session.news)))
        if any(item.figures for item in news):
            self._recent = news
        width, people = self.screen.width, self.session.people
        for spoken, items in groupby(news, lambda item: not item.places):
            blocks = [block for item in items for block in news_blocks(self.session, item, width, people)]
            together = spoken and sum(map(len, blocks)) <= self.screen.height // 2
            self.screen.show_all([list(chain(*blocks))] if together else blocks)

    def _context(self, question: Choosing | Arranging, room: int) -> Lines:
        """As much of the table as fits above the question: all of it, or where the rules sum it up in
        `table_text`, what has changed since it was last drawn."""
        view, width = question.sight.view(), self.screen.width
        if not view.text and isinstance(question, Choosing):
            whole = [line for block in zones.table(view, width) for line in block]
            if len(whole) <= room:
                return whole
        lines = self._changed("status", zones.status(view, width), room)
        if isinstance(question, Choosing):
            room -= len(lines) + self.screen.unread * (self.screen.unread < room)
            lines += self._changed("own", _own_zones(view, question, width), room)
        return lines

    def _changed(self, part: str, lines: list[Text], room: int) -> Lines:
        plain = [line.plain for line in lines]
        if len(lines) > room or self._shown.get(part) == plain:
            return []
        self._shown[part] = plain
        return lines


def _own_zones(view: View, question: Choosing, width: int) -> Lines:
    """The seat's own cards in brief, apart from any zone that the menu lists whole."""
    offered = [option.card for option in question.options if option.card]
    return [
        line
        for zone in zones.zones_of(view, view.seat)
        if zone.shown and any(card and card.seen and card not in offered for card in zone.cards)
        for line in zones.pile(zone, width)
    ]
