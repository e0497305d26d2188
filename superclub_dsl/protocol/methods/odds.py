"""The Odds screen: a situation laid out by hand."""

from typing import Any

from superclub_dsl.files.card_lists import YAML_SUFFIXES
from superclub_dsl.protocol.calls import Call, long_method, method
from superclub_dsl.publish.faces import Described, card_faces
from superclub_dsl.rulesets.leaving import Spec
from superclub_dsl.scenarios.layouts import plays, suggestions, table_files
from superclub_dsl.scenarios.layouts.chances import layout_odds
from superclub_dsl.scenarios.layouts.layout import Layout, Side
from superclub_dsl.scenarios.layouts.pieces import pieces as pieces_of
from superclub_dsl.scenarios.layouts.totals import totals as totals_of


@long_method
def pieces(call: Call, spec: Spec, seats: int | None = None) -> dict[str, Any]:
    return pieces_of(call.folder.spec(spec), seats)


@long_method
def totals(call: Call, spec: Spec, layout: Layout) -> list[dict[str, Any]]:
    return totals_of(call.folder.spec(spec), layout)


@long_method
def chances(call: Call, spec: Spec, layout: Layout, bot: str = "greedy") -> dict[str, Any]:
    return layout_odds(call.folder.spec(spec), layout, bot, call.watch)


@long_method
def once(call: Call, spec: Spec, layout: Layout, seed: int, bot: str) -> dict[str, Any]:
    return plays.play_once(call.folder.spec(spec), layout, seed, bot)


@long_method
def trends(call: Call, spec: Spec, layout: Layout, bot: str) -> dict[str, Any]:
    return plays.trends(call.folder.spec(spec), layout, bot, call.watch)


@long_method
def best(call: Call, spec: Spec, layout: Layout, seat: int) -> Side:
    return suggestions.best_side(call.folder.spec(spec), layout, seat)


@long_method
def deal(call: Call, spec: Spec, seats: int, phase: str, seed: int) -> Layout:
    return suggestions.dealt_layout(call.folder.spec(spec), seats, phase, seed)


@long_method
def face(call: Call, spec: Spec, card: Described) -> dict[str, Any]:
    return {"html": card_faces(call.rules(spec), [card])}


@method
def read(call: Call, file: str) -> dict[str, Any]:
    return table_files.open_layout(call.folder.path(file, YAML_SUFFIXES).as_posix())


@method
def save(call: Call, file: str, spec: Spec, layout: Layout, version: str | None) -> dict[str, Any]:
    file = call.folder.path(file, YAML_SUFFIXES).as_posix()
    return table_files.save_layout(file, call.folder.spec(spec), layout, version) | {"file": file}
