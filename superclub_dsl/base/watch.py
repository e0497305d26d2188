"""How a front end follows long work, and stops it."""

from collections.abc import Callable, Iterable
from typing import Any, NamedTuple

from superclub_dsl.base.diagnostics import Diagnostic


class Progress(NamedTuple):
    done: int
    total: int | None  # none where that can't be known
    so_far: Callable[[], Any] | None = None  # the result, were the work to stop here
    doing: str = ""  # what comes before the work itself, such as "training"


class Watch(NamedTuple):
    """All are called from the work's own thread, and the first two several times a second.

    Work that is stopped gives what it has.
    """

    on_progress: Callable[[Progress], None] = lambda progress: None
    should_stop: Callable[[], bool] = lambda: False
    # Hears each of a result's `diagnostics` as it is found, with the excerpt that JSON leaves out.
    on_problem: Callable[[Diagnostic], None] = lambda problem: None

    def told(self, diagnostics: Iterable[Diagnostic]) -> list[Diagnostic]:
        """For a result's `diagnostics`. Each is also told to `on_problem`."""
        found = list(diagnostics)
        for each in found:
            self.on_problem(each)
        return found


UNWATCHED = Watch()
