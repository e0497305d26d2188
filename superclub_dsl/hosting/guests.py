"""All that a guest may ask, and all that it is sent. Its seat comes from its token alone."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import Any

import attrs

from superclub_dsl.base import Diagnostic, wire
from superclub_dsl.engine import Reason
from superclub_dsl.hosting.hosted import Chair
from superclub_dsl.hosting.invitations import Invitation
from superclub_dsl.hosting.links import WATCH
from superclub_dsl.match import (
    Board,
    CardView,
    Draft,
    IllegalAnswer,
    Match,
    Scene,
    Suggestion,
    Topic,
    board_for,
    give_name,
    notes_of,
    pin_note,
    scenes_since,
)
from superclub_dsl.publish import DescribedCard, card_faces

_Rows = list[list[int | None]]
_MOST_FACES = 1000
# The real one may name a hidden card, and has the host's paths.
_WENT_WRONG = Diagnostic("host", "the game has stopped, and the host has been told why")


class Unwelcome(Exception):
    """The guest's link has been replaced, or its seat given to a bot."""


@attrs.frozen
class GuestUpdate:
    """What has changed since the last one."""

    board: Board | None = attrs.field(metadata=wire.OPTIONAL)
    scenes: list[Scene] | None = attrs.field(metadata=wire.OPTIONAL)
    chairs: list[Chair] | None = attrs.field(metadata=wire.OPTIONAL)
    notes: list[str] | None = attrs.field(metadata=wire.OPTIONAL)  # the seat's own


class Guest:
    """One open page. A call that doesn't fit raises IllegalAnswer, whose words the guest may have."""

    def __init__(self, invitation: Invitation, token: str) -> None:
        self._invitation, self._game, self._token = invitation, invitation.game, token
        self.holder = self._holder()
        self._seat = None if self.holder == WATCH else self.holder
        self.following = 0  # the number of its call to `follow`
        self._heard: int | None = None
        self._sent: dict[str, str] | None = None  # none until it follows the game

    def _holder(self) -> str:
        if holder := self._invitation.holder(self._token):
            return holder
        raise Unwelcome

    @contextmanager
    def admitted(self) -> Iterator[None]:
        """For each call, as the link may have been replaced while it waited."""
        with self._game.lock:
            self._holder()
            yield

    @property
    def _match(self) -> Match:
        return self._game.match

    @property
    def _own_seat(self) -> str:
        if self._seat is None:
            raise IllegalAnswer("an onlooker has no seat")
        return self._seat

    # What it is sent

    def as_text(self, value: object) -> str:
        """JSON. The cards in it are noted as shown, so that their faces may be asked for."""
        shown = self._invitation.shown[self.holder]

        def plain(part: object) -> Any:
            if type(part) is CardView and part.seen:
                shown.add(_face_key(part))
            return wire.one_level(part)

        return json.dumps(value, default=plain, allow_nan=False, separators=(",", ":"), check_circular=False)

    def update(self) -> str:
        """The message with its next `GuestUpdate`. It is empty if nothing that the guest sees has changed."""
        with self.admitted():
            if self._sent is None or self._game.unsaved:
                return ""
            match, seat, known = self._match, self._seat, self._game.known
            if seat not in known:
                notes = [each.text for each in notes_of(match) if seat and each.seat == seat]
                known[seat] = {"board": self.as_text(self._board()), "notes": self.as_text(notes)}
            parts = known[seat] | {"chairs": self.as_text(self._invitation.chairs())}
            changed = {key: text for key, text in parts.items() if text != self._sent.get(key)}
            heard = len(match.heard(seat))
            if "board" in changed and self._heard is not None and self._heard < heard:
                if (seat, self._heard) not in known:
                    known[seat, self._heard] = self.as_text(scenes_since(match, seat, self._heard))
                changed["scenes"] = known[seat, self._heard]
            self._sent, self._heard = parts, heard
        inside = ",".join(f'"{key}":{text}' for key, text in changed.items())
        return inside and f'{{"id":{self.following},"progress":{{"so_far":{{{inside}}}}}}}'

    def _board(self) -> Board:
        """Measures and payoffs may read cards that were never shown."""
        board = board_for(self._match, self._seat)
        return attrs.evolve(
            board,
            result=board.result and replace(board.result, seed=None, measures={}, payoffs={}),
            can_take_back=False,
            problems=[_WENT_WRONG] * bool(board.problems),
            warnings=[],
        )

    # What it may ask

    def follow(self, heard: int | None) -> GuestUpdate | None:
        """It never ends: each update comes as its progress. Scenes are of the lines after those `heard`."""
        self._sent, self._heard = {}, heard
        return None

    def answer(self, question: str, answer: object) -> None:
        with self._game.moving() as match:
            match.answer(self._own_seat, question, answer)

    def advice(self, question: str) -> Suggestion:
        """The rules' own. The expert would keep everyone waiting."""
        return self._match.advice(self._own_seat, question)

    def lay(self, question: str, rows: _Rows | None = None, counts: list[int] | None = None) -> Draft:
        laid = self._match.advice(self._own_seat, question, counts).answer if rows is None else rows
        return self._match.draft(self._own_seat, question, laid, closing_up=True)

    def why(self, topic: Topic, question: str | None = None, rows: _Rows | None = None) -> list[Reason]:
        return list(map(_unplaced, self._match.why(self._seat, topic, question, rows)))

    def faces(self, cards: list[DescribedCard]) -> str:
        """Only of cards that it has been sent, or it could ask for any picture of the host's."""
        if len(cards) > _MOST_FACES:
            raise IllegalAnswer(f"at most {_MOST_FACES:,} faces are given at once")
        if not self._invitation.shown[self.holder].issuperset(map(_face_key, cards)):
            raise IllegalAnswer("that card has not been shown to you")
        return card_faces(self._match.rules, cards)

    def name(self, name: str) -> None:
        with self._game.moving() as match:
            give_name(match, self._own_seat, name)

    def note(self, text: str, heard: int, by: str = "") -> None:
        """Only an onlooker says whom it is `by`."""
        with self._game.moving() as match:
            pin_note(match, self._seat, text, heard, "" if self._seat else by)


def _face_key(card: CardView | DescribedCard) -> str:
    return repr((card.name, card.type, card.fields, *card.traits))


def _unplaced(reason: Reason) -> Reason:
    return attrs.evolve(reason, file=None, line=None, children=list(map(_unplaced, reason.children)))
