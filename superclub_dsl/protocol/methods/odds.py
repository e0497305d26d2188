"""The Odds screen. A table's script joins its rules' program, so each call loads rules of its own."""

import attrs

from superclub_dsl import scenarios
from superclub_dsl.files import YAML_SUFFIXES
from superclub_dsl.protocol.calls import MethodCall, long_method, method
from superclub_dsl.publish import DescribedCard, card_faces
from superclub_dsl.rulesets import RuleChoice, load
from superclub_dsl.scenarios import (
    LaidCard,
    Query,
    Situation,
)


@attrs.frozen
class KeptTable:
    file: str
    version: str | None


@long_method
def pieces(call: MethodCall, choice: RuleChoice, seats: int | None = None) -> scenarios.Pieces:
    return scenarios.pieces_of(load(choice, call.workspace), seats)


@long_method
def totals(call: MethodCall, choice: RuleChoice, situation: Situation) -> list[scenarios.SideTotals]:
    return scenarios.side_totals(situation.rules(choice, call.workspace), situation)


@long_method
def chances(call: MethodCall, choice: RuleChoice, query: Query, anyway: bool = False) -> scenarios.Charts:
    return scenarios.charts(query.situation.rules(choice, call.workspace), query, anyway, call.watch)


@long_method
def once(call: MethodCall, choice: RuleChoice, query: Query, seed: int) -> scenarios.Narration:
    return scenarios.one_playing(query.situation.rules(choice, call.workspace), query, seed)


@long_method
def trends(call: MethodCall, choice: RuleChoice, query: Query) -> scenarios.Trends:
    return scenarios.trends(query.situation.rules(choice, call.workspace), query, call.watch)


@long_method
def best(call: MethodCall, choice: RuleChoice, query: Query, seat: int) -> scenarios.BestSide:
    return scenarios.best_side(query.situation.rules(choice, call.workspace), query, seat, call.watch)


@long_method
def deal(call: MethodCall, choice: RuleChoice, seats: int, phase: str, seed: int) -> Situation:
    return scenarios.dealt(load(choice, call.workspace), seats, phase, seed)


@long_method
def face(call: MethodCall, choice: RuleChoice, card: LaidCard) -> str:
    said = card.fields.get("traits")
    rules = load(choice, call.workspace, also_said=[said]) if said else call.rules(choice)
    return card_faces(rules, [DescribedCard(card.type, card.fields)])


@method
def read(call: MethodCall, file: str) -> scenarios.OpenTable:
    return scenarios.open_table(call.workspace, call.workspace.own(file, YAML_SUFFIXES))


@method
def save(
    call: MethodCall,
    file: str,
    choice: RuleChoice,
    situation: Situation,
    version: str | None,
    replace: bool = False,
) -> KeptTable:
    key = call.workspace.own(file, YAML_SUFFIXES)
    call.workspace.apply([scenarios.table_edit(call.workspace, key, choice, situation, version, replace)])
    return KeptTable(key, call.workspace.version(key))
