"""Every card that a real table needs: those listed, each seat's, and those that its set-up makes."""

import re
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from superclub_dsl.base import Diagnostic, Misuse, RulesError, has_errors, listed
from superclub_dsl.engine import WAIT, PlayError, Stepper, check_setup, events
from superclub_dsl.kernel import NAME, STRIDE, TRAITS, Request, Roll, Shuffle, State, Stream, seat_name
from superclub_dsl.program import Create, Entity, ListedCard, Tag, Zone, innermost, locate
from superclub_dsl.rulesets import Ruleset

_ROWS = re.compile(r"(?:(.+):)?((?:\d{1,9}(?:-\d{1,9})?,)+)")


class CardCopy(NamedTuple):
    """Copies share their `card`."""

    card: ListedCard
    zone: Zone  # where it starts
    seat: int  # 0 in a shared zone

    @property
    def deck(self) -> str:
        return f"{self.zone.name} {seat_name(self.seat)}" if self.seat else self.zone.name


def box_cards(rules: Ruleset, seats: int | None = None) -> list[CardCopy]:
    """By default for as many seats as can play. Raises RulesError."""
    state = _fullest_table(rules) if seats is None else rules.new_state(seats)
    cards = [
        CardCopy(card, card.zone, seat)
        for card in rules.program.cards
        for seat in (state.seats if card.zone.shape.per_seat else (0,))
    ]
    if (wanted := rules.program.hints["card_printed"]).modifiers:
        evaluator = rules.evaluator(state)
        try:
            cards = [each for number, each in enumerate(cards, 1) if evaluator.read(wanted, [number])]
        except PlayError as error:
            raise RulesError(error.diagnostic()) from None
    cards += _made(rules, state)
    decks = {deck: at for at, deck in enumerate(dict.fromkeys(each.deck for each in cards))}
    return sorted(cards, key=lambda each: decks[each.deck]) if any(each.seat for each in cards) else cards


def _fullest_table(rules: Ruleset) -> State:
    low, high = rules.program.seat_range
    for seats in range(high, low, -1):
        if not has_errors(check_setup(rules.evaluator(state := rules.bare_state(seats)))):
            return state
    return rules.bare_state(low)


def _made(rules: Ruleset, state: State) -> list[CardCopy]:
    """The set-up is all that `main` does before the first decision."""
    program, chance = rules.program, Stream(0)
    if program.main is None:
        return []
    columns = {card_type: _columns(rules, card_type) for card_type in program.card_types}

    def printed(number: int) -> tuple[Entity, dict[int, Any]]:
        card_type, blank = program.card_types[state.type[number]], state.blanks[state.type[number]]
        values = ((column, state.columns[column][number]) for column in columns[card_type])
        return card_type, {column: value for column, value in values if value != blank[column]}

    rows = (card for card in program.cards for _ in (state.seats if card.zone.shape.per_seat else (0,)))
    known = {repr(printed(number)): card for number, card in enumerate(rows, 1)}
    made: list[tuple[events.Moved, ListedCard | None]] = []

    def observe(event: object) -> None:
        if isinstance(event, events.Moved) and isinstance(event.statement, Create):
            made.append((event, known.get(repr(printed(event.card)))))  # a copy goes with its row

    def reply(request: Request) -> object:
        if isinstance(request, Roll):
            return chance.pick(request.faces)
        return chance.shuffled(request.cards) if isinstance(request, Shuffle) else WAIT

    stepper = Stepper(rules.evaluator(state), observe)
    try:
        stepper.start(program.main)
        stepper.run(reply)
    except PlayError as error:
        raise RulesError(error.diagnostic("while finding the cards that the set-up makes")) from None
    cards = []
    for event, twin in made:
        zone, (card_type, fields) = program.zones[event.place // STRIDE - 1], printed(event.card)
        new = ListedCard(card_type, zone, {NAME: ""} | fields, locate(event.statement.site))
        card = twin or known.setdefault(repr((card_type, fields)), new)
        cards.append(CardCopy(card, zone, event.place % STRIDE))
    return cards


def _columns(rules: Ruleset, card_type: Entity) -> list[int]:
    """Not those that name another card, which paper can't."""
    fields = rules.program.fields_of(card_type.type)
    return [NAME, TRAITS, *(each.column for each in fields if innermost(each.type).tag != Tag.CARD)]


def in_rows(rules: Ruleset, cards: Sequence[ListedCard], written: str) -> Callable[[ListedCard], bool]:
    """Reads `2-5,9`, or `LIST:2-5,9` with the name of a file or a sheet. Raises Misuse or RulesError."""
    found = _ROWS.fullmatch(re.sub(r"(?<=[\d,:-]) +(?=[\d,-])", "", written.strip()) + ",")
    if not found:
        raise Misuse("--rows takes numbers such as 2-5,9, or with their list, as in cards.csv:2-5,9")
    spans = [(int(ends[0]), int(ends[-1])) for ends in (each.split("-") for each in found[2][:-1].split(","))]
    workspace, name = rules.workspace, found[1]
    files = rules.context.library.card_lists
    every = [
        *dict.fromkeys((each.location.file, each.sheet) for each in cards if each.location.file in files)
    ]
    if name:
        key = workspace.as_spelt(name)
        lists = [each for each in every if key == each[0] or name in (each[1], each[0].rpartition("/")[2])]
    else:
        lists = every
    lists = [each for each in lists if not workspace.is_shipped(each[0])] or lists
    if len(lists) != 1:
        names = [sheet or file.rpartition("/")[2] for file, sheet in lists or every]
        message = "say which list those rows are in" if lists else f"no list of these cards is `{name or ''}`"
        help = listed((f"`--rows {each}:{found[2][:-1]}`" for each in names[:8]), "or") if names else None
        raise RulesError(Diagnostic("unknown-file", message, None, help))

    def is_in(card: ListedCard, spans: Sequence[tuple[int, int]] = spans) -> bool:
        row = card.location.line or 0
        return (card.location.file, card.sheet) == lists[0] and any(low <= row <= high for low, high in spans)

    for low, high in spans:
        if not any(is_in(each, [(low, high)]) for each in cards):
            rows = f"row {low}" if low == high else f"rows {low} to {high}"
            raise RulesError(Diagnostic("no-cards", f"`{lists[0][0]}` has no such card in {rows}"))
    return is_in
