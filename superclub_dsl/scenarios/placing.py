"""Lays out the cards, fields and states that a table describes."""

from collections.abc import Iterator
from contextlib import contextmanager

from superclub_dsl.base import Diagnostic, Fault, RulesError, did_you_mean
from superclub_dsl.checker import CardReader, CellReader, refuse, settable_on
from superclub_dsl.files import Cell, Datum, Items, Record, Table, card_entry, describe, fold, quoted
from superclub_dsl.kernel import NAME
from superclub_dsl.program import CARD, SEAT, Field, Role, Symbol, Type, Zone, described, fits
from superclub_dsl.rulesets import Ruleset
from superclub_dsl.scenarios.box import Box, CardOrigin
from superclub_dsl.syntax import RESERVED


class Placer:
    """Mistakes gather in `problems`."""

    def __init__(self, rules: Ruleset, table: Table, seat_count: int | None = None) -> None:
        self.problems: list[Diagnostic] = []
        self.ids: dict[int, Cell] = {}
        self.placed: dict[int, CardOrigin] = {}
        self.given: set[tuple[int, int]] = set()  # each column that the table sets, with its holder
        cells = self._cells = CellReader(rules.context)
        cells.card_named = self._card_named
        seats: dict[int, Record] = {}
        for name, record in table.seats:
            with self._reporting(name):
                if seats.setdefault(cells.seat(name), record) is not record:
                    raise refuse(name, "duplicate", "this seat is described twice")
        cells.seat_count = max([seat_count or rules.program.usual_seats, *seats])
        self.state, self.box = rules.new_state(cells.seat_count), Box(rules, cells.seat_count)
        fields = []  # cards come first, so that a field may name one
        for seat, record in seats.items():
            for name, datum in record.entries:
                with self._reporting(name):
                    if zone := cells.symbol(name, "term", _is_seat_zone):
                        self._fill(zone, seat, datum)
                    else:
                        fields.append((self._field(name, SEAT), seat, datum))
        for name, datum in table.shared:
            with self._reporting(name):
                self._fill(cells.require(name, "term", _is_shared_zone, "shared zone"), 0, datum)
        for name, datum in table.state:
            with self._reporting(name):
                state = cells.require(name, "term", lambda each: each.role == Role.STATE, "state")
                assert isinstance(state, Field)
                fields.append((state, 0, datum))
        for field, holder, datum in fields:
            with self._reporting(datum):
                self._set(field, holder, cells.read(datum, field.type))

    @contextmanager
    def _reporting(self, datum: Datum) -> Iterator[None]:
        try:
            yield
        except RulesError as error:
            self.problems += error.diagnostics
        except Fault as fault:
            self.problems.append(Diagnostic(fault.code, fault.message, datum.location))

    def _field(self, name: Cell, owner: Type) -> Field:
        if field := self._cells.field(name, owner):
            return field
        known = self._cells.names("field", settable_on(owner))
        if owner != SEAT:
            raise self._cells.unknown(name, f"field of {described(owner)}", known)
        known += self._cells.names("term", _is_seat_zone)
        raise self._cells.unknown(name, "field or zone of a seat", known)

    def _set(self, field: Field, holder: int, value: object) -> None:
        self.state.write(field.column, holder, value)
        self.given.add((field.column, holder))

    def _fill(self, zone: Symbol, seat: int, cards: Datum) -> None:
        """In a pile the table's cards lie on top of those from the card lists."""
        assert isinstance(zone, Zone)
        slot, place = 0, zone.number + seat
        for entry in cards.items if isinstance(cards, Items) else [cards]:
            if isinstance(entry, Cell) and entry.text is None:
                slot += bool(zone.shape.slots)
                continue
            at = slot if zone.shape.slots else min(slot, self.state.size(place))
            slot += 1
            with self._reporting(entry):
                called, name, fields = card_entry(entry)
                if called:
                    found = [self._take(called, fields, zone, seat, at)]
                else:
                    found = self._create(fields, name, zone, place, at)
                slot += len(found) - 1
                if name is not None and found:
                    self._name(name, found[0])

    def _take(self, called: Cell, changes: Record, zone: Zone, seat: int, slot: int) -> int:
        state, place, (source, copies) = self.state, zone.number + seat, self.box.find(called, zone.type.of)
        if source is not self.box.start:
            card = state.add_card(source.type[copies[0]], self.box.face(source, copies[0]), place, slot)
        elif free := [card for card in copies if card not in self.placed]:
            card = min(free, key=lambda card: source.owner[card] != seat)  # a seat's own copy
            state.move(card, place, slot)
        else:
            raise refuse(called, "duplicate", f"{quoted(called.text or '')} is on this table already")
        self.placed[card] = CardOrigin(called.text, self.box.face(state, card), called.location)
        of = self.box.type_of(state, card)
        for key, datum in changes.entries:
            field = self._field(key, of)
            if isinstance(datum, Cell) and datum.text is None:
                self._set(field, card, state.blanks[state.type[card]][field.column])
            else:
                self._set(field, card, self._cells.field_value(datum, field, of))
        return card

    def _create(self, record: Record, name: Datum | None, zone: Zone, place: int, slot: int) -> list[int]:
        card_type = self._card_type(record, zone)
        reader = CardReader(self._cells, card_type, strict=True)
        fields, copies = reader.read(record)
        self.problems += reader.problems
        cards = []
        for at in range(slot, slot + copies):
            usual = (isinstance(name, Cell) and name.text) or f"{self.state.place_name(place)}[{at + 1}]"
            cards.append(self.state.add_card(card_type.of.number, {NAME: usual} | fields, place, at))
            self.placed[cards[-1]] = CardOrigin(None, {NAME: usual}, record.location)
            self.given.update((column, cards[-1]) for column in fields)
        return cards

    def _name(self, name: Datum, card: int) -> None:
        if not isinstance(name, Cell) or not (name.text or "").isidentifier() or name.text in RESERVED:
            message = f"an `id` is one word that isn't reserved, but this is {describe(name)}"
            raise refuse(name, "bad-name", message)
        if any(each.text == name.text for each in self.ids.values()):
            raise refuse(name, "duplicate", f"two cards have the id `{name.text}`")
        self.ids[card] = name

    def _card_type(self, record: Record, zone: Zone) -> Type:
        held: Type = zone.type.of
        if held != CARD:
            return held
        for key, datum in record.entries:
            if fold(key.text or "") == "type" and isinstance(datum, Cell):
                return self._cells.card_type(datum).type
        message = f"`{zone.name}` takes any card, so say which type this is"
        raise refuse(record, "missing-field", message, "add `type: …`")

    def _card_named(self, name: Cell, wanted: Type) -> int:
        """For a field that holds a card."""
        state, text = self.state, name.text or ""
        for card in (card for card, each in self.ids.items() if each.text == text):
            if not fits(self.box.type_of(state, card), wanted):
                raise refuse(name, "wrong-type", f"`{text}` is not {described(wanted)}")
            return card
        try:
            return self.box.called(name, wanted, state, state.cards)[0]
        except LookupError:
            message = f"this table has no {wanted} called {quoted(text)}"
            raise refuse(name, "unknown-name", message, did_you_mean(text, state.name[1:])) from None


def _is_seat_zone(symbol: Symbol) -> bool:
    return isinstance(symbol, Zone) and symbol.shape.per_seat


def _is_shared_zone(symbol: Symbol) -> bool:
    return isinstance(symbol, Zone) and not symbol.shape.per_seat
