"""The Balance screen: the lab's runs, cut down to what the page draws."""

from collections.abc import Callable
from functools import partial
from typing import TypedDict

import attrs

from superclub_dsl.base.numbers import to_plain
from superclub_dsl.base.problems import Diagnostic, Misuse, RulesError
from superclub_dsl.base.watch import Progress, Watch
from superclub_dsl.bots.registry import BOTS
from superclub_dsl.lab import findings, sweeps, worth_findings
from superclub_dsl.lab import simulation as simulations
from superclub_dsl.lab import worth as pricing
from superclub_dsl.lab.comparison import compare_loaded
from superclub_dsl.lab.findings import Figures
from superclub_dsl.lab.runs import Setup
from superclub_dsl.lab.worth.offers import priceable, suggested_price
from superclub_dsl.program.types import BOOL, NUMBER
from superclub_dsl.protocol.calls import Call, long_method, problem
from superclub_dsl.rulesets.catalogue import list_variants
from superclub_dsl.rulesets.leaving import Spec
from superclub_dsl.seating.names import USUAL_BOT

_EACH_END = 4


class Players(TypedDict):
    seats: list[str]
    seed: int


class Trial(TypedDict):
    name: str
    spec: Spec


@long_method
def subjects(call: Call, spec: Spec) -> Figures:
    """What there is to ask about."""
    rules = call.rules(spec)
    program = rules.program
    try:
        stock, unpriceable = priceable(rules), []
    except RulesError as error:
        stock, unpriceable = {"own": [], "all": [], "price_fields": {}}, error.diagnostics
    return stock | {
        "unpriceable": [*map(problem, unpriceable)],
        "seat_range": program.seat_range,
        "usual_seats": program.usual_seats,
        "bots": list(BOTS),
        "usual_bot": USUAL_BOT,
        "pricing_bot": pricing.DEFAULT_BOT,
        "variants": [
            attrs.asdict(entry)
            | {
                "type": {BOOL: "switch", NUMBER: "number"}.get(variant.type, "other"),
                "bounds": variant.bounds and [*map(to_plain, variant.bounds)],
                "own": not variant.site[0].bundled,
            }
            for variant, entry in zip(program.variants, list_variants(rules), strict=True)
        ],
    }


@long_method
def worth(call: Call, spec: Spec, wanted: pricing.Wanted, players: Players) -> Figures:
    return _run(call, partial(pricing.worth, call.rules(spec), wanted, None), players, _worth)


@long_method
def simulate(call: Call, spec: Spec, games: int, players: Players) -> Figures:
    return _run(call, partial(simulations.simulate, call.rules(spec), games), players, _simulation)


@long_method
def compare(call: Call, spec: Spec, trials: list[Trial], games: int, players: Players) -> Figures:
    if not trials:
        raise Misuse("there is no change to try")
    changed = {each["name"]: call.rules(each["spec"]) for each in trials}
    return _run(call, partial(compare_loaded, call.rules(spec), changed, games), players, _comparison)


@long_method
def sweep(
    call: Call,
    spec: Spec,
    values: str,
    players: Players,
    games: int | None = None,
    wanted: pricing.Wanted | None = None,
) -> Figures:
    """`values` is as for `--sweep`. It seeks fair prices for what is `wanted`, or else even seats."""
    rules = call.rules(spec)
    if wanted is None:
        return _run(
            call, partial(sweeps.sweep_compare_loaded, rules, values, {}, games or 0), players, _sweep
        )
    return _run(call, partial(sweeps.sweep_worth, rules, values, wanted, games), players, _sweep)


def _run(
    call: Call, use_case: Callable[..., Figures], players: Players, drawn: Callable[[Figures], Figures]
) -> Figures:
    """On every core, where there are processes. Figures on the way have the shape of the last."""
    heard: list[Diagnostic] = []

    def shown(figures: Figures) -> Figures:
        facts = {key: figures[key] for key in ("games", "games_asked", "seats", "seed")}
        return facts | {"problems": [*map(problem, heard)]} | drawn(figures)

    def on_progress(progress: Progress) -> None:
        so_far = progress.so_far
        call.watch.on_progress(progress._replace(so_far=(lambda: shown(so_far())) if so_far else None))

    setup = Setup(seats=players["seats"], seed=players["seed"], jobs=None)
    return shown(use_case(Watch(on_progress, call.watch.should_stop, heard.append), **setup))


def _worth(figures: Figures) -> Figures:
    return {
        "items": [item | {"suggested": suggested_price(item, figures)} for item in figures["items"]],
        "yardstick": figures["yardstick"],
        "unit": figures["yardstick_unit"],
        "notes": list(worth_findings.notes(figures)),
    }


def _simulation(figures: Figures) -> Figures:
    def holdings(things: list[Figures]) -> list[Figures]:
        standouts = {id(each) for each in findings.own_first(things, _EACH_END)}
        ranked = findings.own_first(things, len(things))
        return [each | {"stands_out": id(each) in standouts} for each in ranked]

    return {key: figures[key] for key in ("win_rates", "measures", "rules")} | {
        "cards": holdings(figures["cards"]),
        "traits": holdings(figures["traits"]),
        "shared_wins": sum(each["games"] for each in figures["winners"] if len(each["seats"]) > 1),
        "never_taken": findings.never_taken(figures),
    }


def _comparison(figures: Figures) -> Figures:
    def trial(each: Figures) -> Figures:
        grid, changes = findings.differences_grid(figures["baseline"], each), each["differences"]
        measures = figures["baseline"]["measures"] | each["measures"]
        drawn = [*changes["wins"].values(), *map(changes["measures"].get, measures)]
        return {
            "name": each["name"],
            "verdict": each["verdict"],
            "is_shared": bool(each["hint"]),
            "rows": [
                dict(zip(("name", "before", "after", "change", "interval", "reading"), row, strict=True))
                | {"is_wins": at < len(changes["wins"]), "figure": figure}
                for at, (row, figure) in enumerate(zip(grid.rows, drawn, strict=True))
                if row[0] != findings.win_label("none") or changes["wins"]["none"]["games_changed"]
            ],
        }

    return {"trials": [*map(trial, figures["trials"])], "notes": [findings.intervals_sentence(figures)]}


def _sweep(figures: Figures) -> Figures:
    runs = figures["sweep"]
    measures: dict[str, list[Figures]] = {}
    for run in runs:
        for name, each in run.get("measures", {}).items():
            if each["games"]:
                point = worth_findings.Point(run["value"], each["mean"], each["low"], each["high"])
                measures.setdefault(name, []).append(point._asdict())
    series = worth_findings.sweep_series(figures)
    return {
        "variant": figures["variant"],
        "nearest": figures["nearest"],
        "is_worth": "items" in runs[0],
        "sentence": worth_findings.nearest_sentence(figures),
        "series": [{"name": name, "points": [each._asdict() for each in series[name]]} for name in series],
        "measures": [{"name": name, "points": points} for name, points in measures.items()],
        "verdicts": [
            {worth_findings.item_label(item): item["verdict"] for item in run.get("items", ())}
            for run in runs
        ],
    }
