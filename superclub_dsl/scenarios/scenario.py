"""A table, checked against its rules and ready to play."""

from collections.abc import Iterable, Mapping
from copy import copy
from typing import NamedTuple

from superclub_dsl.base import ONE, Diagnostic, Location, RulesError, has_errors, in_order
from superclub_dsl.checker import cell_site, lower_script
from superclub_dsl.files import Cell, Table, from_plain, read_number, read_table
from superclub_dsl.kernel import STRIDE, State
from superclub_dsl.program import (
    CARD,
    NUMBER,
    SEAT,
    Op,
    Script,
    Site,
    Stmt,
    Tag,
    called_from,
    code,
    expressions,
    known_zone,
    reach,
    statements,
)
from superclub_dsl.rulesets import RuleChoice, Ruleset, load
from superclub_dsl.scenarios.placing import Placer
from superclub_dsl.workspace import Workspace

TableSource = str | Mapping[str, object]
"""The name of a YAML file, or the same data."""


class Scenario(NamedTuple):
    rules: Ruleset
    table: Table
    placer: Placer
    script: Script
    cards: list[int]  # the script's arguments
    dice: list[tuple[int, Site]] | None
    is_open: bool = False  # later dice than the table's are left to chance

    @property
    def state(self) -> State:
        """Play on a copy."""
        return self.placer.state

    @property
    def seed(self) -> int:
        return 1 if self.table.seed is None else self.table.seed

    def reached(self) -> list[Stmt]:
        """Every statement that playing it could come to."""
        return [each for called in called_from(self.script.procedure) for each in statements(called.body)]

    @property
    def has_winner(self) -> bool:
        is_contest = self.script.procedure.type == SEAT
        return is_contest or any(isinstance(each, code.EndGame) for each in self.reached())

    @property
    def has_aim(self) -> bool:
        return self.has_winner or bool(self.rules.program.prospects.modifiers)

    @property
    def is_whole_game(self) -> bool:
        return self.rules.program.main in called_from(self.script.procedure)

    @property
    def has_secrets(self) -> bool:
        """Whether the table fixes something that a seat may not see."""
        state, program, placer = self.state, self.rules.program, self.placer
        return any(program.fields[column].is_private for column, _ in placer.given) or any(
            program.bends_sight or not state.sees(None, state.place[card]) for card in placer.placed
        )

    def as_game(self) -> "Scenario":
        """The seat that it gives wins the game, so that bots play for that."""
        *body, last = self.script.procedure.body
        if isinstance(last, code.Return) and last.value and last.value.type == SEAT:
            return self._with_body([*body, code.EndGame(last.site, last.value)])
        return self

    def _with_body(self, body: list[Stmt]) -> "Scenario":
        procedure = copy(self.script.procedure)
        procedure.body = body
        return self._replace(script=self.script._replace(procedure=procedure))

    def left_to_chance(self) -> "Scenario":
        """As odds take it. Nobody knows the order of a deck, but for the cards that the table puts on top."""
        site, body = self.script.procedure.site, list[Stmt]()
        for place in self._decks():
            seat, zone = place % STRIDE, self.rules.program.zones[place // STRIDE - 1]
            pile: code.Expr = code.Const(zone.type, site, zone.number)
            if seat:
                pile = code.Apply(zone.type, site, Op.PLACE, [code.Const(SEAT, site, seat), pile])
            body.append(code.ShufflePlace(site, pile))
            for card in reversed(self.state.contents(place)):
                if card in self.placer.placed:
                    top = code.Local(CARD, site, self.cards.index(card))
                    body.append(code.Move(site, top, pile, code.Const(NUMBER, site, ONE)))
        return self._with_body(body + self.script.procedure.body)._replace(is_open=True)

    def _decks(self) -> list[int]:
        """The hidden piles that the game shuffles, and that this table may look into."""
        main, state = self.rules.program.main, self.state
        if main is None or self.is_whole_game:
            return []
        played = (each for procedure in called_from(main) for each in statements(procedure.body))
        shuffled = {known_zone(each.place) for each in played if isinstance(each, code.ShufflePlace)}
        named = zones_named(self.script.procedure, self.script.show.values())
        return [
            place
            for place, shape in state.shapes.items()
            if shape.visibility == "hidden"
            and not shape.slots
            and (zone := place - place % STRIDE) in named
            and shuffled & {zone, None}
            and sum(card not in self.placer.placed for card in state.contents(place)) > 1
        ]


def zones_named(entry: code.Procedure, shown: Iterable[code.Expr] = ()) -> set[int]:
    roots = [*shown, *(each for phase in called_from(entry) for each in expressions(phase.body))]
    return {each.value for each in reach(roots) if isinstance(each, code.Const) and each.type.tag == Tag.ZONE}


def load_scenario(
    source: TableSource, choice: RuleChoice, workspace: Workspace, seats: int | None = None
) -> Scenario:
    """The choice adds to the table's own rules, and beats them. Raises RulesError."""
    warnings: list[Diagnostic] = []
    if isinstance(source, Mapping):
        table = read_table(from_plain(source, "the table"))
    else:
        from superclub_dsl.files import parse_yaml

        table = read_table(parse_yaml(workspace.source(source, warnings)))
    rules = load(choice, workspace, table)
    rules.warnings[:0] = warnings
    return scenario_of(rules, table, seats)


def scenario_of(rules: Ruleset, table: Table, seats: int | None = None) -> Scenario:
    """With so many seats, unless the table names more. It adds to the rules' program. Raises RulesError."""
    placer, context = Placer(rules, table, seats), rules.context
    problems = context.diagnostics = placer.problems
    context.everywhere.incomplete = has_errors(problems)  # a card that failed may have had the `id`
    state = placer.state
    on_decks = (card for card in placer.placed if state.shapes[state.place[card]].visibility == "hidden")
    names = {card: Cell(f"card {card}", Location("")) for card in on_decks} | placer.ids
    parameters = [(name, placer.box.type_of(state, card)) for card, name in names.items()]
    script, dice = lower_script(context, table.run, table.show, parameters), []
    for cell in table.dice or []:
        try:
            dice.append((read_number(cell), cell_site(cell)))
        except RulesError as error:
            problems += error.diagnostics
    rules.accept(in_order(problems))
    return Scenario(rules, table, placer, script, [*names], None if table.dice is None else dice)
