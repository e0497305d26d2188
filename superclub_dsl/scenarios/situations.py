"""Lays out the cards, fields and states that a scenario describes."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from superclub_dsl.base.diagnostics import Diagnostic, RulesError, did_you_mean
from superclub_dsl.base.faults import Fault
from superclub_dsl.checker.cards.card_lists import CardReader
from superclub_dsl.checker.cards.cells import CellReader, refuse
from superclub_dsl.checker.lowering.field_values import settable_on
from superclub_dsl.files.data import Cell, Datum, Items, Record, describe, fold, quoted
from superclub_dsl.files.scenarios import Table
from superclub_dsl.kernel.layout import NAME
from superclub_dsl.program.code import Field, Role, Symbol
from superclub_dsl.program.model import Zone
from superclub_dsl.program.types import CARD, SEAT, Type, described, fits
from superclub_dsl.rulesets.ruleset import Ruleset
from superclub_dsl.syntax.words import RESERVED


class Situation:
    """Mistakes gather in `problems`."""

    def __init__(self, rules: Ruleset, written: Table, seat_count: int | None = None) -> None:
        self.rules = rules
        self.problems: list[Diagnostic] = []
        self.ids: dict[str, tuple[Cell, int]] = {}
        self._cells = CellReader(rules.context)
        self._cells.card_named = self._card_named
        seats = self._seats(written)
        self._cells.seat_count = max([seat_count or rules.program.usual_seats, *seats])
        self.state = rules.new_state(self._cells.seat_count)
        self._listed = len(self.state.cards)
        self._placed: set[int] = set()
        # Cards come first, so that a field may name one.
        fields = [
            (seat, *entry)
            for seat, record in seats.items()
            for entry in record.entries
            if not self._fill(seat, *entry)
        ]
        for name, cards in written.shared:
            with self._reporting(name):
                self._fill_zone(self._cells.require(name, "term", _is_shared_zone, "shared zone"), 0, cards)
        for seat, name, datum in fields:
            with self._reporting(name):
                self._set(self._seat_field(name), seat, datum)
        for name, datum in written.state:
            with self._reporting(name):
                self._set(
                    self._cells.require(name, "term", lambda each: each.role == Role.STATE, "state"), 0, datum
                )

    @contextmanager
    def _reporting(self, datum: Datum) -> Iterator[None]:
        try:
            yield
        except RulesError as error:
            self.problems += error.diagnostics
        except Fault as fault:
            self.problems.append(Diagnostic(fault.code, fault.message, datum.location))

    def _seats(self, written: Table) -> dict[int, Record]:
        seats: dict[int, Record] = {}
        for name, record in written.seats:
            with self._reporting(name):
                if seats.setdefault(self._cells.seat(name), record) is not record:
                    raise refuse(name, "duplicate", "this seat is described twice")
        return seats

    def _fill(self, seat: int, name: Cell, cards: Datum) -> bool:
        with self._reporting(name):
            zone = self._cells.symbol(name, "term", _is_seat_zone)
            if zone is None:
                return False
            self._fill_zone(zone, seat, cards)
        return True

    def _seat_field(self, name: Cell) -> Field:
        field = self._cells.field(name, SEAT)
        if field is None:
            known = self._cells.names("field", settable_on(SEAT)) + self._cells.names("term", _is_seat_zone)
            raise self._cells.unknown(name, "field or zone of a seat", known)
        return field

    def _set(self, field: Symbol, holder: int, datum: Datum) -> None:
        assert isinstance(field, Field)
        self.state.write(field.column, holder, self._cells.read(datum, field.type))

    def _fill_zone(self, zone: Symbol, seat: int, cards: Datum) -> None:
        """In a pile the scenario's cards lie on top of those from the card lists."""
        assert isinstance(zone, Zone)
        is_empty = isinstance(cards, Cell) and cards.text is None
        slot = 0
        for entry in cards.items if isinstance(cards, Items) else [] if is_empty else [cards]:
            with self._reporting(entry):
                slot += 1
                if isinstance(entry, Record):
                    slot += self._create(entry, zone, seat, slot - 1) - 1
                elif not isinstance(entry, Cell):
                    raise refuse(
                        entry,
                        "wrong-type",
                        f"a card is a name or a set of fields, but this is {describe(entry)}",
                    )
                elif entry.text is not None:
                    self._put(self._listed_card(entry, zone.type.of), zone, seat, slot - 1)
                elif not zone.shape.slots:
                    slot -= 1

    def _put(self, card: int, zone: Zone, seat: int, slot: int) -> None:
        self._placed.add(card)
        self.state.move(card, zone.number + seat, self._slot(zone, seat, slot))

    def _slot(self, zone: Zone, seat: int, slot: int) -> int:
        return slot if zone.shape.slots else min(slot, self.state.size(zone.number + seat))

    def _create(self, record: Record, zone: Zone, seat: int, slot: int) -> int:
        """Gives the number of copies."""
        card_type = self._card_type(record, zone)
        is_id = [fold(key.text or "") == "id" for key, _ in record.entries]
        name = next((datum for (_, datum), chosen in zip(record.entries, is_id, strict=True) if chosen), None)
        reader = CardReader(self._cells, card_type, strict=True)
        fields, copies = reader.read(
            record._replace(
                entries=[entry for entry, chosen in zip(record.entries, is_id, strict=True) if not chosen]
            )
        )
        self.problems += reader.problems
        shown: Any = name.text if isinstance(name, Cell) else None
        for copy in range(copies):
            place, at = zone.number + seat, self._slot(zone, seat, slot + copy)
            default = shown or f"{self.state.place_name(place)}[{at + 1}]"
            card = self.state.add_card(card_type.of.number, {NAME: default} | fields, place, at)
            if name is not None and copy == 0:
                self._name(name, card)
        return copies

    def _name(self, name: Datum, card: int) -> None:
        if not isinstance(name, Cell) or not (name.text or "").isidentifier() or name.text in RESERVED:
            raise refuse(
                name, "bad-name", f"an `id` is one word that isn't reserved, but this is {describe(name)}"
            )
        if self.ids.setdefault(name.text or "", (name, card))[1] != card:
            raise refuse(name, "duplicate", f"two cards have the id `{name.text}`")

    def _card_type(self, record: Record, zone: Zone) -> Type:
        held: Type = zone.type.of
        if held != CARD:
            return held
        for key, datum in record.entries:
            if fold(key.text or "") == "type" and isinstance(datum, Cell):
                return self._cells.require(
                    datum, "type", lambda each: each.role == Role.CARD, "card type"
                ).type
        raise refuse(
            record,
            "missing-field",
            f"`{zone.name}` takes any card, so say which type this is",
            "add `type: …`",
        )

    def type_of(self, card: int) -> Type:
        number: int = self.state.type[card]
        return self.rules.program.card_types[number].type

    def _listed_card(self, name: Cell, wanted: Type) -> int:
        cards = self._cards_called(name, wanted, range(1, self._listed + 1))
        free = [card for card in cards if card not in self._placed]
        if not free:
            raise refuse(name, "duplicate", f"{quoted(name.text or '')} is on this table already")
        return free[0]

    def _card_named(self, name: Cell, wanted: Type) -> int:
        if name.text not in self.ids:
            return self._cards_called(name, wanted, self.state.cards)[0]
        card = self.ids[name.text][1]
        if not fits(self.type_of(card), wanted):
            raise refuse(name, "wrong-type", f"`{name.text}` is not {described(wanted)}")
        return card

    def _cards_called(self, name: Cell, wanted: Type, among: range) -> list[int]:
        names = {card: self.state.name[card] for card in among if fits(self.type_of(card), wanted)}
        text = name.text or ""
        found = [card for card in names if names[card] == text] or [
            card for card in names if fold(names[card]) == fold(text)
        ]
        if not found:
            raise refuse(
                name,
                "unknown-name",
                f"the card lists have no {wanted} called {quoted(text)}",
                did_you_mean(text, names.values()),
            )
        return found


def _is_seat_zone(symbol: Symbol) -> bool:
    return isinstance(symbol, Zone) and symbol.shape.per_seat


def _is_shared_zone(symbol: Symbol) -> bool:
    return isinstance(symbol, Zone) and not symbol.shape.per_seat
