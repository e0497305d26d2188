"""The people at one screen: telling them the news, and putting each question to its seat."""

from itertools import chain, groupby

from rich.text import Text

from superclub_dsl.base.problems import RulesError
from superclub_dsl.frontends.cli.common import Output
from superclub_dsl.frontends.cli.display import zones
from superclub_dsl.frontends.cli.display.lines import Lines, text
from superclub_dsl.frontends.cli.terminal_play.arranging import ArrangementDialogue
from superclub_dsl.frontends.cli.terminal_play.choosing import ChoiceDialogue
from superclub_dsl.frontends.cli.terminal_play.dialogue import Dialogue
from superclub_dsl.frontends.cli.terminal_play.screen import Leaving, Screen
from superclub_dsl.frontends.cli.terminal_play.taking import TakingDialogue
from superclub_dsl.frontends.cli.terminal_play.telling import news_blocks, opening_lines
from superclub_dsl.match.arranging import Arranging
from superclub_dsl.match.game import Play
from superclub_dsl.match.news import News
from superclub_dsl.match.parts import part_by_part
from superclub_dsl.match.questions import Choosing, Taking
from superclub_dsl.match.views import View


class People:
    def __init__(self, game: Play, screen: Screen, output: Output) -> None:
        self.game, self.session, self.screen, self._output = game, game.session, screen, output
        self._recent: list[News] = []  # the last news shown that has sums to explain
        self._shows_secrets = False
        self._shown: dict[str, list[str]] = {}  # the parts of the view as they were last drawn

    def play(self) -> None:
        """To the end of the game. Raises Leaving."""
        self.screen.show(opening_lines(self.session, self.screen.width))
        if spare := self.game.archive.spare:
            self.screen.show([text(f"Kept until it ends in {spare}", "dim")])
        try:
            while question := self._play_on():
                self._put(question)
            self._catch_up()
        except RulesError:
            self.screen.stop_paging()
            self.game.hot_seat.turn_to(None)
            self._catch_up()  # what led up to the mistake
            raise
        finally:
            self._hide_secrets()

    def _play_on(self) -> Choosing | Arranging | None:
        try:
            self.game.play_on()
        finally:
            self._output.warn(self.game.fresh_warnings())
        return self.game.asking

    def _hide_secrets(self) -> None:
        if self._shows_secrets:
            self._shows_secrets = False
            self._shown.clear()
            self.screen.wipe()

    def _catch_up(self) -> None:
        """Tell whoever may be looking what they have missed."""
        if self.game.hot_seat.holder is None:
            self._hide_secrets()
        self._tell()

    def _put(self, question: Choosing | Arranging) -> None:
        self._catch_up()
        if self.game.hot_seat.covered:
            self._hand_over(question.seat_name)
        if isinstance(question, Arranging):
            self._run(ArrangementDialogue(question, self.screen, self._recent), question)
        elif isinstance(question, Taking):
            self._run(TakingDialogue(question, self.screen, self._recent), question)
        else:
            for step in part_by_part(question):
                self._run(ChoiceDialogue(step, self.screen, self._recent), step)

    def _run(self, dialogue: Dialogue, question: Choosing | Arranging) -> None:
        context = self._context(question, self.screen.height - len(dialogue.question()) - 1)
        dialogue.put([zones.rule("", self.screen.width), *context])
        dialogue.run()

    def _hand_over(self, name: str) -> None:
        """A letter is needed, so that one Enter too many can't open the next person's hand."""
        self.screen.show([zones.rule(f"For {name}'s eyes only", self.screen.width)])
        while True:
            entry = self.screen.ask(f"When only {name} is looking, type {name} and Enter").lower()
            if entry == name.lower():
                break
            if entry in ("quit", "exit", "q"):
                raise Leaving
        self.game.uncover(name)
        self._shows_secrets = True
        self._shown.clear()
        self._tell()

    def _tell(self) -> None:
        news = [self.session.news[number] for number in self.game.hot_seat.fresh_news()]
        if any(item.figures for item in news):
            self._recent = news
        width, people = self.screen.width, self.session.people
        for spoken, items in groupby(news, lambda item: not item.places):
            blocks = [block for item in items for block in news_blocks(self.session, item, width, people)]
            together = spoken and sum(map(len, blocks)) <= self.screen.height // 2
            self.screen.show_all([list(chain(*blocks))] if together else blocks)

    def _context(self, question: Choosing | Arranging, room: int) -> Lines:
        """As much of the view as fits above the question: all of it, or where the rules sum it up in
        `table_text`, what has changed since it was last drawn."""
        view, width = question.sight.view(), self.screen.width
        if not view.text and isinstance(question, Choosing):
            whole = [line for block in zones.view_blocks(view, width) for line in block]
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
