"""The table as a board draws it, in JSON data. It is all made from one `Viewer`."""

from collections.abc import Iterable
from typing import Any

from superclub_dsl.base import numbers
from superclub_dsl.kernel.layout import STRIDE, seat_name
from superclub_dsl.match import reasons
from superclub_dsl.match.plain import decimal
from superclub_dsl.match.session import Session
from superclub_dsl.match.views import CardView, Viewer, ZoneView
from superclub_dsl.publish.templating import colour, ink

Data = dict[str, Any]

_LONGEST_TRACK = 60


def _paint(name: str | None) -> Data | None:
    return {"fill": colour(name), "ink": ink(name)} if name else None


def card_data(card: CardView | None) -> Data | None:
    if card is None or not card.seen:
        return None if card is None else {"seen": False, "name": card.name}
    return vars(card) | {"colour": _paint(card.colour)}


def _stacks(zone: ZoneView) -> list[Data]:
    """A row's slots; or a pile's cards, with equal ones together."""
    stacks: dict[object, Data] = {}
    for slot, card in enumerate(zone.cards):
        key = slot if zone.slots else repr(card)
        stacks.setdefault(key, {"card": card_data(card), "slot": slot, "count": 0})["count"] += 1
    return list(stacks.values())


def zone_data(sight: Viewer, place: int, zone: ZoneView | None = None) -> Data:
    zone = zone or sight.zone(place)
    return {
        "id": next(name for name, each in sight.places().items() if each == place),
        "name": zone.name,
        "seat": zone.seat,
        "slotted": bool(zone.slots),
        "text": zone.text,
        "description": sight.zone_doc(place),
        "colour": _paint(sight.hint("zone_colour", place - place % STRIDE)),
        "stacks": _stacks(zone),
    }


def _zones(sight: Viewer, places: Iterable[int]) -> list[Data]:
    shown = (place for place in places if sight.hint("zone_shown", place - place % STRIDE) is not False)
    return [zone_data(sight, place) for place in shown]


def _facts(fields: Data) -> Data:
    """What stands in for a line that the rules don't give."""
    return {
        name: value
        for name, value in fields.items()
        if not name.startswith("_") and value not in (None, [], "")
    }


def _seat(sight: Viewer, seat: int) -> Data:
    seen, title = sight.seat_view(seat), sight.hint("seat_title", seat)
    return {
        "name": seen.name,
        "title": title or seen.name,
        "player": sight.session.seats[seat - 1],
        "person": seat in sight.session.people,
        "colour": _paint(sight.hint("seat_colour", seat)),
        "text": seen.text.removeprefix(f"{title}: "),
        "facts": {} if seen.text else _facts(seen.fields),
    }


def _track(sight: Viewer) -> list[int] | None:
    steps = [decimal(sight.hint("track_steps", seat) or 0) for seat in sight.state.seats]
    drawable = len(steps) == 2 and 0 < sum(steps) <= _LONGEST_TRACK
    return [*map(int, steps)] if drawable and all(each >= 0 and each % 1 == 0 for each in steps) else None


def table_data(sight: Viewer) -> Data:
    with sight.looking():
        sight.hint("dice_shown")  # for its mistakes, which nothing else reports
        text = sight.hint("table_text") or ""
        return {
            "seat": sight.seat and seat_name(sight.seat),
            "text": text,
            "facts": {} if text else _facts(sight.states()),
            "seats": [_seat(sight, seat) for seat in sight.state.seats],
            "track": _track(sight),
            "scoreboard": [row or [] for row in sight.hint("scoreboard") or []],
            "zones": _zones(sight, sight.state.rows),
        }


def line_data(session: Session, number: int) -> Data:
    item = session.news[number]
    return {
        "number": number,
        "text": item.text,
        "dice": [numbers.to_text(face) for face, _ in item.dice],
        "has_sums": bool(item.figures and item.state),
        "private": item.audience is not None,
    }


def sides_data(session: Session, number: int) -> list[Data] | None:
    """The two sides of a line that is a contest, as an onlooker saw them."""
    item, sight = session.news[number], Viewer(session, None)
    contest = item.contest
    if item.state is None or not contest:
        return None
    with sight.looking(item.state):
        rows = [place for place, shape in sight.state.shapes.items() if shape.slots or place in contest]
        sides = [
            {
                "seat": _seat(sight, place % STRIDE),
                "zone": zone_data(sight, place)["id"],
                "zones": _zones(sight, (each for each in rows if each % STRIDE == place % STRIDE)),
                "figure": reasons.quoted_figure(sight, item, figure),
                "dice": [numbers.to_text(face) for face, rolled_for in item.dice if rolled_for == place],
            }
            for place, figure in sorted(contest.items(), key=lambda pair: pair[0] % STRIDE)
            if place in sight.state.rows
        ]
    return sides if len(sides) == 2 and all(side["figure"] for side in sides) else None
