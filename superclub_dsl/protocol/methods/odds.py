"""The Odds screen. A table's script joins its rules' program, so each call loads rules of its own."""

import attrs

from superclub_dsl import scenarios
from superclub_dsl.files import YAML_SUFFIXES
from superclub_dsl.protocol.calls import MethodCall, long_method, method
from superclub_dsl.publish import DescribedCard, card_faces
from superclub_dsl.rulesets import RuleChoice, load
from superclub_dsl.scenarios import (
    BestSide,
    Charts,
    LaidCard,
    Narration,
    OpenTable,
    Pieces,
    Query,
    SideTotals,
    Situation,
    Trends,
    dealt,
    open_table,
    pieces_of,
    side_totals,
    table_edit,
)


@attrs.frozen
class KeptTable:
    file: str
    version: str | None


@long_method
def pieces(call: MethodCall, choice: RuleChoice, seats: int | None = None) -> Pieces:
    return pieces_of(load(choice, call.workspace), seats)


@long_method
def totals(call: MethodCall, choice: RuleChoice, situation: Situation) -> list[SideTotals]:
    return side_totals(load(choice, call.workspace), situation)


@long_method
def chances(call: MethodCall, choice: RuleChoice, query: Query, anyway: bool = False) -> Charts:
    return scenarios.charts(load(choice, call.workspace), query, anyway, call.watch)


@long_method
def once(call: MethodCall, choice: RuleChoice, query: Query, seed: int) -> Narration:
    return scenarios.one_playing(load(choice, call.workspace), query, seed)


@long_method
def trends(call: MethodCall, choice: RuleChoice, query: Query) -> Trends:
    return scenarios.trends(load(choice, call.workspace), query, call.watch)


@long_method
def best(call: MethodCall, choice: RuleChoice, query: Query, seat: int) -> BestSide:
    return scenarios.best_side(load(choice, call.workspace), query, seat, call.watch)


@long_method
def deal(call: MethodCall, choice: RuleChoice, seats: int, phase: str, seed: int) -> Situation:
    return dealt(load(choice, call.workspace), seats, phase, seed)


@long_method
def face(call: MethodCall, choice: RuleChoice, card: LaidCard) -> str:
    return card_faces(call.rules(choice), [DescribedCard(card.type, card.fields)])


@method
def read(call: MethodCall, file: str) -> OpenTable:
    return open_table(call.workspace, call.workspace.own(file, YAML_SUFFIXES))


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
    call.workspace.apply([table_edit(call.workspace, key, choice, situation, version, replace)])
    return KeptTable(key, call.workspace.version(key))
