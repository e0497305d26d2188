"""The lines of a save that are no part of the game: who sits where, and the notes that people pin to it."""

import re
from collections.abc import Iterable, Sequence
from string import ascii_uppercase
from typing import Any

import attrs

from superclub_dsl.base import limits

# Whatever could steer a terminal, turn the text around it backwards, or not be stored as UTF-8.
_UNSAFE = re.compile(r"[\s\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]+")


@attrs.frozen
class PinnedNote:
    text: str
    seat: str | None  # none for an onlooker
    by: str  # a name, or empty
    turn: int  # how many entries the log had at that moment
    heard: int  # and how many lines of news its writer had had


@attrs.frozen
class Sitter:
    """Who has a seat, once the log has `turn` entries."""

    seat: str
    player: str  # `human`, or a bot's name
    name: str  # what a person goes by, or empty
    turn: int


Aside = PinnedNote | Sitter


def plain_words(text: str) -> str:
    """What a stranger typed, as one line that is safe to print."""
    return _UNSAFE.sub(" ", text).strip()


def sitters(seats: Sequence[str], asides: Iterable[Aside], turn: int | None = None) -> list[Sitter]:
    """For each of the seats that a game began with, who has it at that turn, or else last had it."""
    found = {name: Sitter(name, player, "", 0) for name, player in zip(_names(seats), seats, strict=False)}
    for each in asides:
        if isinstance(each, Sitter) and (turn is None or each.turn <= turn):
            found[each.seat] = each
    return list(found.values())


def _names(seats: Sequence[str]) -> list[str]:
    return list(ascii_uppercase[: len(seats)])


def as_line(aside: Aside) -> dict[str, object]:
    fields = attrs.asdict(aside)
    key, field = ("note", "text") if isinstance(aside, PinnedNote) else ("sits", "seat")
    return {key: fields.pop(field), **fields}


def read_aside(line: Any, seats: Sequence[str], turns: int) -> Aside | None:
    """None if it isn't one. It can't be about a later moment than the `turns` entries before it."""
    aside: Aside
    match line:
        case {"note": str(text), "seat": seat, "by": str(name), "turn": int(turn), "heard": int(heard)}:
            aside = PinnedNote(plain_words(text), seat, plain_words(name), min(int(turn), turns), int(heard))
            fits = len(text) <= limits.NOTE_LENGTH and (seat is None or seat in _names(seats))
        case {"sits": str(seat), "player": str(player), "name": str(name), "turn": int(turn)}:
            aside = Sitter(seat, plain_words(player), plain_words(name), min(int(turn), turns))
            fits = seat in _names(seats)
        case _:
            return None
    return aside if fits and turn >= 0 and len(name) <= limits.NAME_LENGTH else None
