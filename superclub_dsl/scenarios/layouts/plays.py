"""A layout played out: once with its reasons, or many times to see how its parts tend to go."""

import time
from collections import Counter, defaultdict, deque
from functools import partial
from typing import Any

from superclub_dsl.base.diagnostics import RulesError
from superclub_dsl.base.watch import UNWATCHED, Watch
from superclub_dsl.bots.players import seat_bot
from superclub_dsl.engine.odds.experiment import rank
from superclub_dsl.engine.stepper.errors import PlayError
from superclub_dsl.engine.stepper.events import Entered, Event, Left
from superclub_dsl.engine.stepper.stepper import Stepper
from superclub_dsl.kernel.layout import seat_name
from superclub_dsl.kernel.requests import Request
from superclub_dsl.kernel.state import State
from superclub_dsl.program.code import Role
from superclub_dsl.program.showing import as_code
from superclub_dsl.program.types import NONE, SEAT
from superclub_dsl.rulesets.leaving import Spec
from superclub_dsl.scenarios.layouts.layout import Layout, Vocabulary, scenario_of
from superclub_dsl.scenarios.scenarios import Scenario, run_scenario
from superclub_dsl.seating.responder import Responder

_PLAYS = 400
_SECONDS = 3
_MOST_PARTS = 8


class _AsForOdds(Responder):
    """The table's dice are only the first ones."""

    def __init__(self, stepper: Stepper, seed: int, bot: str) -> None:
        bots = {seat: seat_bot(bot, seat, seed) for seat in stepper.state.seats}
        super().__init__(stepper, seed, lambda request: bots[request.seat].decide(request))

    def reply(self, request: Request) -> Any:
        self.dice = self.dice or None
        return super().reply(request)

    def check_all_used(self) -> None:
        """Dice that are left over are ignored."""


def play_once(spec: Spec, layout: Layout, seed: int, bot: str = "greedy") -> dict[str, Any]:
    """What `run --explain --json` prints. Raises RulesError."""
    scenario = scenario_of(spec, layout)._replace(seed=seed)
    return run_scenario(scenario, explain=True, responding=partial(_AsForOdds, bot=bot)).report


def trends(spec: Spec, layout: Layout, bot: str = "greedy", watch: Watch = UNWATCHED) -> dict[str, Any]:
    """From a number of `plays`: how often each of the `parts`, which are the phases that the layout's own
    call, gave each result; and what is `uncertain` at the end, as formulas. Raises RulesError."""
    scenario = scenario_of(spec, layout)
    words = Vocabulary(scenario.rules, len(scenario.state.seats))
    parts: dict[tuple[str, bool], Counter[tuple[Any, str]]] = defaultdict(Counter)
    endings: list[dict[str, Any]] = []
    due = time.monotonic() + _SECONDS
    for seed in range(1, _PLAYS + 1):
        endings.append(_readings(words, _played(scenario, seed, bot, parts)))
        if watch.should_stop() or time.monotonic() > due:
            break
    commonest = sorted(parts, key=lambda part: -parts[part].total())[:_MOST_PARTS]
    return {
        "plays": len(endings),
        "parts": [
            {
                "call": call,
                "is_winner": is_winner,
                "counts": [(text, n) for (_, text), n in sorted(counts.items())],
            }
            for (call, is_winner), counts in parts.items()
            if (call, is_winner) in commonest
        ],
        "uncertain": [
            name for name, first in endings[0].items() if any(each[name] != first for each in endings)
        ],
    }


def _played(
    scenario: Scenario, seed: int, bot: str, parts: dict[tuple[str, bool], Counter[tuple[Any, str]]]
) -> State:
    program, state = scenario.rules.program, scenario.state.copy()
    calls: list[Entered] = []

    def note(event: Event) -> None:
        if isinstance(event, Entered) and event.procedure.role == Role.PHASE:
            calls.append(event)
        elif isinstance(event, Left) and event.procedure.role == Role.PHASE:
            phase, arguments = calls.pop()
            if len(calls) == 1 and phase.type != NONE:
                given = zip(phase.parameters, arguments, strict=False)
                written = ", ".join(as_code(program, state, each.type, value) for each, value in given)
                result = rank(phase.type, event.result), as_code(program, state, phase.type, event.result)
                parts[f"{phase.name}({written})", phase.type == SEAT][result] += 1

    stepper = Stepper(scenario.rules.evaluator(state), note)
    responder = _AsForOdds(stepper, seed, bot)
    responder.dice = deque(scenario.dice or ())
    try:
        stepper.start(scenario.script.procedure, scenario.cards)
        responder.run()
    except PlayError as error:
        raise RulesError(error.diagnostic()) from None
    return state


def _readings(words: Vocabulary, state: State) -> dict[str, Any]:
    found = {}
    for seat in [*state.seats, 0]:
        owner = f"{seat_name(seat)}." if seat else ""
        for name, field in words.fields(bool(seat)).items():
            found[owner + name] = state.columns[field.column][seat]
        for name, zone in words.zones(bool(seat)).items():
            found[f"count({owner}{name})"] = state.size(zone.number + seat)
    return found
