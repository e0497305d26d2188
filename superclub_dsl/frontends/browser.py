"""The Python that a shared file's worker starts. It runs only under Pyodide."""

import json
import os
import time
from collections.abc import Callable
from importlib import import_module
from pathlib import Path
from typing import Any
from zlib import crc32

from superclub_dsl.base import NotYetScaled, collect_rarely

_PACKAGE = Path(__file__).parents[1]
_SECONDS_BETWEEN_LOOKS = 0.05


def settle_in() -> None:
    """Makes the caches that were filled when the app was built fit, unless the code has changed since."""
    os.environ["SUPERCLUB_DSL_CACHE"] = str(_PACKAGE.parent / "cache")
    collect_rarely()
    # Caches know the code by its files' times, and these files were unpacked a moment ago.
    for package in ("syntax", "base"):
        for folder, _, names in os.walk(_PACKAGE / package):
            for path in () if "__pycache__" in folder else (Path(folder, name) for name in names):
                os.utime(path, (0, crc32(path.read_bytes()) >> 2))


def answerer(folder: str, worker: Any) -> Callable[[str], Any]:
    """`worker` is the JavaScript side, with `report`, `stopped`, `breathe` and `scale`."""
    settle_in()
    from superclub_dsl.protocol import Workshop

    for path in _PACKAGE.parent.glob("bots/*"):
        from superclub_dsl.bots import TrainedBot
        from superclub_dsl.seating import carry

        carry(TrainedBot.from_bytes(path.read_bytes()))
    workshop, ffi, due = Workshop(folder), import_module("pyodide.ffi"), 0.0

    def should_stop() -> bool:
        nonlocal due
        if time.monotonic() >= due:
            # Only a browser that can suspend WebAssembly lets a message in. Others end the worker instead.
            if ffi.can_run_sync():
                ffi.run_sync(worker.breathe())
            due = time.monotonic() + _SECONDS_BETWEEN_LOOKS
        return bool(worker.stopped())

    async def answer(request: str) -> str:
        while True:
            try:
                return workshop.answer(json.loads(request), worker.report, should_stop)
            except NotYetScaled as waiting:
                for each in waiting.wanted:
                    made = await worker.scale(ffi.to_js(each.content), *each.size, each.type, each.quality)
                    each.keep(made.to_bytes())

    return answer
