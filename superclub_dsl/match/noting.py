"""What people add to a game besides their moves: their names, and notes on its moments."""

from bisect import bisect_right

import attrs

from superclub_dsl.base import limits
from superclub_dsl.files import PinnedNote, Sitter, plain_words, sitters
from superclub_dsl.match.match import Match
from superclub_dsl.match.views import IllegalAnswer

_MOST_NAMES = 20  # for one seat, as each is a line of the save


def seated(match: Match) -> dict[str, Sitter]:
    return {each.seat: each for each in sitters(match.first_seats, match.asides)}


def notes_of(match: Match) -> list[PinnedNote]:
    return [each for each in match.asides if isinstance(each, PinnedNote)]


def _typed(text: str, longest: int, what: str) -> str:
    if len(text := plain_words(text)) > longest:
        raise IllegalAnswer(f"{what} can be {longest} characters long, and this has {len(text):,}")
    return text


def give_name(match: Match, seat: str, name: str) -> None:
    if seat not in match.people:
        raise IllegalAnswer(f"no person has the seat {seat!r}")
    name, was = _typed(name, limits.NAME_LENGTH, "a name"), seated(match)[seat]
    if name != was.name:
        if sum(isinstance(each, Sitter) and each.seat == seat for each in match.asides) >= _MOST_NAMES:
            raise IllegalAnswer(f"a seat's name can be changed only {_MOST_NAMES} times")
        match.asides.append(attrs.evolve(was, name=name, turn=len(match.log)))
        match.tell()


def pin_note(match: Match, seat: str | None, text: str, heard: int, by: str = "") -> None:
    """To when the seat had heard so many lines, or now if that is all. Sent twice, it is one note."""
    news, notes = match.heard(seat), [each for each in notes_of(match) if each.seat == seat]
    text, heard = _typed(text, limits.NOTE_LENGTH, "a note"), max(0, min(heard, len(news)))
    by = _typed(by, limits.NAME_LENGTH, "a name") or (seated(match)[seat].name if seat else "")
    if not text:
        raise IllegalAnswer("the note is empty")
    if any((each.text, each.heard, each.by) == (text, heard, by) for each in notes):
        return
    if len(notes) >= limits.NOTES:
        raise IllegalAnswer(f"a game keeps {limits.NOTES} notes from each seat")
    turn = len(match.log)
    if heard < len(news):
        turn = bisect_right(match.timeline.said, news[heard - 1].at) if heard else 0
    match.asides.append(PinnedNote(text, seat, by, turn, heard))
    match.tell()
