"""Scenarios ("tables"): a YAML file, or the same data as a mapping."""

import os
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from superclub_dsl.base.problems import STEP_LIMIT
from superclub_dsl.frontends.api.rules import Name, selection
from superclub_dsl.scenarios.scenarios import load_scenario, run_scenario

Table = Name | Mapping[str, Any]


def _source(table: Table) -> str | Mapping[str, Any]:
    return table if isinstance(table, Mapping) else os.fspath(table)


def run(
    table: Table,
    *,
    explain: bool = False,
    expansions: Iterable[Name] = (),
    variants: Mapping[str, object] | None = None,
    house: Name | None = None,
    max_steps: int = STEP_LIMIT,
) -> dict[str, Any]:
    """What `run --json` prints: `result`, `show`, `messages` and perhaps `explanation`. Raises RulesError."""
    scenario = load_scenario(_source(table), selection(expansions, variants, house, max_steps))
    return run_scenario(scenario, explain).report


def odds(
    table: Table,
    *,
    seats: Sequence[str] = (),
    sweep: str | None = None,
    expansions: Iterable[Name] = (),
    variants: Mapping[str, object] | None = None,
    house: Name | None = None,
    max_steps: int = STEP_LIMIT,
) -> dict[str, Any]:
    """What `odds --json` prints: `exact`, `result`, `show`, `diagnostics` and so on. Raises RulesError."""
    from superclub_dsl.scenarios.odds import table_odds

    chosen = selection(expansions, variants, house, max_steps)
    if sweep is None:
        return table_odds(_source(table), chosen, seats)
    from superclub_dsl.lab.sweeps import sweep_odds

    return sweep_odds(_source(table), chosen, sweep, seats)
