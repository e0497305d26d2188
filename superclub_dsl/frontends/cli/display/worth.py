"""The figures of `worth`, and sweeps, as lines for the terminal."""

import sys
from collections.abc import Iterator

from superclub_dsl.frontends.cli.display.bars import can_draw_blocks
from superclub_dsl.frontends.cli.display.simulation import grid_lines, heading_lines, wrapped
from superclub_dsl.frontends.cli.display.terminal import Paint
from superclub_dsl.lab import worth_findings
from superclub_dsl.lab.findings import Figures
from superclub_dsl.lab.wording import percent, points

_BAR = 44


def worth_lines(figures: Figures, paint: Paint) -> Iterator[str]:
    yield from heading_lines(figures, figures, paint)
    if "sweep" not in figures:
        yield from grid_lines(worth_findings.items_grid(figures), paint)
        yield from grid_lines(worth_findings.yardstick_grid(figures), paint)
    for run in figures.get("sweep", ()):
        yield from ("", paint(f"{figures['variant']}={run['value']:g}", "blue"))
        yield from list(grid_lines(worth_findings.items_grid(run), paint))[1:]
    yield ""
    for note in dict.fromkeys(
        note for run in figures.get("sweep", [figures]) for note in worth_findings.notes(run)
    ):
        yield from wrapped(note, paint, rest="  ")
    yield from sweep_lines(figures, paint)


def sweep_lines(figures: Figures, paint: Paint) -> Iterator[str]:
    """Nothing, unless it was a sweep. All the bars share one scale, which takes in 0."""
    if "sweep" not in figures:
        return
    series = worth_findings.sweep_series(figures)
    shares = [0.0, *(point.share for found in series.values() for point in found)]
    least, scale = min(shares), _BAR / (max(shares) - min(shares) or 1)
    block = "█" if can_draw_blocks(sys.stdout.encoding) else "#"
    written = points if "items" in figures["sweep"][0] else percent
    width = max(len(f"{each['value']:g}") for each in figures["sweep"])
    for name, found in series.items():
        yield from ("", paint(f"{name}, by {figures['variant']}", "bold"))
        for point in found:
            start, end = sorted(round((each - least) * scale) for each in (0, point.share))
            bar = " " * start + block * (end - start)
            yield (
                paint(f"  {point.value:>{width}g}  {written(point.share):>6}  ") + paint(bar.rstrip(), "cyan")
            ).rstrip()
    yield ""
    yield from wrapped(worth_findings.nearest_sentence(figures), paint)
