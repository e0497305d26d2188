"""`--sweep`: one command for each value of a variant, and the value that is nearest to fair."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, NamedTuple, Unpack

from superclub_dsl.base import numbers
from superclub_dsl.base.diagnostics import Diagnostic, Location
from superclub_dsl.base.faults import Fault
from superclub_dsl.base.problems import Misuse, failed
from superclub_dsl.base.watch import UNWATCHED, Progress, Watch
from superclub_dsl.base.wire import to_json
from superclub_dsl.checker.cards.settings import read_settings
from superclub_dsl.files.data import Cell
from superclub_dsl.kernel.layout import seat_name
from superclub_dsl.lab.comparison import compare_loaded, trials_of
from superclub_dsl.lab.runs import Setup, load_for_run
from superclub_dsl.lab.worth import Wanted, worth
from superclub_dsl.rulesets.leaving import Spec, select
from superclub_dsl.rulesets.ruleset import Ruleset
from superclub_dsl.scenarios.odds import MAX_STATES, odds_of
from superclub_dsl.scenarios.scenario import Scenario, scenario_of

Figures = dict[str, Any]

MOST_VALUES = 100
_NUMBER = r"\s*(-?(?:\d{1,13}(?:\.\d{1,4})?|\.\d{1,4}))\s*"


class Sweep(NamedTuple):
    name: str
    values: range

    @classmethod
    def read(cls, text: str) -> "Sweep":
        """From `NAME=FROM..TO[:STEP]`. Raises Misuse."""
        found = re.fullmatch(rf"([^=]+)={_NUMBER}\.\.{_NUMBER}(?::{_NUMBER})?", text)
        if not found:
            raise Misuse(
                f"a sweep is written NAME=FROM..TO[:STEP], as in `bonus=0..2:0.5`, but this is `{text}`"
            )
        try:
            first, last, step = (numbers.from_text(each) for each in (found[2], found[3], found[4] or "1"))
        except Fault as fault:
            raise Misuse(f"in the sweep `{text}`, {fault.message}") from None
        if step <= 0 or last < first:
            raise Misuse(f"a sweep goes upward, by a step above 0, but this is `{text}`")
        values = range(first, last + 1, step)
        if len(values) > MOST_VALUES:
            raise Misuse(
                f"`{text}` has {len(values):,} values, and the limit is {MOST_VALUES}; take a longer step"
            )
        return cls(found[1].strip(), values)

    def setting(self, value: int) -> tuple[Cell, Cell]:
        option = Location(f"--sweep {self.name}")
        return Cell(self.name, option), Cell(numbers.to_text(value), option)

    def applied(self, rules: Ruleset) -> dict[int, Ruleset]:
        """All at once, so that a bad value is reported before any game is played."""
        varied = {
            value: rules.with_settings(rules.settings | read_settings(rules.context, [self.setting(value)]))
            for value in self.values
        }
        for each in varied.values():
            each.accept(each.check_cards())
        return varied

    def figures(self, results: Sequence[Figures], unfairness: Callable[[Figures], float | None]) -> Figures:
        """The results are those of the first values, or of all."""
        sweep = [
            {"value": numbers.to_plain(value)}
            | {key: part for key, part in result.items() if key != "diagnostics"}
            for value, result in zip(self.values, results, strict=False)
        ]
        judged = [(distance, each["value"]) for each in sweep if (distance := unfairness(each)) is not None]
        is_telling = len({distance for distance, _ in judged}) > 1 or len(judged) == 1
        return {"variant": self.name, "nearest": min(judged)[1] if is_telling else None, "sweep": sweep}


def sweep_odds(
    table: Scenario,
    sweep: str,
    seats: Sequence[str] = (),
    max_states: int = MAX_STATES,
    samples: int | None = None,
    watch: Watch = UNWATCHED,
) -> Figures:
    """What `odds --sweep --json` prints. Fair is even seats, or a condition that holds half the time."""
    swept, results, warnings = Sweep.read(sweep), list[Figures](), list[Diagnostic]()
    scenarios = [
        scenario_of(
            table.rules.with_settings(
                table.rules.settings | read_settings(table.rules.context, [swept.setting(value)])
            ),
            table.table,
            len(seats),
        )
        for value in swept.values
    ]

    def figures() -> Figures:
        sides = [*map(seat_name, scenarios[0].state.seats)]
        met = {outcome for each in results for outcome in each["result"]}
        sides = [each for each in [*sides, "true", "false"] if each in met]
        return swept.figures(
            results,
            lambda each: _spread([each["result"].get(side, 0.0) for side in sides]) if sides else None,
        )

    for scenario in scenarios:
        odds = odds_of(scenario, seats, max_states, samples)
        results.append({key: each for key, each in to_json(odds).items() if key != "diagnostics"})
        warnings += odds.diagnostics
        watch.on_progress(Progress(len(results), len(scenarios), figures))
        if watch.should_stop():
            break
    return watch.result(figures(), dict.fromkeys(warnings))


def _spread(shares: list[float]) -> float:
    """A lone side is weighed against all else."""
    return max(shares) - min(shares) if len(shares) > 1 else abs(2 * shares[0] - 1)


def sweep_compare(
    spec: Spec,
    sweep: str,
    variants: Sequence[tuple[str, object]],
    expansions: Sequence[str],
    games: int,
    watch: Watch = UNWATCHED,
    **setup: Unpack[Setup],
) -> Figures:
    """What `compare --sweep --json` prints. Each value is a trial, after any others."""
    game, selection = spec["game"], select(**spec["options"])
    baseline = load_for_run(game, selection)
    return sweep_compare_loaded(
        baseline, sweep, trials_of(game, selection, variants, expansions), games, watch, **setup
    )


def sweep_compare_loaded(
    baseline: Ruleset,
    sweep: str,
    others: Mapping[str, Ruleset],
    games: int,
    watch: Watch = UNWATCHED,
    **setup: Unpack[Setup],
) -> Figures:
    swept = Sweep.read(sweep)
    trials = {
        f"{swept.name}={numbers.to_text(value)}": rules for value, rules in swept.applied(baseline).items()
    }

    def with_sweep(figures: Figures) -> Figures:
        results = [
            figures | trial | {"trials": [trial]} for trial in figures["trials"] if trial["name"] in trials
        ]
        return figures | swept.figures(
            results,
            lambda each: _spread(
                [rate["rate"] for seat, rate in each["win_rates"].items() if seat != "none"]
            ),
        )

    def on_progress(progress: Progress) -> None:
        so_far = progress.so_far
        watch.on_progress(progress._replace(so_far=(lambda: with_sweep(so_far())) if so_far else None))

    every = {name: rules for name, rules in others.items() if name not in trials} | trials
    return with_sweep(
        compare_loaded(baseline, every, games, watch._replace(on_progress=on_progress), **setup)
    )


def sweep_worth(
    rules: Spec | Ruleset,
    sweep: str,
    wanted: Wanted,
    games: int | None = None,
    watch: Watch = UNWATCHED,
    **setup: Unpack[Setup],
) -> Figures:
    """What `worth --sweep --json` prints. Fair is where the cards do what plain ones of their price do.
    `games` is for each value."""
    swept, results = Sweep.read(sweep), list[Figures]()
    if not isinstance(rules, Ruleset):
        rules = load_for_run(rules["game"], select(**rules["options"]))
    heard: dict[Diagnostic, None] = {}

    def on_problem(problem: Diagnostic) -> None:
        if problem not in heard:
            heard[problem] = None
            watch.on_problem(problem)

    def figures(results: list[Figures]) -> Figures:
        first, left = results[0], len(swept.values) - len(results)
        swept_figures = swept.figures(results, _mispricing)
        return (
            {"diagnostics": [each.to_json() for each in heard]}
            | {key: first[key] for key in ("game", "title", "with", "seats", "seed")}
            | {
                "variants": rules.plain_settings(),
                "games": sum(each["games"] for each in results),
                "games_asked": sum(each["games_asked"] for each in results)
                + left * results[-1]["games_asked"],
            }
            | swept_figures
        )

    def on_progress(progress: Progress) -> None:
        before, latest = results[:], progress.so_far
        played = sum(each["games"] for each in before)
        total = played + (len(swept.values) - len(before)) * (progress.total or 0)
        so_far = (lambda: figures(before + ([latest()] if latest else []))) if before or latest else None
        watch.on_progress(Progress(played + progress.done, total, so_far))

    for varied in swept.applied(rules).values():
        results.append(
            worth(varied, wanted, games, Watch(on_progress, watch.should_stop, on_problem), **setup)
        )
        if watch.should_stop() or failed(results[-1]):
            break
    return figures(results)


def _mispricing(figures: Figures) -> float | None:
    gaps: Iterable[float | None] = (item.get("excess") for item in figures["items"])
    known = [abs(gap) for gap in gaps if gap is not None]
    return sum(known) / len(known) if known else None
