"""A progress bar on standard error, when that is a terminal."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from superclub_dsl.base import Progress, inert


@contextmanager
def progress_bar(counting: str = "games") -> Iterator[Callable[[Progress], None]]:
    """The bar shows from the first call, and is wiped at the end."""
    if not sys.stderr.isatty():
        yield lambda progress: None
        return
    from rich import progress as rich
    from rich.console import Console

    bar = rich.Progress(
        rich.TextColumn("{task.description}", markup=False),
        rich.BarColumn(bar_width=None),
        rich.TextColumn("{task.fields[count]} " + counting),
        rich.TimeRemainingColumn(compact=True),
        rich.TextColumn("left. Ctrl-C stops."),
        console=Console(stderr=True),
        transient=True,
        refresh_per_second=4,
        redirect_stdout=False,
    )
    task = bar.add_task("", total=None, count="")

    def advance(progress: Progress) -> None:
        doing = inert(progress.doing[:1].upper() + progress.doing[1:]) or "Playing"  # it may name a card
        if doing != bar.tasks[0].description or progress.done < bar.tasks[0].completed:
            bar.reset(task, description=doing, count="")
        count = f"{progress.done:,}" + (f" of {progress.total:,}" if progress.total else "")
        bar.update(task, completed=progress.done, total=progress.total, count=count)
        bar.start()

    try:
        yield advance
    finally:
        if bar.live.is_started:
            bar.stop()
