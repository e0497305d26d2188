"""The shape of a table, and how the things on it are numbered.

Every value in play is plain data. Cards, seats and members of kinds count from 1. A zone is a
multiple of `STRIDE`, and a seat's own part of it, a *place*, is that plus the seat. A trait is a
tuple of its number and its ratings. Lists are never changed once made.
"""

from typing import Any, Literal, NamedTuple

STRIDE = 32

Row = list[int | None]
Trait = tuple[Any, ...]
Holder = Literal["card", "seat", "table", "member"]

# The columns that every card has. A game's own fields follow them.
TYPE, NAME, TRAITS, PLACE, ZONE, OWNER = range(6)
SHOWN_TO = 6  # a list of seats
# The columns that every table has.
WINNER, GAME_OVER, WINNERS = 7, 8, 9


class ZoneShape(NamedTuple):
    name: str
    card_type: int | None  # none takes any card
    per_seat: bool
    slots: int | None  # none is a pile
    in_play: bool
    visibility: Literal["public", "private", "hidden"]


class TraitShape(NamedTuple):
    name: str
    card_type: int | None
    ratings: int
    defaults: tuple[Any, ...]  # of the last ratings
    roams: bool  # it may apply from a zone that is not in play


class Layout(NamedTuple):
    zones: dict[int, ZoneShape]
    columns: list[Holder]
    traits: list[TraitShape]
    card_types: list[str]
    members: int
    prints: tuple[tuple[int, int], ...] = ()  # a column, and the one that keeps what a card was made with


def seat_name(seat: int) -> str:
    return chr(ord("A") + seat - 1)
