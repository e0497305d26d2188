"""What a person can type at any question: looking at things, and asking why."""

from collections.abc import Callable, Sequence
from typing import Any, TypeVar

from superclub_dsl.base.problems import listed
from superclub_dsl.frontends.cli.display import zones
from superclub_dsl.frontends.cli.display.faces import details
from superclub_dsl.frontends.cli.display.lines import Lines, paragraph, text, wrapped
from superclub_dsl.frontends.cli.display.menus import reason_lines
from superclub_dsl.frontends.cli.terminal_play.naming import WrongEntry, exactly, meant
from superclub_dsl.frontends.cli.terminal_play.screen import Leaving, Screen
from superclub_dsl.match import reasons
from superclub_dsl.match.news import News
from superclub_dsl.match.questions import Option, Question
from superclub_dsl.match.reasons import Note

_Result = TypeVar("_Result")

_COMMANDS = [
    ("table", "the whole table, as you see it"),
    ("look NAME", "a card, a zone, a seat or a trait; a card's number will do"),
    ("why", "the arithmetic behind what just happened, or behind the totals"),
    ("why NAME", "the same for one card or zone"),
    ("advice", "what the rules' advice would do; `why advice` shows its working"),
    ("expert", "what the expert bot would do, from what you can see"),
    ("log", "the latest news again; `log all` for the whole game"),
    ("again", "this question again"),
    ("quit", "stop here; you can go on later"),
]
_LOG_LINES = 20
_MOST_CARDS = 6


class Dialogue:
    """One question, put until it is answered."""

    entries: Sequence[tuple[str, str]] = ()  # for `help`: what answers it
    enter_accepts = False

    def __init__(self, asking: Question, screen: Screen, recent: Sequence[News]) -> None:
        self.asking, self.screen, self.recent = asking, screen, recent
        self.sight, self.session = asking.sight, asking.session
        self.answered = False
        self._top = 0  # the line where the question starts

    def question(self) -> Lines:
        raise NotImplementedError

    def take(self, entry: str, strictly: bool) -> bool:
        """Act on an entry, if it is for this question. It comes `strictly` first, before the commands."""
        raise NotImplementedError

    def numbered(self, entry: str) -> Option | None:
        """The option that has this key on the screen."""
        raise NotImplementedError

    def advise(self) -> None:
        raise NotImplementedError

    def ask_expert(self) -> None:
        raise NotImplementedError

    def why_advice(self) -> list[Note]:
        raise NotImplementedError

    def why_now(self) -> list[Note]:
        return []

    def supposing(self, look: Callable[[], _Result]) -> _Result:
        """Look at the state as the answer in hand would leave it."""
        return look()

    def put(self, above: Lines | None = None) -> None:
        lines = self.question()
        self.screen.show([*(above or []), *lines])
        self._top = self.screen.written - min(len(lines), self.screen.height)

    def run(self) -> None:
        """Ask until there is an answer. A bare Enter answers only a question that is plainly in view."""
        screen = self.screen
        while not self.answered:
            gone, paged = screen.has_scrolled(self._top), screen.just_paused
            entry = screen.ask(self.asking.seat_name, "Enter shows the question" if gone else "")
            try:
                if not entry and gone:
                    self.put()
                elif not entry and paged and self.enter_accepts:
                    screen.say("Press Enter once more to accept.", "dim")
                elif not (self.take(entry, True) or self._command(entry) or self.take(entry, False)):
                    raise WrongEntry(f"`{entry[:40]}` isn't an answer here. Type `help` to see what is.")
            except WrongEntry as wrong:
                screen.say(str(wrong), "yellow")

    def _command(self, entry: str) -> bool:
        word, _, rest = entry.partition(" ")
        match word.lower(), rest:
            case ("quit" | "exit" | "q", ""):
                raise Leaving
            case ("help" | "?", _):
                self._help()
            case ("again", ""):
                self.put()
            case ("advice" | "hint", ""):
                self.advise()
            case ("expert", ""):
                self.ask_expert()
            case ("log", "" | "all"):
                lines = self.sight.history or ("No news yet.",)
                for line in lines if rest else lines[-_LOG_LINES:]:
                    self.screen.show(paragraph(line, self.screen.width))
            case ("table" | "look", ""):
                self.screen.show_all(zones.view_blocks(self.sight.view(), self.screen.width))
            case ("table" | "look", _):
                self.screen.show_all(self._look(rest.removeprefix("at ")))
            case ("why" | "why?", _):
                self._why(rest)
            case _:
                return False
        return True

    def _help(self) -> None:
        rows = [*self.entries, *_COMMANDS]
        column, width = max(len(words) for words, _ in rows) + 2, self.screen.width
        self.screen.show(
            [
                line
                for words, meaning in rows
                for line in wrapped(text(words.ljust(column), "cyan") + text(meaning), width, 1, column)
            ]
        )
        self.screen.show(
            [line for doc in reasons.legend(self.session.rules) for line in paragraph(doc, width)]
        )

    # Finding things by name

    def _cards(self, name: str, find: Callable[..., list[Any]]) -> list[int]:
        option = self.numbered(name)
        if option and option.card:
            return [self.asking.value_of(option)]
        return find(name, self.sight.cards_in_sight())

    def _places(self, name: str, find: Callable[..., list[Any]]) -> list[int]:
        """`hand` is one's own or a shared one; another seat's is `B hand` or `B.hand`."""
        own = self.sight.named_places(own=True)
        whose = [(full.replace(".", " "), place) for full, place in self.sight.named_places(own=False)]
        return find(name, own) or exactly(name.replace("'s ", " ").replace(".", " "), whose)

    def _look(self, name: str) -> list[Lines]:
        sight, width, docs = self.sight, self.screen.width, self.sight.trait_docs()
        seats = [(seat, seat) for seat in self.session.seat_names] + [("me", self.asking.seat_name)]
        if not self.numbered(name) and (found := exactly(name, seats)):
            return [zones.seat_lines(sight.view(), found[0], width)]
        for find in (exactly, meant):
            if cards := self._cards(name, find):
                if len(cards) > _MOST_CARDS:
                    raise WrongEntry(f"{len(cards)} cards go by `{name[:40]}`. Type more of the name.")
                return self.supposing(lambda: [self._card_lines(card) for card in cards])
            if places := self._places(name, find):
                return [self._zone_lines(place) for place in places]
            if traits := find(name, [(each, each) for each in docs]):
                return [paragraph(f"{trait}: {docs[trait]}", width) for trait in traits]
        raise WrongEntry(f"You see no card, zone, seat or trait called `{name[:40]}`.")

    def _card_lines(self, card: int) -> Lines:
        where, width = f"in {self.sight.whereabouts(card)}", self.screen.width
        return details(self.sight.card(card), width) + paragraph(where, width, "dim", 2)

    def _zone_lines(self, place: int) -> Lines:
        zone, width = self.supposing(lambda: self.sight.zone(place)), self.screen.width
        doc = self.sight.zone_doc(place)
        lines = (
            zones.zone_lines(zone, width, True)
            if zone.slots
            else zones.pile(zone, width, True, len(zone.cards))
        )
        return lines + (paragraph(doc, width, "dim", 2) if doc else [])

    # Explaining

    def _why(self, name: str) -> None:
        if name.lower() in ("advice", "hint"):
            self._explain(self.why_advice(), "The rules give no working for advice here.", 2)
        elif name and name.lower() != "news":
            self._explain(self.supposing(lambda: self._why_named(name)), "No rule changes that just now.", 2)
        elif not name and (notes := self.why_now()):
            self._explain(notes, "", 1)
        elif not self._why_news():
            self.screen.say("No sums were done just now. Try `why NAME` for a card or a zone.", "dim")
            self.advise()

    def _why_named(self, name: str) -> list[Note]:
        for find in (exactly, meant):
            if cards := self._cards(name, find):
                if len(cards) > _MOST_CARDS:
                    names = listed([self.sight.card(card).name for card in cards[:3]] + ["others"])
                    raise WrongEntry(f"That could be {names}. Type more of the name.")
                return [note for card in cards for note in reasons.why_card(self.sight, card)]
            if places := self._places(name, find):
                return [note for place in places for note in reasons.why_zone(self.sight, place)]
        raise WrongEntry(f"You see no card or zone called `{name[:40]}`.")

    def _why_news(self) -> bool:
        width, explained = self.screen.width, False
        for item in self.recent:
            if notes := reasons.why_news(self.sight, item):
                lines = paragraph(item.text, width, "cyan")
                self.screen.show(lines + [text(" ") + line for line in reason_lines(notes, width - 1, 1)])
                explained = True
        return explained

    def _explain(self, notes: list[Note], otherwise: str, depth: int) -> None:
        if not notes:
            self.screen.say(otherwise, "dim")
        for note in {note.text: note for note in notes}.values():
            self.screen.show(reason_lines([note], self.screen.width, depth))
