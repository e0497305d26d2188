"""How a front end follows long work, and stops it."""

from collections.abc import Callable
from typing import Any, NamedTuple


class Progress(NamedTuple):
    done: int
    total: int | None  # none where that can't be known
    so_far: Callable[[], dict[str, Any]] | None = None  # the result, were the work to stop here


class Watch(NamedTuple):
    """Both are called from the work's own thread, several times a second.

    Work that is stopped gives what it has.
    """

    on_progress: Callable[[Progress], None] = lambda progress: None
    should_stop: Callable[[], bool] = lambda: False


UNWATCHED = Watch()
