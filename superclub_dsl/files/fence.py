"""Keeps some work to one folder, whichever paths its rules, tables and house files name."""

import os
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from pathlib import Path

from superclub_dsl.base.diagnostics import Diagnostic, Location, RulesError

_fence: ContextVar[tuple[Path, Sequence[Path]] | None] = ContextVar("fence", default=None)


@contextmanager
def fenced(folder: Path, readable: Sequence[Path] = ()) -> Iterator[None]:
    """Within this, files are written only in `folder`, and read only there and in `readable`."""
    before = _fence.set((folder, readable))
    try:
        yield
    finally:
        _fence.reset(before)


def check_inside(path: Path, writing: bool = False) -> None:
    """Raises RulesError for a path that leads out of the fence, links resolved."""
    if (fence := _fence.get()) is None:
        return
    folder, readable = fence
    real = Path(os.path.realpath(path))
    if not any(real.is_relative_to(each) for each in (folder, *(() if writing else readable))):
        message = f"`{path}` is outside the workshop's folder"
        help = "copy it into the folder, or open the workshop on a folder that holds both"
        raise RulesError(Diagnostic("outside-folder", message, Location(str(path)), help))
