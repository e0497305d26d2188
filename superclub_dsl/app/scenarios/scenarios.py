"""Loads a table, and plays it out."""

from collections import deque
from collections.abc import Mapping
from pathlib import Path
from typing import Any, NamedTuple

from superclub_dsl.app.play.host import Host
from superclub_dsl.app.rulesets.loading import Named, Ruleset, Selection, in_order, load, selection_in
from superclub_dsl.app.scenarios.situations import Situation
from superclub_dsl.base.diagnostics import Diagnostic, RulesError, has_errors
from superclub_dsl.checker.lowering.scripts import Script, cell_site, lower_script
from superclub_dsl.engine.stepper.errors import PlayError
from superclub_dsl.engine.stepper.evaluator import Evaluator, Locals
from superclub_dsl.engine.stepper.events import Event, heard
from superclub_dsl.engine.stepper.explainer import Explainer, Note
from superclub_dsl.engine.stepper.stepper import Stepper
from superclub_dsl.engine.stepper.story import Story
from superclub_dsl.files.data import from_plain, read_number
from superclub_dsl.files.scenarios import read_table
from superclub_dsl.files.text import read_source
from superclub_dsl.kernel.layout import GAME_OVER
from superclub_dsl.kernel.state import State
from superclub_dsl.program.analysis import free_locals
from superclub_dsl.program.code import Expr, Site
from superclub_dsl.program.types import SEAT, Type

DEFAULT_SEED = 1


class LoadedTable(NamedTuple):
    rules: Ruleset
    state: State
    script: Script
    cards: list[int]  # the script's arguments: the cards that have an `id`
    dice: list[tuple[int, Site]] | None
    seed: int


class Typed(NamedTuple):
    type: Type
    value: Any


class Outcome(NamedTuple):
    result: Typed
    show: dict[str, Typed]
    said: list[str]
    story: list[Note]  # empty unless explained


def load_table(
    source: str | Path | Mapping[str, Any], selection: Selection, seat_count: int | None = None
) -> LoadedTable:
    """From a YAML file or the same data. The selection adds to the table's own, and beats it.
    There are `seat_count` seats, unless the table names more."""
    warnings: list[Diagnostic] = []
    if isinstance(source, Mapping):
        table = read_table(from_plain(source, "the table"), Path())
    else:
        from superclub_dsl.files.yaml.reader import parse_yaml

        table = read_table(parse_yaml(read_source(Path(source), warnings=warnings)), Path(source).parent)
    own = selection_in(table.expansions, table.variants, table.folder, warnings)
    rules = load(Named(table.game.text or "", table.game.location, table.folder), own.then(selection))
    situation, context = Situation(rules, table, seat_count), rules.context
    problems = context.diagnostics = situation.problems
    context.everywhere.incomplete = has_errors(problems)  # a card that failed may have had the `id`
    script = lower_script(
        context,
        table.run,
        table.show,
        [(name, situation.type_of(card)) for name, card in situation.ids.values()],
    )
    dice = []
    for cell in table.dice or []:
        try:
            dice.append((read_number(cell), cell_site(cell)))
        except RulesError as error:
            problems += error.diagnostics
    rules.accept(in_order(problems))
    cards = [card for _, card in situation.ids.values()]
    seed = DEFAULT_SEED if table.seed is None else table.seed
    return LoadedTable(rules, situation.state, script, cards, None if table.dice is None else dice, seed)


def result_of(table: LoadedTable, returned: Any) -> Typed:
    """The last call's result, or the winner if the game has ended."""
    if table.state.columns[GAME_OVER][0]:
        return Typed(SEAT, table.state.winner)
    return Typed(table.script.procedure.type, returned)


def shown_value(evaluator: Evaluator, expr: Expr, scope: Locals) -> Typed:
    """A `let` that the game's end cut short shows as none."""
    reached = all(local.key in scope for local in free_locals(expr))
    return Typed(expr.type, evaluator.evaluate(expr, scope) if reached else None)


def run_table(table: LoadedTable, explain: bool = False) -> Outcome:
    """Changes the table's state. Raises RulesError."""
    rules = table.rules
    explainer = Explainer(rules.program, table.state, rules.settings)
    said: list[str] = []

    def listen(event: Event) -> None:
        said.extend(heard(event))

    stepper = Story(explainer, listen).stepper if explain else Stepper(rules.evaluator(table.state), listen)
    host = Host(stepper, table.seed)
    host.dice = None if table.dice is None else deque(table.dice)
    stepper.start(table.script.procedure, table.cards)
    try:
        host.run()
        host.check_all_used()
        show = {
            text: shown_value(stepper.evaluator, expr, stepper.last_scope)
            for text, expr in table.script.show.items()
        }
    except PlayError as error:
        raise RulesError(
            error.diagnostic(*([f"the seed was {table.seed}"] if table.dice is None else []))
        ) from None
    return Outcome(result_of(table, stepper.result), show, said, explainer.notes)
