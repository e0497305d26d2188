"""Chooses the charts for a simulation, a comparison or a pricing, and fills in the page."""

from statistics import fmean
from typing import Any

import jinja2
from markupsafe import Markup

from superclub_dsl.base.inert import inert
from superclub_dsl.lab import findings, worth_findings
from superclub_dsl.lab.findings import Figures
from superclub_dsl.lab.report import charts
from superclub_dsl.lab.report.charts import BLUE, GREY, INK, ORANGE, Estimate
from superclub_dsl.workspace.names import stem

_EACH_END = 10
_MOST_RULES = 30
_FEWEST_POINTS = 8
_EFFECT = "effect on winning, in percentage points"
_VERDICT_COLOURS = {"underpriced": BLUE, "helps": BLUE, "overpriced": ORANGE, "harms": ORANGE, "fair": INK}


def _page(template: str, figures: Figures, **content: Any) -> str:
    environment = jinja2.Environment(
        loader=jinja2.PackageLoader("superclub_dsl.lab.report", "."),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        finalize=lambda value: inert(value) if type(value) is str else value,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    by_chance = [
        f"{stem(each['file'])}, line {each['line']}: {each['message']}"
        for each in figures["diagnostics"]
        if each["code"] == "random-choice" and each["file"]
    ]
    return environment.get_template(template).render(
        figures=figures, findings=findings, worth_findings=worth_findings, by_chance=by_chance, **content
    )


def simulation_page(summary: Figures) -> str:
    fair = fmean(each["rate"] for name, each in summary["win_rates"].items() if name != "none")
    wins = [
        Estimate(row[0], rate["rate"], rate["low"], rate["high"], GREY if name == "none" else BLUE)
        for row, (name, rate) in zip(
            findings.wins_grid(summary).rows, summary["win_rates"].items(), strict=True
        )
    ]
    picked = [
        (card["pick_rate"], card["win_rate"])
        for card in summary["cards"]
        if card["offered"] and card["held"] >= findings.FEWEST_HOLDERS
    ]
    return _page(
        "simulation.html.jinja",
        summary,
        summary=summary,
        wins_chart=charts.share_bars(wins, "The share of games that each seat won"),
        histograms={
            name: charts.histogram(measure["histogram"], measure["mean"], name)
            for name, measure in summary["measures"].items()
            if measure["games"]
        },
        rules_chart=_rules_chart(summary),
        traits_chart=_win_rates_chart(summary["traits"], fair),
        cards_chart=_win_rates_chart(summary["cards"], fair),
        picks_chart=len(picked) >= _FEWEST_POINTS and charts.scatter(picked, fair),
    )


def _rules_chart(summary: Figures) -> Markup | None:
    """Only the rules that apply in some games and not in others: the rest would be full or empty bars."""
    shares = [(rule["name"], rule["games"] / summary["games"]) for rule in summary["rules"]]
    rows = [Estimate(name, share, share, share) for name, share in shares if 0 < share < 1][-_MOST_RULES:]
    return charts.share_bars(rows, "The share of games in which each rule applied") if rows else None


def _win_rates_chart(things: list[Figures], fair: float) -> Markup | None:
    rows = [
        Estimate(
            str(each["name"]),
            each["win_rate"],
            each["low"],
            each["high"],
            BLUE if each["low"] > fair else ORANGE if each["high"] < fair else GREY,
        )
        for each in findings.own_first(things, _EACH_END)
        if each["held"]
    ]
    return charts.dots(rows, fair, "share of games won by a seat that held it", shares=True) if rows else None


def comparison_page(comparison: Figures) -> str:
    baseline, trials = comparison["baseline"], comparison["trials"]
    wins = [
        _change(
            findings.win_label(outcome) if len(trials) == 1 else f"{outcome}: {trial['name']}",
            trial["differences"]["wins"][outcome],
            100,
        )
        for outcome in baseline["wins"]
        for trial in trials
        if outcome != "none" or any(each["wins"]["none"] for each in [baseline, *trials])
    ]
    measures = {
        name: [
            _change(trial["name"], trial["differences"]["measures"][name])
            for trial in trials
            if name in trial["differences"]["measures"]
        ]
        for name in baseline["measures"]
    }
    return _page(
        "comparison.html.jinja",
        comparison,
        summary=baseline,
        sweep_chart=_sweep_chart(comparison, "games won, in percent"),
        wins_chart=charts.dots(
            wins, 0, "change in the share of games won, in percentage points", shares=False
        ),
        measure_charts={
            name: charts.dots(rows, 0, "change in the mean", shares=False, narrow=True)
            for name, rows in measures.items()
            if rows
        },
    )


def _change(label: str, change: Figures, scale: float = 1) -> Estimate:
    colour = GREY if change["within_noise"] else BLUE if change["difference"] > 0 else ORANGE
    return Estimate(
        label, scale * change["difference"], scale * change["low"], scale * change["high"], colour
    )


def _sweep_chart(figures: Figures, up: str) -> Markup | None:
    if "sweep" not in figures:
        return None
    return charts.lines(worth_findings.sweep_series(figures), figures["variant"], up, figures["nearest"])


def worth_page(figures: Figures) -> str:
    runs = [
        {
            "title": f"{figures['variant']}={run['value']:g}" if "sweep" in figures else "What each is worth",
            "figures": run,
            "prices_chart": _prices_chart(run),
            "effects_chart": "sweep" not in figures
            and charts.dots([*map(_effect, worth_findings.ranked(run))], 0, _EFFECT, shares=False),
        }
        for run in figures.get("sweep", [figures])
    ]
    return _page(
        "worth.html.jinja", figures, summary=figures, runs=runs, sweep_chart=_sweep_chart(figures, _EFFECT)
    )


def _prices_chart(run: Figures) -> Markup | None:
    cards = [(item["price"], _effect(item)) for item in run["items"] if item.get("price") is not None]
    plain = [(level["price"], _effect(level)) for level in run["yardstick"]]
    return charts.against_price(plain, cards) if cards else None


def _effect(item: Figures) -> Estimate:
    colour = _VERDICT_COLOURS.get(item.get("verdict", ""), GREY)
    return Estimate(item.get("name", ""), 100 * item["effect"], 100 * item["low"], 100 * item["high"], colour)
