"""What code in the native subset of Python may use beyond the language itself.

docs/internals.md says what the subset is. The functions here work in ordinary Python too, so the bots
run both ways. Those that touch memory are in `engine.native.runtime.machine`, and work only translated.
"""

from collections.abc import Callable
from typing import Any, TypeVar

_Function = TypeVar("_Function", bound=Callable[..., Any])

INLINED: set[Callable[..., Any]] = set()


def inline(function: _Function) -> _Function:
    """Copy the function into its callers, however long it is. Short ones are copied anyway."""
    INLINED.add(function)
    return function


def room_for(items: int) -> list[Any]:
    """An empty list that `append` may fill with this many items. Translated lists never grow alone."""
    return []
