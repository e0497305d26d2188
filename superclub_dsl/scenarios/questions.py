"""What the Odds screen asks of a situation. Each question raises RulesError."""

import time
from collections import Counter, defaultdict
from typing import Any

import attrs

from superclub_dsl.base import UNWATCHED, Diagnostic, Location, RulesError, Watch
from superclub_dsl.bots import advised_answer, meaning
from superclub_dsl.engine import Entered, Event, Left, Reason, Stepper, rank
from superclub_dsl.files import Cell
from superclub_dsl.kernel import ArrangeRequest, Rows, seat_name
from superclub_dsl.program import NONE, SEAT, Procedure, Role, Tag, as_code
from superclub_dsl.rulesets import Ruleset
from superclub_dsl.scenarios.arrangements import arranged, impossible_arrangements
from superclub_dsl.scenarios.odds import NumberFigures, odds_of
from superclub_dsl.scenarios.playing import TableBots, play_once
from superclub_dsl.scenarios.scenario import zones_named
from superclub_dsl.scenarios.situations import Side, Situation, Vocabulary
from superclub_dsl.seating import Responder, main_phase

_PLAYS = 400
_SECONDS = 3
_MOST_PARTS = 8

Chances = list[tuple[str, float]]


@attrs.frozen
class Query:
    situation: Situation
    at_random: bool = False  # how seats choose

    @property
    def seats(self) -> list[str]:
        return ["random"] * (len(self.situation.sides) - 1) * self.at_random


@attrs.frozen
class Charts:
    """The odds, with each chart's outcomes in order."""

    result: Chances | None
    is_winner: bool
    show: list[tuple[str, Chances]]
    result_figures: NumberFigures | None
    figures: dict[str, NumberFigures]
    samples: int | None  # none if they are exact
    margin: float
    has_thinkers: bool
    diagnostics: list[Diagnostic]


def charts(rules: Ruleset, query: Query, anyway: bool = False, watch: Watch = UNWATCHED) -> Charts:
    """An impossible arrangement is refused, unless its odds are wanted `anyway`."""
    scenario = query.situation.scenario(rules)
    odds = odds_of(scenario, query.seats, watch=watch, strict=not anyway)
    gives = scenario.script.procedure.type
    return Charts(
        [*odds.result.items()] if gives != NONE or [*odds.result] != ["none"] else None,
        gives in (SEAT, NONE),  # a call that gives nothing has a winner where it ends the game
        [(text, [*chances.items()]) for text, chances in odds.show.items()],
        odds.result_figures,
        odds.figures,
        odds.samples,
        odds.margin or 0,
        odds.has_thinkers,
        [each for each in odds.diagnostics if each not in rules.warnings],
    )


@attrs.frozen
class Narration:
    messages: list[str]
    explanation: list[Reason]


def one_playing(rules: Ruleset, query: Query, seed: int) -> Narration:
    played = play_once(query.situation.scenario(rules).left_to_chance(), True, query.seats, seed)
    return Narration(played.messages, played.explanation or [])


@attrs.frozen
class BestSide:
    side: Side | None  # none if what stands is as good
    before: float | None  # the seat's chance of winning, where the two could be compared
    after: float | None


def best_side(rules: Ruleset, query: Query, seat: int, watch: Watch = UNWATCHED) -> BestSide:
    """The seat's own cards as the game's advice would arrange them, unless its odds would be no better."""
    situation = attrs.evolve(query.situation, show=[])
    scenario, asked = situation.scenario(rules), list[ArrangeRequest]()
    if seat not in scenario.state.seats:
        raise RulesError(Diagnostic("seats", "this table has no such seat"))

    def advised(request: ArrangeRequest) -> Rows | None:
        if not request.advised:
            return None
        asked.append(request)
        standing = request.completed([scenario.state.rows[place][:] for place in request.places])
        best = meaning(request, advised_answer(request))
        options = [best] if request.problem(standing) else [standing, best]
        with request.trying() as score:
            return max(options, key=score)

    zones = Vocabulary(scenario.placer).side(arranged(scenario, seat, advised), seat).zones
    if not asked:
        raise RulesError(Diagnostic("no-advice", f"{seat_name(seat)} has no cards to arrange"))
    side, sides = Side(zones, situation.sides[seat].fields), situation.sides
    if side.rows() == sides[seat].rows():
        return BestSide(None, None, None)
    if not scenario.has_winner or impossible_arrangements(scenario, [seat]):
        return BestSide(side, None, None)
    changed = attrs.evolve(situation, sides=[*sides[:seat], side, *sides[seat + 1 :]]).scenario(rules)
    before, after = (odds_of(each, query.seats, watch=watch) for each in (scenario, changed))
    was, now = (each.result.get(seat_name(seat), 0) for each in (before, after))
    gain = now - was - (before.margin or 0) - (after.margin or 0)
    draws_less = after.result.get("none", 0) < before.result.get("none", 0)
    return BestSide(side if gain > 0 or (gain == 0 and not draws_less) else None, was, now)


@attrs.frozen
class PartTrend:
    """A phase that the situation's own calls, and how often it gave each result."""

    call: str
    is_winner: bool
    counts: list[tuple[str, int]]


@attrs.frozen
class Trends:
    plays: int
    parts: list[PartTrend]
    uncertain: list[str]  # what varied at the end, as formulas


def trends(rules: Ruleset, query: Query, watch: Watch = UNWATCHED) -> Trends:
    scenario = query.situation.scenario(rules).left_to_chance()
    words = Vocabulary(scenario.placer)
    bots = TableBots(scenario, query.seats, watch)
    state = scenario.state.copy()
    parts: dict[tuple[str, bool], Counter[tuple[Any, str]]] = defaultdict(Counter)
    calls: list[Entered] = []

    def note(event: Event) -> None:
        if isinstance(event, Entered) and event.procedure.role == Role.PHASE:
            calls.append(event)
        elif isinstance(event, Left) and event.procedure.role == Role.PHASE:
            phase, arguments = calls.pop()
            if len(calls) == 1 and phase.type != NONE:
                given = zip(phase.parameters, arguments, strict=False)
                written = ", ".join(as_code(rules.program, state, each.type, value) for each, value in given)
                result = as_code(rules.program, state, phase.type, event.result)
                counts = parts[f"{phase.name}({written})", phase.type == SEAT]
                counts[rank(phase.type, event.result), result] += 1

    seen: dict[str, set[str]] = defaultdict(set)
    plays, due = 0, time.monotonic() + _SECONDS
    while plays < _PLAYS and not (plays and (watch.should_stop() or time.monotonic() > due)):
        plays, state, calls[:] = plays + 1, scenario.state.copy(), []
        bots.play(Stepper(rules.evaluator(state), note), plays)
        for seat in [*state.seats, 0]:
            owner = f"{seat_name(seat)}." if seat else ""
            for name, field in words.fields[bool(seat)].items():
                seen[owner + name].add(repr(state.columns[field.column][seat]))
            for name, zone in words.zones[bool(seat)].items():
                seen[f"count({owner}{name})"].add(repr(state.size(zone.number + seat)))
    commonest = sorted(parts, key=lambda part: -parts[part].total())[:_MOST_PARTS]
    found = [
        PartTrend(*part, [(text, times) for (_, text), times in sorted(counts.items())])
        for part, counts in parts.items()
        if part in commonest
    ]
    return Trends(plays, found, [name for name, values in seen.items() if len(values) > 1])


class _Reached(Exception):
    def __init__(self, call: Entered) -> None:
        self.call = call


def dealt(rules: Ruleset, seats: int, phase: str, seed: int) -> Situation:
    """The moment when the game first comes to the phase. Raises RulesError."""
    words = Vocabulary.bare(rules, seats)
    wanted = words.data.cells.require(
        Cell(phase, Location("")), "term", lambda each: isinstance(each, Procedure), "phase"
    )

    def watch(event: Event) -> None:
        if isinstance(event, Entered) and event.procedure is wanted:
            raise _Reached(event)

    state = words.start.copy()
    stepper = Stepper(rules.evaluator(state), watch)
    try:
        stepper.start(main_phase(rules))
        Responder(stepper, seed).run()
    except _Reached as reached:
        given = list(zip(reached.call.procedure.parameters, reached.call.arguments, strict=False))
    else:
        message, help = f"this game never came to `{phase}`", "deal again, or lay the cards out yourself"
        raise RulesError(Diagnostic("not-reached", message, None, help))
    ids = words.ids = {card: f"the_{each.name}" for each, card in given if each.type.tag == Tag.CARD and card}
    sides, shuffles = [words.side(state, seat) for seat in [0, *state.seats]], []
    assert isinstance(wanted, Procedure)
    named = zones_named(wanted)
    for seat, side in enumerate(sides):
        for name in list(side.zones):
            zone = words.zones[bool(seat)][name]
            if zone.shape.visibility == "hidden" and not zone.shape.slots:  # its order is nobody's knowledge
                place = zone.number + seat
                if set(state.contents(place)) <= set(words.start.contents(place)) - set(ids):
                    del side.zones[name]
                elif state.size(place) > 1 and zone.number in named:
                    shuffles.append(f"shuffle {f'{seat_name(seat)}.' * bool(seat)}{name}")
    arguments = (
        ids[value] if each.type.tag == Tag.CARD and value else as_code(rules.program, state, each.type, value)
        for each, value in given
    )
    return Situation(sides, [*shuffles, f"{phase}({', '.join(arguments)})"], [])
