"""Simultaneous turns: each seat acts on the table as it was, and all changes show together."""

from __future__ import annotations

from typing import Any, NamedTuple, Protocol

from superclub_dsl.base import Fault
from superclub_dsl.kernel.layout import STRIDE, Layout, Row, seat_name


class SecretTable(Protocol):
    """What secrecy needs of the state."""

    layout: Layout
    columns: list[list[Any]]
    rows: dict[int, Row]
    place: list[Any]
    owner: list[Any]
    secrecy: Secrecy | None

    def store(self, column: int, index: int, value: Any) -> None: ...
    def relocate(self, card: int, place: int | None) -> None: ...
    def place_name(self, place: int) -> str: ...


class Changes(NamedTuple):
    fields: dict[tuple[int, int], Any]
    rows: dict[int, Row]


class Message(NamedTuple):
    text: str
    audience: tuple[int, ...] | None = None  # the seats that hear it, if not everyone does


class Secrecy:
    def __init__(self) -> None:
        self.seats: tuple[int, ...] = ()  # those who have had their turn; the last is having it
        self.before = Changes({}, {})  # what that seat's changes replaced
        self.created: tuple[int, ...] = ()
        self.held: tuple[Changes, ...] = ()  # the earlier seats' changes, off the table for now
        self.messages: tuple[Message, ...] = ()

    def copy(self) -> Secrecy:
        twin = Secrecy()
        vars(twin).update(vars(self), before=Changes(dict(self.before.fields), dict(self.before.rows)))
        return twin

    def before_write(self, table: SecretTable, column: int, index: int) -> None:
        holder = table.layout.columns[column]
        owner = table.owner[index] if holder == "card" else index
        if owner != self.seats[-1]:
            raise self._not_own({"card": "this card", "seat": "another seat"}.get(holder, "a `state`"))
        self.before.fields.setdefault((column, index), table.columns[column][index])

    def before_move(self, table: SecretTable, card: int, place: int) -> None:
        origin = table.place[card]
        if place not in self.before.rows:
            self.before_change(table, place)
        if origin is not None and origin not in self.before.rows:
            self.before_change(table, origin)

    def before_change(self, table: SecretTable, place: int) -> None:
        if place % STRIDE != self.seats[-1]:
            raise self._not_own(f"`{table.place_name(place)}`")
        if place not in self.before.rows:
            self.before.rows[place] = table.rows[place][:]

    def _not_own(self, what: str) -> Fault:
        return Fault(
            "secretly",
            f"acting `secretly`, {seat_name(self.seats[-1])} may change only what is its own, and not {what}",
            "note the choice in one of the seat's own fields or zones, and act on it after the block",
        )


def begin(table: SecretTable) -> None:
    if table.secrecy:
        raise Fault("secretly", "one `secretly` block can't run inside another")
    table.secrecy = Secrecy()


def next_turn(table: SecretTable, seat: int) -> None:
    """Take the last seat's changes off the table, and let `seat` act."""
    secrecy = table.secrecy
    assert secrecy
    if seat is None or seat in secrecy.seats:
        raise Fault("secretly", "`secretly` needs a list of different seats, with no `none` in it")
    if secrecy.seats:
        _put_aside(table, secrecy)
    secrecy.seats += (seat,)


def _put_aside(table: SecretTable, secrecy: Secrecy) -> None:
    before = secrecy.before
    fields = {(column, index): table.columns[column][index] for column, index in before.fields}
    secrecy.held += (Changes(fields, {place: table.rows[place][:] for place in before.rows}),)
    _apply(table, before)
    for card in secrecy.created:
        table.relocate(card, None)
    secrecy.before, secrecy.created = Changes({}, {}), ()


def as_seen_by(table: SecretTable, seat: int | None) -> None:
    """Inside a block, leave only this seat's changes on the table. Only a restored snapshot can play on."""
    secrecy = table.secrecy
    if secrecy and secrecy.seats and secrecy.seats[-1] != seat:
        _put_aside(table, secrecy)
        if seat in secrecy.seats:
            _apply(table, secrecy.held[secrecy.seats.index(seat)])


def reveal(table: SecretTable) -> tuple[Message, ...]:
    """Put every seat's changes on the table, and give back what was said meanwhile."""
    secrecy = table.secrecy
    assert secrecy
    table.secrecy = None
    for changes in secrecy.held:
        _apply(table, changes)
    return secrecy.messages


def _apply(table: SecretTable, changes: Changes) -> None:
    for (column, index), value in changes.fields.items():
        table.store(column, index, value)
    places = table.place
    for place, cards in changes.rows.items():
        table.rows[place][:] = cards
        for card in cards:
            if card and places[card] != place:
                table.relocate(card, place)
