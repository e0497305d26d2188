"""A progress bar on standard error, when that is a terminal."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager


@contextmanager
def progress_bar(total: int, noun: str) -> Iterator[Callable[..., None]]:
    """Gives a function to call with the number done, and perhaps a new total. The bar shows from the
    first call, and is wiped at the end."""
    if not sys.stderr.isatty():
        yield lambda done, total=None: None
        return
    from rich import progress
    from rich.console import Console

    bar = progress.Progress(
        progress.BarColumn(),
        progress.TextColumn(f"{{task.completed:,}} of {{task.total:,}} {noun}"),
        progress.TimeRemainingColumn(compact=True),
        progress.TextColumn("left. Ctrl-C stops early."),
        console=Console(stderr=True),
        transient=True,
        refresh_per_second=4,
        redirect_stdout=False,
    )
    task = bar.add_task(noun, total=total)

    def advance(done: int, total: int | None = None) -> None:
        bar.update(task, completed=done, total=total)
        bar.start()

    try:
        yield advance
    finally:
        if bar.live.is_started:
            bar.stop()
