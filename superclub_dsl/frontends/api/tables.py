"""Tables: a YAML file, or the same data as a mapping."""

import os
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from superclub_dsl.base import STEP_LIMIT, to_json
from superclub_dsl.frontends.api.rules import Name, rule_choice
from superclub_dsl.scenarios import TableSource, load_scenario, play_once
from superclub_dsl.workspace import Workspace


def _source(table: Name | Mapping[str, object]) -> TableSource:
    return table if isinstance(table, Mapping) else os.fspath(table)


def run(
    table: Name | Mapping[str, object],
    *,
    explain: bool = False,
    expansions: Iterable[Name] = (),
    variants: Mapping[str, object] | None = None,
    house: Name | None = None,
    max_steps: int = STEP_LIMIT,
    allow: Iterable[Name] = (),
) -> Any:
    """What `run --json` prints: `result`, `show`, `messages` and perhaps `explanation`. Raises RulesError."""
    choice = rule_choice("", expansions, variants, house, max_steps, allow)
    return to_json(play_once(load_scenario(_source(table), choice, Workspace()), explain))


def odds(
    table: Name | Mapping[str, object],
    *,
    seats: Sequence[str] = (),
    sweep: str | None = None,
    expansions: Iterable[Name] = (),
    variants: Mapping[str, object] | None = None,
    house: Name | None = None,
    max_steps: int = STEP_LIMIT,
    allow: Iterable[Name] = (),
) -> Any:
    """What `odds --json` prints: `exact`, `result`, `show`, `diagnostics` and so on. Raises RulesError."""
    from superclub_dsl.scenarios import odds_of

    choice = rule_choice("", expansions, variants, house, max_steps, allow)
    scenario = load_scenario(_source(table), choice, Workspace(), len(seats))
    if sweep is None:
        return to_json(odds_of(scenario, seats))
    from superclub_dsl.lab import sweep_odds

    return to_json(sweep_odds(scenario, sweep, seats))
