"""Loads a scenario, and plays it out."""

from collections import deque
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any, NamedTuple

from superclub_dsl.base.diagnostics import Diagnostic, RulesError, has_errors, in_order
from superclub_dsl.checker.lowering.scripts import cell_site, lower_script
from superclub_dsl.engine.odds.experiment import readings
from superclub_dsl.engine.stepper.errors import PlayError
from superclub_dsl.engine.stepper.events import Event, heard
from superclub_dsl.engine.stepper.explainer import Explainer, Note
from superclub_dsl.engine.stepper.stepper import Stepper
from superclub_dsl.engine.stepper.story import Story, addressed
from superclub_dsl.files.data import from_plain, read_number
from superclub_dsl.files.scenarios import read_table
from superclub_dsl.files.text import read_source
from superclub_dsl.kernel.state import State
from superclub_dsl.program.code import Script, Site
from superclub_dsl.program.showing import as_code, as_plain
from superclub_dsl.program.types import NONE, SEAT, Type, list_of
from superclub_dsl.rulesets.leaving import Named, Selection, load, selection_in
from superclub_dsl.rulesets.ruleset import Ruleset
from superclub_dsl.scenarios.situations import Situation
from superclub_dsl.seating.responder import Responder

DEFAULT_SEED = 1

Responding = Callable[[Stepper, int], Responder]


class Scenario(NamedTuple):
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


class Played(NamedTuple):
    """An outcome as plain data."""

    report: dict[str, Any]  # `result`, `show`, `messages` and perhaps `explanation`
    result: str | None  # as the language writes it; none where the last call gives nothing
    show: dict[str, str]
    bundled: list[str]  # the files that come with the tool, of those that an explanation may cite


def load_scenario(
    source: str | Path | Mapping[str, Any], selection: Selection, seat_count: int | None = None
) -> Scenario:
    """From a YAML file or the same data. The selection adds to the scenario's own, and beats it.
    There are `seat_count` seats, unless the scenario names more."""
    warnings: list[Diagnostic] = []
    if isinstance(source, Mapping):
        written = read_table(from_plain(source, "the table"), Path())
    else:
        from superclub_dsl.files.yaml.reader import parse_yaml

        written = read_table(parse_yaml(read_source(Path(source), warnings=warnings)), Path(source).parent)
    own = selection_in(written.expansions, written.variants, written.folder, warnings)
    rules = load(Named(written.game.text or "", written.game.location, written.folder), own.then(selection))
    situation, context = Situation(rules, written, seat_count), rules.context
    problems = context.diagnostics = situation.problems
    context.everywhere.incomplete = has_errors(problems)  # a card that failed may have had the `id`
    script = lower_script(
        context,
        written.run,
        written.show,
        [(name, situation.type_of(card)) for name, card in situation.ids.values()],
    )
    dice = []
    for cell in written.dice or []:
        try:
            dice.append((read_number(cell), cell_site(cell)))
        except RulesError as error:
            problems += error.diagnostics
    rules.accept(in_order(problems))
    cards = [card for _, card in situation.ids.values()]
    seed = DEFAULT_SEED if written.seed is None else written.seed
    return Scenario(rules, situation.state, script, cards, None if written.dice is None else dice, seed)


def play_out(scenario: Scenario, explain: bool = False, responding: Responding = Responder) -> Outcome:
    """Changes the scenario's state. Raises RulesError."""
    rules = scenario.rules
    explainer = Explainer(rules.program, scenario.state, rules.settings)
    said: list[str] = []

    def listen(event: Event) -> None:
        said.extend(map(addressed, heard(event)))

    stepper = (
        Story(explainer, listen).stepper if explain else Stepper(rules.evaluator(scenario.state), listen)
    )
    responder = responding(stepper, scenario.seed)
    responder.dice = None if scenario.dice is None else deque(scenario.dice)
    stepper.start(scenario.script.procedure, scenario.cards)
    try:
        responder.run()
        responder.check_all_used()
        result, *shown = (
            Typed(*each)
            for each in readings(scenario.script, stepper.evaluator, stepper.result, stepper.last_scope)
        )
    except PlayError as error:
        raise RulesError(
            error.diagnostic(*([f"the seed was {scenario.seed}"] if scenario.dice is None else []))
        ) from None
    return Outcome(result, dict(zip(scenario.script.show, shown, strict=True)), said, explainer.notes)


def run_scenario(scenario: Scenario, explain: bool = False, responding: Responding = Responder) -> Played:
    """Leaves the scenario as it was. Raises RulesError."""
    program, state = scenario.rules.program, scenario.state.copy()
    result, show, said, story = play_out(scenario._replace(state=state), explain, responding)
    report = {
        "result": as_plain(program, state, *result),
        "show": {text: as_plain(program, state, *shown) for text, shown in show.items()},
        "messages": said,
        "winners": as_plain(program, state, list_of(SEAT), state.winners),
    }
    return Played(
        report | ({"explanation": [note.to_json() for note in story]} if explain else {}),
        None if result.type == NONE else as_code(program, state, *result),
        {text: as_code(program, state, *shown) for text, shown in show.items()},
        [source.file for source in scenario.rules.context.library.sources.values() if source.bundled],
    )
