"""Charts as SVG to put in a page. Their labels stay text, so they can be searched and read aloud."""

import io
import re
import warnings
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from itertools import pairwise
from typing import Any, NamedTuple

import attrs
import matplotlib
from markupsafe import Markup, escape
from matplotlib.figure import Figure
from matplotlib.ticker import FuncFormatter, MaxNLocator, PercentFormatter

from superclub_dsl.base import inert
from superclub_dsl.lab.sweeps import Sweep

# Told apart by people with any common kind of colour blindness.
BLUE, ORANGE, GREY, INK = "#2b6cb0", "#d9730d", "#9aa5b1", "#1f2933"

_WIDE, _NARROW = 8.6, 4.1  # inches
_LONGEST_LABEL = 32
_STYLE: dict[Any, Any] = {
    "svg.fonttype": "none",
    "svg.hashsalt": "report",  # the same figures give the same page
    "text.parse_math": False,  # a name may hold dollar signs
    "font.size": 9,
    "text.color": INK,
    "axes.edgecolor": GREY,
    "axes.labelcolor": "#52606d",
    "axes.axisbelow": True,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.spines.left": False,
    "grid.color": "#e4e7eb",
    "xtick.color": GREY,
    "xtick.labelcolor": "#52606d",
    "ytick.labelcolor": INK,
    "ytick.major.size": 0,
    "legend.frameon": False,
}


class Bar(NamedTuple):
    label: str
    value: float
    low: float
    high: float
    colour: str = BLUE


class _Chart:
    def __init__(self, width: float, height: float) -> None:
        self.figure = Figure((width, height), layout="constrained")
        self.axes = self.figure.subplots()

    def label_rows(self, labels: Sequence[str]) -> None:
        self.axes.set_yticks(range(len(labels)), [_label(text) for text in labels])
        self.axes.set_ylim(len(labels) - 0.4, -0.6)
        self.axes.grid(axis="x")

    def svg(self, description: str) -> Markup:
        text, unsigned = io.StringIO(), dict.fromkeys(["Creator", "Date", "Format", "Type"])
        self.figure.savefig(text, format="svg", transparent=True, metadata=unsigned)
        drawing = text.getvalue().partition("<svg ")[2]
        # Group ids would repeat from chart to chart, and a style sheet would reach the whole page.
        drawing = re.sub(r'(?<=<g) id="[^"]*"|<style.*?</style>', "", drawing, flags=re.DOTALL)
        return Markup(f'<svg role="img" aria-label="{escape(inert(description))}" {drawing}')


def _label(text: str) -> str:
    text = inert(" ".join(text.split()))
    return text if len(text) <= _LONGEST_LABEL else text[: _LONGEST_LABEL - 1] + "…"


@contextmanager
def _chart(width: float, height: float) -> Iterator[_Chart]:
    # The browser draws the letters, so it doesn't matter which ones matplotlib's own font lacks.
    with matplotlib.rc_context(), warnings.catch_warnings(action="ignore", category=UserWarning):
        matplotlib.rcdefaults()
        matplotlib.rcParams.update(_STYLE)
        yield _Chart(width, height)


def share_bars(rows: Sequence[Bar], description: str) -> Markup:
    """Bars from 0% to 100%, with whiskers where there is an interval."""
    with _chart(_WIDE, 0.55 + len(rows) * (0.36 if len(rows) < 8 else 0.22)) as chart:
        axes = chart.axes
        for number, row in enumerate(rows):
            axes.barh(number, row.value, 0.62, color=row.colour)
            if row.low < row.high:
                axes.plot([row.low, row.high], [number] * 2, color=INK, linewidth=1.2, marker="|")
            axes.text(row.high + 0.01, number, f"{row.value:.1%}", va="center")
        axes.set_xlim(0, 1.08)
        axes.xaxis.set_major_formatter(PercentFormatter(1, 0))
        chart.label_rows([row.label for row in rows])
        return chart.svg(description)


def dots(rows: Sequence[Bar], mark: float, axis: str, shares: bool, narrow: bool = False) -> Markup:
    """Each estimate with its interval, against a line at `mark`."""
    with _chart(_NARROW if narrow else _WIDE, 0.75 + 0.24 * len(rows)) as chart:
        axes = chart.axes
        axes.axvline(mark, color=INK, linewidth=0.8, linestyle="--")
        for number, row in enumerate(rows):
            axes.plot([row.low, row.high], [number] * 2, color=row.colour, linewidth=2)
            axes.plot(row.value, number, "o", color=row.colour, markersize=6)
        reach = 1.1 * max(max(row.high - mark, mark - row.low) for row in rows) or 1
        axes.set_xlim(
            max(mark - reach, -0.02) if shares else -reach, min(mark + reach, 1.02) if shares else reach
        )
        axes.xaxis.set_major_locator(MaxNLocator(4 if narrow else 8, steps=[1, 2, 5, 10]))
        axes.xaxis.set_major_formatter(
            PercentFormatter(1) if shares else FuncFormatter(lambda value, _: f"{value:+g}" if value else "0")
        )
        axes.set_xlabel(_label(axis) if narrow else axis)
        chart.label_rows([row.label for row in rows])
        return chart.svg(axis)


def histogram(bars: Sequence[Sequence[float]], mean: float, name: str) -> Markup:
    values, games = [bar[0] for bar in bars], sum(bar[1] for bar in bars)
    step = min((after - before for before, after in pairwise(values)), default=1)
    with _chart(_NARROW, 1.8) as chart:
        axes = chart.axes
        width = 0.85 * max(step, (values[-1] - values[0]) / 80)
        axes.bar(values, [bar[1] / games for bar in bars], width, color=BLUE)
        axes.axvline(mean, color=ORANGE, linewidth=1.5)
        axes.set_xlim(values[0] - step, values[-1] + step)
        if len(values) <= 4:
            axes.set_xticks(values)
        else:
            axes.xaxis.set_major_locator(MaxNLocator(7, steps=[1, 2, 5, 10], integer=step >= 1))
        axes.yaxis.set_major_locator(MaxNLocator(4, steps=[1, 2, 5, 10]))
        axes.yaxis.set_major_formatter(FuncFormatter(lambda value, _: f"{100 * value:g}%"))
        axes.grid(axis="y")
        return chart.svg(f"The share of games with each value of {name}")


def scatter(points: Sequence[tuple[float, float]], mark: float) -> Markup:
    """Pick rate against win rate."""
    with _chart(_WIDE, 2.8) as chart:
        axes = chart.axes
        axes.axhline(mark, color=INK, linewidth=0.8, linestyle="--")
        axes.plot(*zip(*points, strict=True), "o", color=BLUE, alpha=0.5, markeredgewidth=0)
        axes.set(xlim=(-0.02, 1.02), xlabel="picked when offered", ylabel="holder won")
        axes.xaxis.set_major_formatter(PercentFormatter(1, 0))
        axes.yaxis.set_major_formatter(PercentFormatter(1, 0))
        axes.grid()
        return chart.svg("Each card's pick rate against its win rate")


def against_price(plain: Sequence[tuple[float, Bar]], cards: Sequence[tuple[float, Bar]]) -> Markup:
    """Each is at its price. The plain cards are a line with a band."""
    with _chart(_WIDE, 4.6) as chart:
        axes = chart.axes
        axes.axhline(0, color=INK, linewidth=0.8, linestyle="--")
        prices = [price for price, _ in plain]
        lows, highs = [each.low for _, each in plain], [each.high for _, each in plain]
        axes.fill_between(prices, lows, highs, color=GREY, alpha=0.25, linewidth=0)
        axes.plot(prices, [each.value for _, each in plain], color=GREY, marker=".")
        for price, card in cards:
            axes.plot([price] * 2, [card.low, card.high], color=card.colour, linewidth=1.2)
            axes.plot(price, card.value, "o", color=card.colour)
            axes.annotate(
                _label(card.label), (price, card.value), (5, -3), textcoords="offset points", size=8
            )
        axes.set(xlabel="printed price", ylabel="effect on winning, in percentage points")
        axes.margins(x=0.1)
        axes.grid()
        return chart.svg("Each card's effect against its price")


def lines(sweep: Sweep, up: str) -> Markup:
    measure = sweep.aimed_measure
    shown, scale, up = ([measure], 1, _label(f"mean {measure.name}")) if measure else (sweep.series, 100, up)
    with _chart(_WIDE, 3.6) as chart:
        axes, drawn = chart.axes, []
        for series in shown:
            at, shares, lows, highs = zip(*map(attrs.astuple, series.points), strict=True)
            drawn += axes.plot(at, shares, marker="o")
            axes.fill_between(at, lows, highs, color=drawn[-1].get_color(), alpha=0.15, linewidth=0)
        if sweep.nearest is not None:
            axes.axvline(sweep.nearest, color=INK, linewidth=0.8, linestyle="--")
        if sweep.target:
            axes.axhline(sweep.target.value, color=INK, linewidth=0.8, linestyle=":")
        axes.set(xlabel=_label(sweep.variant), ylabel=up)
        axes.yaxis.set_major_formatter(FuncFormatter(lambda value, _: f"{scale * value:zg}"))
        axes.legend(drawn, [_label(each.name) for each in shown], loc="upper left", bbox_to_anchor=(1, 1))
        axes.grid()
        return chart.svg(f"{up}, for each value of {sweep.variant}")
