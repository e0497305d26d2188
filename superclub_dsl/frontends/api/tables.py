"""Tables: a YAML file, or the same data as a mapping."""

import os
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from superclub_dsl.app.scenarios.scenarios import load_table, run_table
from superclub_dsl.base import limits
from superclub_dsl.frontends.api.rules import Name, selection
from superclub_dsl.program.showing import as_plain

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
    max_steps: int = limits.STEPS,
) -> dict[str, Any]:
    """What `run --json` prints: `result`, `show`, `messages` and perhaps `explanation`. Raises RulesError."""
    loaded = load_table(_source(table), selection(expansions, variants, house, max_steps))
    outcome, program = run_table(loaded, explain), loaded.rules.program
    return {
        "result": as_plain(program, loaded.state, *outcome.result),
        "show": {text: as_plain(program, loaded.state, *shown) for text, shown in outcome.show.items()},
        "messages": outcome.said,
        **({"explanation": [note.to_json() for note in outcome.story]} if explain else {}),
    }


def odds(
    table: Table,
    *,
    seats: Sequence[str] = (),
    expansions: Iterable[Name] = (),
    variants: Mapping[str, object] | None = None,
    house: Name | None = None,
    max_steps: int = limits.STEPS,
) -> dict[str, Any]:
    """What `odds --json` prints: `exact`, `result`, `show`, `diagnostics` and so on. Raises RulesError."""
    from superclub_dsl.app.scenarios.odds import table_odds

    return table_odds(_source(table), selection(expansions, variants, house, max_steps), seats)
