"""A table as a screen edits it, to and from the table itself and its file."""

from collections.abc import Mapping
from contextlib import suppress

import attrs

from superclub_dsl.base import Diagnostic, RulesError, wire
from superclub_dsl.cards import Inputs
from superclub_dsl.files import Record, comment_in, fold, from_plain, parse_yaml, read_table, with_text
from superclub_dsl.kernel import State, seat_name
from superclub_dsl.program import SEAT, Field, Role, Tag
from superclub_dsl.rulesets import RuleChoice, Ruleset, as_yaml, choice_keys, load
from superclub_dsl.scenarios.placing import Placer
from superclub_dsl.scenarios.scenario import Scenario, load_scenario, scenario_of
from superclub_dsl.workspace import FileEdit, Workspace


@attrs.frozen
class LaidCard:
    """Its fields are written as in a card list. One that is `called` from the box has only those that it
    changes, so that it follows its list."""

    type: str
    fields: dict[str, str]
    called: str | None = attrs.field(default=None, metadata=wire.OPTIONAL)
    id: str | None = attrs.field(default=None, metadata=wire.OPTIONAL)

    def entry(self) -> object:
        named = {"id": self.id} if self.id else {}
        if self.called is None:
            return named | {"type": self.type} | {name: text for name, text in self.fields.items() if text}
        changes = named | {name: text or None for name, text in self.fields.items()}
        return {self.called: changes} if changes else self.called


@attrs.frozen
class Side:
    zones: dict[str, list[LaidCard | None]]
    fields: dict[str, str]

    def rows(self) -> dict[str, list[object]]:
        rows = {name: [card and card.entry() for card in cards] for name, cards in self.zones.items()}
        for row in rows.values():
            while row and row[-1] is None:
                row.pop()
        return {name: row for name, row in rows.items() if row}


@attrs.frozen
class Situation:
    """All of a table but its choice of rules."""

    sides: list[Side]  # what is shared, with the states as its fields, and then each seat
    run: list[str]
    show: list[str]
    dice: list[str] | None = attrs.field(default=None, metadata=wire.OPTIONAL)
    seed: int | None = attrs.field(default=None, metadata=wire.OPTIONAL)

    def written(self, rules: Mapping[str, object]) -> Mapping[str, object]:
        """As a table's file has it, after the keys that choose the rules."""
        shared, *seats = self.sides or [Side({}, {})]
        parts = {
            **rules,
            "state": shared.fields,
            "seats": {seat_name(seat): {**side.fields, **side.rows()} for seat, side in enumerate(seats, 1)},
            "shared": shared.rows(),
            "run": [step for step in self.run if step.strip()],
            "dice": self.dice,
            "seed": self.seed,
            "show": self.show,
        }
        return {key: part for key, part in parts.items() if part or part == 0}

    def rules(self, choice: RuleChoice, workspace: Workspace) -> Ruleset:
        """Loaded afresh, with the sentences that its cards say. Raises RulesError."""
        cards = (card for side in self.sides for row in side.zones.values() for card in row if card)
        return load(choice, workspace, also_said=filter(None, (card.fields.get("traits") for card in cards)))

    def scenario(self, rules: Ruleset, asking: bool = True) -> Scenario:
        """Raises RulesError. If not `asking`, a mistake in `run` or `show` is no matter."""
        laid = self if asking else Situation(self.sides, [], [])
        table = read_table(from_plain(laid.written({"game": rules.program.name}), "the table"))
        return scenario_of(rules, table, len(self.sides) - 1)


def situation_of(scenario: Scenario) -> Situation:
    table, state, words = scenario.table, scenario.state, Vocabulary(scenario.placer)
    run, show, dice = (
        [cell.text or "" for cell in each] for each in (table.run, table.show, table.dice or ())
    )
    return Situation(
        [words.side(state, seat) for seat in [0, *state.seats]], run, show, dice or None, table.seed
    )


class Vocabulary(Inputs):
    """A game's zones and fields by the names that a table gives them, and a state told in those names.
    The state is the placer's, or one that has come from it."""

    def __init__(self, placer: Placer) -> None:
        super().__init__(placer.box.rules)
        self.placer, self.box = placer, placer.box
        self.start = self.data.state = placer.box.start
        self.ids = {card: name.text or "" for card, name in placer.ids.items()}
        self._card_fields = {each: self.data.named_fields(each) for each in self.program.card_types}
        self.type_names = {each: self.data.name_of(each) for each in self.program.card_types}
        name_of, shown = self.data.name_of, [each for each in self.program.zones if each.name[0] != "_"]
        states = (each for each in self.program.fields if each.role == Role.STATE)
        # What is shared, and then what each seat has.
        self.zones = [
            {name_of(zone): zone for zone in shown if zone.shape.per_seat == per_seat}
            for per_seat in (False, True)
        ]
        self.fields = [
            {name_of(each, owner): each for each in fields if each.name[0] != "_"}
            for fields, owner in ((states, None), (self.program.fields_of(SEAT), SEAT))
        ]

    @classmethod
    def bare(cls, rules: Ruleset, seats: int) -> "Vocabulary":
        return cls(Situation([Side({}, {})] * (seats + 1), [], []).scenario(rules).placer)

    def side(self, state: State, seat: int) -> Side:
        """What the table gave, and all else that differs from the start of the game. Seat 0 is the shared."""
        zones = {
            name: [self.card(state, card) if card else None for card in row]
            for name, zone in self.zones[bool(seat)].items()
            if any(row := self._laid_in(state, zone.number + seat))
        }
        fields = self.fields[bool(seat)]
        start = {each.column: self.start.columns[each.column][seat] for each in fields.values()}
        return Side(zones, self._texts(state, seat, fields, start))

    def _laid_in(self, state: State, place: int) -> list[int | None]:
        """Without the listed cards that have lain there from the start."""
        row = state.rows[place][:]
        started = [None if card in self.placer.placed else card for card in self.start.rows[place]]
        if state.shapes[place].slots:
            return [None if card == first else card for card, first in zip(row, started, strict=True)]
        below = reversed(started)
        while row and row[-1] in below:
            row.pop()
        return row

    def card(self, state: State, card: int, in_full: bool = False) -> LaidCard:
        card_type = self.program.card_types[state.type[card]]
        origin = self.placer.placed.get(card) or self.box.origin(state, card)
        usual = state.blanks[card_type.number] | ({} if in_full else origin.face)
        texts = self._texts(state, card, self._card_fields[card_type], usual)
        return LaidCard(self.type_names[card_type], texts, origin.called, self.ids.get(card))

    def _texts(
        self, state: State, holder: int, fields: Mapping[str, Field], usual: Mapping[int, object]
    ) -> dict[str, str]:
        self.data.state, found = state, {}
        for name, field in fields.items():
            value = state.columns[field.column][holder]
            if value != usual[field.column] or (field.column, holder) in self.placer.given:
                is_named = field.type.tag == Tag.CARD and value in self.ids
                called = state.name[holder] if field.holder == "card" else None
                found[name] = self.ids[value] if is_named else self.data.cell(field, value, called)
        return found


@attrs.frozen
class OpenTable:
    choice: RuleChoice
    situation: Situation
    version: str | None


def is_table(workspace: Workspace, file: str) -> bool:
    """House files and card lists are YAML too."""
    with suppress(RulesError):
        whole = parse_yaml(workspace.source(file))
        return isinstance(whole, Record) and any(fold(key.text or "") == "game" for key, _ in whole.entries)
    return False


def open_table(workspace: Workspace, file: str) -> OpenTable:
    """Raises RulesError."""
    version, scenario = workspace.version(file), load_scenario(file, RuleChoice(), workspace)
    return OpenTable(scenario.rules.choice, situation_of(scenario), version)


def table_edit(
    workspace: Workspace,
    file: str,
    choice: RuleChoice,
    situation: Situation,
    version: str | None,
    replace: bool,
) -> FileEdit:
    """It may go over that version of a table, or any if told to `replace` it. Comments are kept, at the top.
    Raises RulesError."""
    rules = situation.rules(choice, workspace)
    situation.scenario(rules)
    text = as_yaml(situation.written(choice_keys(rules, file)))
    if not workspace.exists(file):
        return FileEdit(file, text)
    if not is_table(workspace, file):
        message = f"`{file}` is there already, and is not a table"
        raise RulesError(Diagnostic("not-a-table", message, None, "choose another name"))
    comments = filter(None, map(comment_in, workspace.source(file).text.split("\n")))
    content = with_text(workspace.read(file), "".join(f"{each}\n" for each in comments) + text, file)
    return FileEdit(file, content, workspace.version(file) if replace else version)
