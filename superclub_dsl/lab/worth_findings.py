"""The figures of `worth` and of sweeps as text, for the terminal and the report alike."""

import math
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from superclub_dsl.base.diagnostics import counted, listed
from superclub_dsl.lab.findings import Figures, Grid, win_label
from superclub_dsl.lab.wording import margin_of, points

_MOST_SERIES = 12
_MOST_NAMED = 6


def ranked(figures: Figures) -> list[Figures]:
    """Cards and then traits, the strongest first."""
    return sorted(figures["items"], key=lambda item: (item["kind"], -item["effect"]))


def item_label(item: Figures) -> str:
    return f"{item['name']} (trait)" if item["kind"] == "trait" else str(item["name"])


def _amount(number: float | None) -> str:
    return (
        "-" if number is None else f"{round(number, 1 if abs(number) < 100 else 0):z,.1f}".removesuffix(".0")
    )


def _effect(figure: Figures) -> str:
    return f"{points(figure['effect'])} ±{100 * margin_of(figure):.1f}"


def _fair(item: Figures) -> str:
    if item.get("fair_low") is None:
        return "-"
    low, high = _amount(item["fair_low"]), _amount(item["fair_high"])
    if item["fair_high"] is None:
        return f"{low} or more"
    return low if low == high else f"{_amount(item['fair_price'])} ({low}-{high})"


def items_grid(figures: Figures) -> Grid:
    unit = figures["yardstick_unit"]
    rows = [
        [
            item_label(item),
            _effect(item),
            "-" if item.get("plays_like") is None else f"{item['plays_like']:.1f} {unit}".strip(),
            _fair(item),
            "-" if item.get("price") is None else f"{item['price']:g}",
            item["verdict"],
        ]
        for item in ranked(figures)
    ]
    head = ["", "points", "plays like", "fair price", "printed", "verdict"]
    used = [column for column in range(len(head)) if any(row[column] != "-" for row in rows)]
    return Grid([head[at] for at in used], [[row[at] for at in used] for row in rows])


def yardstick_grid(figures: Figures) -> Grid:
    return Grid(
        ["Plain card", "points", "price"],
        [
            [
                f"{level['level']:g} {figures['yardstick_unit']}".strip(),
                _effect(level),
                _amount(level["price"]) if level["printed"] else f"about {_amount(level['price'])}",
            ]
            for level in figures["yardstick"]
        ],
    )


def _names(items: list[Figures]) -> str:
    names = [item["name"] for item in items]
    return listed(
        names
        if len(names) <= _MOST_NAMED
        else [*names[: _MOST_NAMED - 1], f"{len(names) - _MOST_NAMED + 1} more"]
    )


def notes(figures: Figures) -> Iterator[str]:
    items, levels = ranked(figures), figures["yardstick"]
    yield (
        "Points are what one extra copy, given free, adds to a seat's chance of winning. "
        "Each ± and each range holds 19 times in 20, and the verdicts do so together."
    )
    if figures["games"] < figures["games_asked"]:
        yield "The run was stopped early, so the intervals are widened to allow for that."
    idle = [level for level in levels if level["low"] <= 0 and level["high"] < 3 * figures["margin"]]
    if len(idle) > 1:
        dearest = max(level["price"] for level in idle)
        yield (
            f"Plain cards that cost up to {_amount(dearest)} do next to nothing, "
            "so down there a fair price is a wide range."
        )
    dearest = max((level["price"] for level in levels if level["printed"]), default=math.inf)
    if beyond := [item for item in items if (item.get("fair_price") or 0) > 1.05 * dearest]:
        most = _amount(dearest)
        yield f"No plain card costs more than {most}, so the fair price of {_names(beyond)} is a projection."
    if not levels and any(item.get("price") is not None for item in items):
        yield "There are no fair prices, since the rules set `yardstick` for no card that has a price."
    unclear = [item for item in items if item["verdict"] == "unclear"]
    if short := [item for item in unclear if item["games_needed"]]:
        more = counted(max(item["games_needed"] for item in short), "more game")
        yield f"Too few games to judge {_names(short)}: that would take about {more}."
    elif figures["games_needed"]:
        more = counted(figures["games_needed"], "more game")
        yield f"A margin of {100 * figures['margin']:g} points would take about {more}."
    if slight := [item for item in unclear if not item["games_needed"] and item.get("fair_low") is None]:
        reach = 100 * max(max(-item["low"], item["high"]) for item in slight)
        yield f"Any effect of {_names(slight)} is under {reach:.1f} points. A smaller margin looks closer."
    if flat := [item for item in unclear if not item["games_needed"] and item.get("fair_low") is not None]:
        yield f"The plain cards differ too little to put a price on {_names(flat)}."


class Point(NamedTuple):
    value: float
    share: float
    low: float
    high: float


def sweep_series(figures: Figures) -> dict[str, list[Point]]:
    """What to chart against the variant: chances, or for `worth` effects."""
    series: dict[str, list[Point]] = {}
    for each in figures["sweep"]:
        if "items" in each:
            found = {item_label(item): (item["effect"], item["low"], item["high"]) for item in each["items"]}
        elif "win_rates" in each:
            found = {
                win_label(seat): (rate["rate"], rate["low"], rate["high"])
                for seat, rate in each["win_rates"].items()
            }
        else:
            found = {name: (chance, chance, chance) for name, chance in _chances(figures, each).items()}
        for name, figure in found.items():
            series.setdefault(name, []).append(Point(each["value"], *figure))
    moving = [name for name, found in series.items() if any(point.share for point in found)]
    return {name: series[name] for name in (moving or list(series))[:_MOST_SERIES]}


def _chances(figures: Figures, odds: Figures) -> dict[str, float]:
    """Of every outcome that any value has."""
    sweep = figures["sweep"]
    results = dict.fromkeys(outcome for each in sweep for outcome in each["result"])
    shown = dict.fromkeys(
        (text, outcome) for each in sweep for text in each["show"] for outcome in each["show"][text]
    )
    return {
        f"result: {outcome}": odds["result"].get(outcome, 0.0)
        for outcome in results
        if list(results) != ["none"] or not shown
    } | {f"{text}: {outcome}": odds["show"][text].get(outcome, 0.0) for text, outcome in shown}


def _lean(run: Figures) -> float:
    """Above 0 where the cards are too strong for their prices, or the first of two seats is ahead."""
    if "items" in run:
        return float(sum(item.get("excess") or 0 for item in run["items"]))
    shares = run.get("result") or {seat: each["rate"] for seat, each in run["win_rates"].items()}
    first, second = ("true", "false") if shares.keys() & {"true", "false"} else ("A", "B")
    return 0.0 if "C" in shares else float(shares.get(first, 0) - shares.get(second, 0))


def nearest_sentence(figures: Figures) -> str:
    sweep = figures["sweep"]
    is_worth = "items" in sweep[0]
    if figures["nearest"] is None:
        lacking = (
            "no card with a fair price is affected"
            if is_worth
            else "the variant doesn't move the result between seats"
        )
        return f"No value is nearer to fair than another: {lacking}."
    aim = "the printed prices" if is_worth else "even"
    sentence = f"Nearest to {aim}: {figures['variant']}={figures['nearest']:g}."
    series = sweep_series(figures).values()
    if len(sweep) > 1 and all(
        max(point.low for point in found) < min(point.high for point in found) for found in series
    ):
        return f"{sentence} But the values differ by no more than luck could explain."
    crossings = [
        (low["value"], high["value"])
        for low, high in pairwise(sweep)
        if _lean(low) * _lean(high) < 0 and figures["nearest"] in (low["value"], high["value"])
    ]
    if crossings:
        sentence += " The balance tips between {:g} and {:g}.".format(*crossings[0])
    elif len(sweep) > 1 and figures["nearest"] in (sweep[0]["value"], sweep[-1]["value"]):
        sentence += " That is an end of the sweep, so a value past it may be nearer."
    if not sweep[0].get("exact"):
        sentence += " These are estimates, so a value whose figures are close may be as good."
    return sentence
