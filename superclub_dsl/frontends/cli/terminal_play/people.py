"""The people at one screen: telling them the news, and putting each question to its seat."""

from collections.abc import Sequence
from itertools import chain, groupby

from superclub_dsl.base import RulesError, listed
from superclub_dsl.frontends.cli.common import Output
from superclub_dsl.frontends.cli.display import zones
from superclub_dsl.frontends.cli.display.lines import Lines, paragraph
from superclub_dsl.frontends.cli.terminal_play.arranging import ArrangementDialogue
from superclub_dsl.frontends.cli.terminal_play.choosing import ChoiceDialogue, TakingDialogue
from superclub_dsl.frontends.cli.terminal_play.dialogue import Dialogue, Occasion
from superclub_dsl.frontends.cli.terminal_play.screen import Leaving, Screen
from superclub_dsl.match import Arrangement, Choice, Match, NewsLine, Positions, View

_RECAP = 8  # lines of news on resuming
_REMINDED = 4


def news_blocks(
    match: Match, seat: str | None, line: NewsLine, width: int, people: Sequence[str] = ()
) -> list[Lines]:
    """A line; or what was arranged, unless by bots alone while `people` wait, or by the only one of them."""
    if not line.arranged_by:
        return [paragraph(line.text, width)]
    if people and not set(people) & set(line.arranged_by):
        return []
    shown = [zone for zone in match.scene(seat, line.number).zones if [zone.seat] != list(people)]
    return [
        zones.zones_lines((zone for zone in shown if zone.seat == owner), width, owned=True)
        for owner in dict.fromkeys(zone.seat for zone in shown)
    ]


class People:
    """Of several, one holds the screen at a time. It is covered when the game turns to another, and when
    an open turn, which all may be watching, is followed by secrets."""

    def __init__(self, match: Match, screen: Screen, output: Output) -> None:
        self.match, self.screen, self._output = match, screen, output
        self._is_shared = len(match.people) > 1
        self._holder = None if self._is_shared else match.people[0]
        # By listener, how many lines have been told.
        self._told = {
            seat: max(0, len(match.heard(seat)) - _RECAP) * bool(match.log) for seat in (None, *match.people)
        }
        self._recent: list[NewsLine] = []  # the holder's last news that has sums to explain
        self._shown: dict[str, list[str]] = {}  # the parts of the view as they were last drawn

    def play(self) -> None:
        """To the end of the game. Raises Leaving."""
        match, was_open = self.match, False
        try:
            match.play_on()
            while waiting := match.waiting_for:
                if self._holder in waiting and not (was_open and match.has_secrets(self._holder)):
                    self._tell()
                else:
                    self._hand_over(waiting)
                view = match.view(self._holder)
                assert view.question
                was_open = self._is_shared and not match.has_secrets(view.question.seat)
                match.answer(view.question.seat, view.question.id, self._ask(view))
        except RulesError:
            self.screen.stop_paging()
            self._cover()
            self._tell()  # what led up to the mistake
            raise
        finally:
            self._cover()
        self._tell()

    def _cover(self) -> None:
        if self._is_shared and self._holder:
            self._holder = None
            self._shown.clear()
            self.screen.leave_private()

    def _hand_over(self, waiting: Sequence[str]) -> None:
        """A letter is needed, so that one Enter too many can't open the next person's hand."""
        self._cover()
        self._tell()
        first, *others = waiting
        self.screen.show([zones.rule(f"For {first}'s eyes only", self.screen.width)])
        aside = f"{listed(others, 'or')} may go first" if others else ""
        entry = ""
        while entry not in waiting:
            entry = self.screen.ask(f"When only {first} is looking, type {first} and Enter", aside).upper()
            if entry in ("QUIT", "EXIT", "Q") and entry not in waiting:
                raise Leaving
        self._holder = entry
        self.screen.enter_private()
        self._tell(in_brief=True)

    def _tell(self, in_brief: bool = False) -> None:
        """`in_brief` is after everyone has been told: what was private, and the last of the rest."""
        match, seat, width = self.match, self._holder, self.screen.width
        self._output.warn(match.warnings)
        news = match.news(seat, self._told[seat])
        self._told[seat] += len(news)
        if any(line.has_sums for line in news) or seat is None:
            self._recent = news if seat else []
        if in_brief:
            news = [line for line in news if line.private or (line.text and line in news[-_REMINDED:])]
        for spoken, lines in groupby(news, lambda line: not line.arranged_by):
            blocks = [
                block for line in lines for block in news_blocks(match, seat, line, width, match.people)
            ]
            together = spoken and sum(map(len, blocks)) <= self.screen.height // 2
            self.screen.show_all([list(chain(*blocks))] if together else blocks)

    def _ask(self, view: View) -> Positions:
        question, occasion = view.question, Occasion(self.match, view, self.screen, self._recent)
        if isinstance(question, Arrangement):
            return self._run(ArrangementDialogue(occasion, question))
        assert question
        if question.taking:
            return self._run(TakingDialogue(occasion, question))
        left = [each for each in question.options if not each.repeats]
        if not question.parts:
            return self._run(
                ChoiceDialogue(occasion, question, {each.position: each for each in question.options})
            )
        for at in range(len(question.parts)):  # one at a time, each narrowing what the next may be
            if len({each.parts[at].position for each in left}) > 1 or (question.optional and not at):
                leads = {each.position: each.parts[at] for each in left}
                picked = self._run(ChoiceDialogue(occasion, question, leads, at))
                left = [each for each in left if each.parts[at].position == picked]
            if not left:
                return None
        return left[0].position

    def _run(self, dialogue: Dialogue) -> Positions:
        context = self._context(dialogue.view, self.screen.height - len(dialogue.lines()) - 1)
        dialogue.put([zones.rule("", self.screen.width), *context])
        self._output.warn(self.match.warnings)
        return dialogue.run()

    def _context(self, view: View, room: int) -> Lines:
        """As much of the view as fits above the question: all of it, or where the rules sum it up in
        `table_text`, what has changed since it was last drawn."""
        width = self.screen.width
        if not view.text and isinstance(view.question, Choice):
            whole = [line for block in zones.view_blocks(view, width) for line in block]
            if len(whole) <= room:
                return whole
        lines = self._changed("status", zones.status(view, width), room)
        if isinstance(view.question, Choice):
            room -= len(lines) + self.screen.unread * (self.screen.unread < room)
            own = self._changed("own", _own_zones(view, view.question, width), room)
            lines += self._changed("others", self._others_in_play(view), room - len(own)) + own
        return lines

    def _others_in_play(self, view: View) -> Lines:
        """Their piles, since rows of slots take too much room."""
        in_play = {each.name for each in self.match.rules.program.zones if each.shape.in_play}
        return [
            line
            for zone in view.zones.values()
            if zone.name in in_play and zone.seat not in (None, view.seat) and zone.shown and not zone.slots
            for line in (zones.pile(zone, self.screen.width, owned=True) if zone.cards else [])
        ]

    def _changed(self, part: str, lines: Lines, room: int) -> Lines:
        plain = [line.plain for line in lines]
        if len(lines) > room or self._shown.get(part) == plain:
            return []
        self._shown[part] = plain
        return lines


def _own_zones(view: View, choice: Choice, width: int) -> Lines:
    """The seat's own cards in brief, apart from any zone that the menu lists whole."""
    offered = [option.card for option in choice.options if option.card]
    return [
        line
        for zone in zones.zones_of(view, view.seat)
        if zone.shown and any(card and card.seen and card not in offered for card in zone.cards)
        for line in zones.pile(zone, width)
    ]
