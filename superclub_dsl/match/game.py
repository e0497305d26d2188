"""A game with people at one screen. The methods take and give JSON data, and only what the screen may show.

An option is known by its `position`. A choice is answered with a position, or null to decline, or if it is
`taking` with a list of positions; an arrangement with a list for each zone of positions and nulls.
What doesn't fit raises IllegalAnswer.
"""

import secrets
from collections.abc import Mapping, Sequence
from contextlib import ExitStack, closing
from dataclasses import asdict
from pathlib import Path
from typing import Any

from superclub_dsl.base.diagnostics import Diagnostic, GameFailed, RulesError
from superclub_dsl.files.saves import SaveFile, save_text
from superclub_dsl.match import reasons
from superclub_dsl.match.arranging import Arranging
from superclub_dsl.match.asking import asking
from superclub_dsl.match.hot_seat import HotSeat
from superclub_dsl.match.keeping import Archive, spare_path
from superclub_dsl.match.questions import Choosing, IllegalAnswer, positions
from superclub_dsl.match.replaying import SaveSource, catch_up, read, reopened
from superclub_dsl.match.session import Session, fresh_seed
from superclub_dsl.match.views import Viewer, news_data
from superclub_dsl.rulesets.ruleset import Ruleset
from superclub_dsl.seating.names import HUMAN, USUAL_BOT


class Play:
    """`start` or `resume` makes one, `play_on` gets it going, and `close` lets go of its file.

    A mistake in the rules raises GameFailed.
    """

    def __init__(self, archive: Archive, warnings: list[Diagnostic]) -> None:
        self.archive, self.session, self._warnings = archive, archive.session, warnings
        self.hot_seat = HotSeat(self.session)
        self.asking: Choosing | Arranging | None = None
        self.question_id = ""  # of the open question, so that an answer to any other is refused

    @classmethod
    def start(
        cls,
        rules: Ruleset,
        seats: Sequence[str] | None = None,
        seed: int | None = None,
        save: str | Path | None = None,
        autosave: bool = False,
    ) -> "Play":
        """It is kept in the new file `save`; or else, with `autosave`, in the person's data folder."""
        seats = seats or [HUMAN] + [USUAL_BOT] * (rules.program.usual_seats - 1)
        session = Session(rules, seats, fresh_seed() if seed is None else seed)
        file = SaveFile.create(Path(save), session.header) if save else None
        spare = spare_path(session) if autosave and not file and session.people else None
        return cls(Archive(session, file, spare), list(rules.warnings))

    @classmethod
    def resume(
        cls,
        source: SaveSource,
        seats: Sequence[str] | None = None,
        max_steps: int | None = None,
        even_if_failed: bool = False,
    ) -> "Play":
        """A game from a file goes on being kept there. `seats` may put others in its seats.

        With `even_if_failed`, a mistake in the rules after the last move is left for `play_on` to raise.
        """
        file, save = (None, read(source)) if isinstance(source, Mapping) else SaveFile.reopen(Path(source))
        with ExitStack() as on_failure:
            if file:
                on_failure.enter_context(closing(file))
            session = reopened(save, seats, max_steps)
            warnings = session.fresh_warnings()
            try:
                catch_up(session, save)
            except RulesError as error:  # a lowered step limit may be the cause
                at_end = isinstance(error, GameFailed) and len(session.log) == len(save.entries)
                if not (even_if_failed and at_end):
                    raise RulesError(*warnings, *error.diagnostics) from None
            on_failure.pop_all()
        return cls(Archive(session, file), warnings + save.warnings)

    def close(self) -> None:
        with closing(self.archive):
            self.archive.flush()

    # Playing

    def play_on(self) -> None:
        """Keep the last answer, and go on to the next question with more than one answer, or the end."""
        answered, self.asking = self.asking, None
        self.question_id = secrets.token_hex(8)
        try:
            if answered:
                self.archive.keep()
            self.session.run()
            while self.session.is_forced():
                self.session.answer_forced()
                self.session.run()
            if self.session.over:
                self.archive.keep()
            self.asking = asking(self.session)
        finally:
            self.hot_seat.turn_to(self.asking)

    def uncover(self, seat: str) -> None:
        """Only this seat is looking now."""
        if self.asking is None or seat != self.asking.seat_name:
            raise IllegalAnswer(f"the game isn't waiting for {seat}")
        if self.hot_seat.covered:
            self.hot_seat.hand_to(self.asking.seat)

    def cover(self) -> None:
        """Anyone may be looking now."""
        self.hot_seat.holder = None
        self.hot_seat.turn_to(self.asking)

    def answer(self, question_id: str, answer: Any) -> None:
        question = self._open()
        if question_id != self.question_id:
            raise IllegalAnswer("that question is no longer open")
        question.answer(question.from_positions(answer))
        self.play_on()

    def take_back(self) -> None:
        """Go back to the last question that was answered. Dice and bots then go on as they did before."""
        if not self.can_take_back:
            raise IllegalAnswer("only a person alone against bots can take back a move, once one is made")
        earlier = self.session.rewound()
        self.archive.go_back_to(earlier)
        self.session, self.hot_seat, self.asking = earlier, HotSeat(earlier), None
        self.play_on()

    @property
    def can_take_back(self) -> bool:
        return len(self.session.people) == 1 and bool(self.session.moves)

    def _open(self) -> Choosing | Arranging:
        if self.asking is None:
            raise IllegalAnswer("the game is over" if self.session.over else "no question is open")
        if self.hot_seat.covered:
            raise IllegalAnswer(f"this question is for {self.asking.seat_name}'s eyes only")
        return self.asking

    def arranging(self) -> Arranging:
        if not isinstance(question := self._open(), Arranging):
            raise IllegalAnswer("the open question is not an arrangement")
        return question

    # Looking

    @property
    def sight(self) -> Viewer:
        """Of whoever is at the screen: the seat that is asked, the only person, or else an onlooker."""
        if self.asking and not self.hot_seat.covered:
            return self.asking.sight
        people = self.session.people
        return Viewer(self.session, people[0] if len(people) == 1 else None)

    def status(self) -> dict[str, Any]:
        """While it is `covered`, there is no question until `uncover` names the seat it is `waiting_for`."""
        return self.session.outcome() | {
            "save": self.archive.lasting_path,
            "waiting_for": self.asking and self.asking.seat_name,
            "covered": self.hot_seat.covered,
            "can_take_back": self.can_take_back,
        }

    def view(self) -> dict[str, Any]:
        return asdict(self.sight.view())

    def question(self) -> dict[str, Any] | None:
        return (
            {"id": self.question_id} | self.asking.to_json()
            if self.asking and not self.hot_seat.covered
            else None
        )

    def fresh_news(self) -> list[dict[str, Any]]:
        return [news_data(self.session, number, self.session.people) for number in self.hot_seat.fresh_news()]

    def fresh_warnings(self) -> list[Diagnostic]:
        """Each is given once. `Diagnostic.to_json` makes data of it."""
        opening, self._warnings = self._warnings, []
        return opening + self.session.fresh_warnings()

    def preview(self, rows: Any) -> dict[str, Any]:
        """The zones and their totals as an arrangement would leave them, and what is wrong with it."""
        question = self.arranging()
        laid = question.from_positions(rows)
        return {"problem": question.problem(laid), "zones": list(map(asdict, question.preview(laid)))}

    def advice(self, counts: list[int] | None = None) -> dict[str, Any]:
        """An `answer`, and for a choice the `scores`. An arrangement may be held to one of its `counts`."""
        question = self._open() if counts is None else self.arranging()
        if isinstance(question, Choosing):
            scores = [{"option": each.position, "score": float(n)} for n, each in question.ranking() or []]
            return {"advised": bool(scores), "answer": positions(question.suggestion()), "scores": scores}
        allowed = list(map(list, question.question.counts))
        if counts is not None and counts not in allowed:
            raise IllegalAnswer(f"the counts must be one of {allowed}")
        rows = question.suggestion(None if counts is None else allowed.index(counts))
        return {"advised": question.advised, "answer": positions(rows)}

    def expert_advice(self) -> dict[str, Any]:
        """The `answer` that the expert bot would give, from what this seat knows."""
        return {"answer": positions(self._open().expert_suggestion())}

    def why(self, subject: Mapping[str, Any], rows: Any = None) -> list[dict[str, Any]]:
        """The arithmetic behind a subject of `reasons.why`, perhaps with an arrangement laid out."""
        sight, question = self.sight, None if self.hot_seat.covered else self.asking
        if rows is None:
            with sight.looking():
                notes = reasons.why(sight, question, subject)
        else:
            question = self.arranging()
            laid = question.from_positions(rows)
            notes = question.previewing(laid, lambda: reasons.why(sight, question, subject))
        return [note.to_json() for note in notes]

    def save_text(self) -> str:
        """As its file would be. It holds every secret of the game."""
        return save_text(self.session.header, self.session.log)
