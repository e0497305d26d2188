"""Commentary for rules that never `say` anything: what an onlooker sees change on the table."""

from collections import Counter
from collections.abc import Iterator
from itertools import zip_longest
from typing import NamedTuple

from superclub_dsl.base import counted, listed, numbers
from superclub_dsl.match.viewer import Viewer
from superclub_dsl.program import NUMBER, Field
from superclub_dsl.publish import capitalised, spaced

_MOST_NAMED = 6
_MOST_SENTENCES = 8


class Outline(NamedTuple):
    """Where the cards lie, and the open numbers. Which unseen card is where is never told."""

    places: list[int | None]
    figures: dict[tuple[Field, int], int | None]

    @classmethod
    def of(cls, viewer: Viewer) -> "Outline":
        state = viewer.state
        figures = {
            (field, holder): state.columns[field.column][holder]
            for field in viewer.program.fields
            if field.type == NUMBER and not (field.is_private or field.name.startswith("_"))
            for holder in {"seat": state.seats, "table": [0]}.get(field.holder, ())
        }
        return cls(state.place[:], figures)


def narrated(onlooker: Viewer, before: Outline, now: Outline) -> list[str]:
    """A line for the cards and one for the numbers, where any have changed."""
    told = (list(_moves(onlooker, before, now)), list(_counts(onlooker, before, now)))
    return [" ".join(each[:_MOST_SENTENCES]) + " …" * bool(each[_MOST_SENTENCES:]) for each in told if each]


def _moves(onlooker: Viewer, before: Outline, now: Outline) -> Iterator[str]:
    state, arrived, growth = onlooker.state, dict[int, list[str]](), Counter[int | None]()
    for card, (was, place) in enumerate(zip_longest(before.places, now.places)):
        if was != place:
            growth.update({was: -1, place: 1})
            if place and state.sees(None, place) and onlooker.sees(card):
                arrived.setdefault(place, []).append(state.name[card] or "a card")
    for place in state.rows:
        if (place in arrived or growth[place] > 0) and onlooker.is_shown(place):
            names = arrived.get(place, [])
            cards = listed(names, most=_MOST_NAMED) if names else counted(growth[place], "card")
            goes = "goes" if (len(names) or growth[place]) == 1 else "go"
            yield f"{capitalised(cards)} {goes} to {capitalised(onlooker.place_title(place))}."


def _counts(onlooker: Viewer, before: Outline, now: Outline) -> Iterator[str]:
    for (field, holder), number in now.figures.items():
        if number is not None and number != (was := before.figures[field, holder]):
            name = (f"{onlooker.seat_title(holder)}'s " if holder else "") + spaced(field.name)
            earlier = "" if was is None else f" (was {numbers.to_text(was)})"
            yield f"{capitalised(name)}: {numbers.to_text(number)}{earlier}."
