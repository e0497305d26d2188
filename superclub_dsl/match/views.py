"""The state as one seat sees it, as plain data. All that people and their own bots see comes from here."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import asdict, dataclass, field
from typing import Any

from superclub_dsl.base.faults import Fault
from superclub_dsl.engine.stepper.errors import PlayError
from superclub_dsl.kernel import secrecy
from superclub_dsl.kernel.layout import STRIDE, seat_name
from superclub_dsl.kernel.state import Snapshot
from superclub_dsl.match.news import News
from superclub_dsl.match.plain import UNSEEN, Sight
from superclub_dsl.match.session import Session
from superclub_dsl.program.code import Const, Field, Role, Value
from superclub_dsl.program.types import SEAT, TRAIT
from superclub_dsl.rulesets.descriptions import filled_in
from superclub_dsl.workspace.names import stem

ONLOOKER = -1  # no seat has this number, so it sees only what is public


@dataclass(frozen=True)
class CardView:
    """A card. `text`, `note`, `colour`, `link` and `mark` are the rules' display hints, or empty."""

    name: str
    seen: bool = True
    type: str = ""
    fields: dict[str, Any] = field(default_factory=dict)
    traits: tuple[str, ...] = ()
    text: str = ""
    note: str = ""
    colour: str = ""
    link: str = ""
    trait_descriptions: tuple[str, ...] = ()
    mark: str = ""


@dataclass(frozen=True)
class ZoneView:
    """A shared zone, or one seat's part of a zone. An empty slot is None."""

    name: str
    seat: str | None
    slots: int | None
    visibility: str
    cards: tuple[CardView | None, ...]
    text: str
    shown: bool


@dataclass(frozen=True)
class SeatView:
    name: str
    fields: dict[str, Any]
    text: str


@dataclass(frozen=True)
class View:
    """All that a seat may know. With no `seat`, all that an onlooker may."""

    seat: str | None
    text: str
    state: dict[str, Any]
    seats: dict[str, SeatView]
    zones: dict[str, ZoneView]  # by full name, such as `A.hand` or `deck`
    history: tuple[str, ...]


def unseen_card() -> CardView:
    return CardView(UNSEEN, seen=False)


class Viewer(Sight):
    """Looks at a game for one seat, or with none for an onlooker. Looking changes nothing."""

    def __init__(self, session: Session, seat: int | None) -> None:
        super().__init__(session.rules.evaluator(session.state), seat)
        self.session, self.evaluator.viewer = session, seat or ONLOOKER

    def failed(self, failure: Fault | PlayError, value: Value, consequence: str) -> None:
        error = PlayError(failure, value.site) if isinstance(failure, Fault) else failure
        if error.fault.code != "peeking":
            self.session.warn(error.diagnostic(consequence))

    @property
    def history(self) -> tuple[str, ...]:
        return tuple(item.text for item in self.session.news if not item.places and item.is_for([self.seat]))

    @contextmanager
    def looking(self, earlier: Snapshot | None = None) -> Iterator[None]:
        """Set the state as it is, or was, without what another seat is doing in secret."""
        state = self.state
        now = state.snapshot()
        try:
            if earlier:
                state.restore(earlier)
            if state.secrecy and state.secrecy.seats[-1:] != (self.seat,):
                secrecy.next_turn(state, ONLOOKER)
            yield
        finally:
            state.restore(now)

    @contextmanager
    def free(self) -> Iterator[None]:
        """Work that doesn't count against the game's budget."""
        budget = self.state.items_left
        self.state.refill_items()
        try:
            yield
        finally:
            self.state.items_left = budget

    def hint(self, name: str, *arguments: Any) -> Any:
        """None where the hint would give away an unseen card, or has a mistake."""
        value = self.program.hints[name]
        if not value.modifiers and isinstance(value.formula, Const):
            return value.formula.value
        try:
            with self.free():
                return self.evaluator.read(value, list(arguments))
        except (Fault, PlayError) as failure:
            self.failed(failure, value, f"so `{name}` is left blank")
            return None

    def _fields(self, fields: Iterable[Field], holder: int) -> dict[str, Any]:
        found: dict[str, Any] = {}
        for each in fields:
            name = f"{stem(each.site[0].file)}.{each.name}" if each.name in found else each.name
            found[name] = self.plain(each.type, self.state.columns[each.column][holder])
        return found

    def card(self, card: int) -> CardView:
        if not self.sees(card):
            return unseen_card()
        card_type = self.program.card_types[self.state.type[card]]
        text, note, colour, link = (
            self.hint(f"card_{part}", card) or "" for part in ("text", "note", "colour", "link")
        )
        traits = self.state.traits[card]
        return CardView(
            self.state.name[card] or "",
            True,
            card_type.name,
            self._fields(self.program.fields_of(card_type.type), card),
            tuple(self.plain(TRAIT, trait) for trait in traits),
            text,
            note or self.hint("card_prose", card) or "",
            colour,
            link,
            tuple(filled_in(self.evaluator, self.program.traits[each[0]], each[1:]) for each in traits),
            self.hint("card_mark", card) or "",
        )

    def zone(self, place: int, cards: Iterable[CardView | None] | None = None) -> ZoneView:
        shape, seat = self.state.shapes[place], place % STRIDE
        if cards is None:
            cards = (self.card(card) if card else None for card in self.state.rows[place])
        return ZoneView(
            shape.name,
            seat_name(seat) if seat else None,
            shape.slots,
            shape.visibility,
            tuple(cards),
            self.hint("zone_text", seat or None, place - seat) or "",
            self.hint("zone_shown", place - seat) is not False,
        )

    def seat_view(self, seat: int) -> SeatView:
        fields = self._fields(self.program.fields_of(SEAT), seat)
        return SeatView(seat_name(seat), fields, self.hint("seat_text", seat) or "")

    def places(self) -> dict[str, int]:
        """By full name. Where two files declare one name, the later zone has its file in front."""
        found: dict[str, int] = {}
        for place in self.state.rows:
            name = self.state.place_name(place)
            if name in found:
                name = f"{stem(self.program.zones[place // STRIDE - 1].site[0].file)}.{name}"
            found[name] = place
        return found

    def cards_in_sight(self) -> list[tuple[str, int]]:
        """By where they lie, since the order of the card lists would tell namesakes apart."""
        lying = (card for row in self.state.rows.values() for card in row if card and self.sees(card))
        return [(self.state.name[card] or "", card) for card in lying]

    def named_places(self, own: bool) -> list[tuple[str, int]]:
        """All by their full names; or the seat's `own` and the shared ones, by their zones' names."""
        shapes = self.state.shapes
        if own:
            return [(shapes[place].name, place) for place in shapes if place % STRIDE in (0, self.seat)]
        return [(self.state.place_name(place), place) for place in shapes]

    def whereabouts(self, card: int) -> str:
        return self.state.place_name(self.state.place[card] or 0)

    def zone_doc(self, place: int) -> str:
        return self.session.rules.description(self.program.zones[place // STRIDE - 1])

    def trait_docs(self) -> dict[str, str]:
        return {trait.name: self.session.rules.description(trait) for trait in self.program.traits}

    def states(self) -> dict[str, Any]:
        fields = self.program.fields
        return self._fields(
            (each for each in fields if each.holder == "table" and each.role != Role.BUILT_IN), 0
        )

    def view(self) -> View:
        with self.looking():
            return View(
                seat_name(self.seat) if self.seat else None,
                self.hint("table_text") or "",
                self.states(),
                {seat_name(seat): self.seat_view(seat) for seat in self.state.seats},
                {name: self.zone(place) for name, place in self.places().items()},
                self.history,
            )


def arranged(session: Session, item: News, people: Sequence[int] = ()) -> list[list[ZoneView]]:
    """The zones that an item of news shows, by owner. None where only bots were involved while people
    wait, nor those that the only person present has just arranged."""
    if not item.places or item.state is None or (people and not set(people) & set(item.seats)):
        return []
    sight = Viewer(session, None)
    owners = dict.fromkeys(place % STRIDE for place in item.places if [place % STRIDE] != list(people))
    with sight.looking(item.state):
        return [[sight.zone(p) for p in sorted(item.places) if p % STRIDE == owner] for owner in owners]


def news_data(session: Session, number: int, people: Sequence[int] = ()) -> dict[str, Any]:
    item = session.news[number]
    zones = [asdict(zone) for owned in arranged(session, item, people) for zone in owned]
    return {
        "number": number,
        "text": item.text,
        "zones": zones,
        "has_sums": bool(item.figures),
        "private": item.audience is not None,
    }
