"""What code in the native subset of Python may use beyond the language itself.

docs/internals.md says what the subset is. The functions here work in ordinary Python too, so the bots
run both ways. The machine's own instructions are in `engine.native.runtime.machine`.
"""

from collections.abc import Callable
from typing import Any, TypeVar

_Function = TypeVar("_Function", bound=Callable[..., Any])

INLINED: dict[Callable[..., Any], bool] = {}


def inline(function: _Function) -> _Function:
    """Copy the function into its callers, however long it is. Short ones are copied anyway."""
    INLINED[function] = True
    return function


def seldom(function: _Function) -> _Function:
    """Never copy the function into its callers: it seldom runs, and would only be in their way."""
    INLINED[function] = False
    return function


def room_for(items: int) -> list[Any]:
    """An empty list that `append` may fill with this many items. Translated lists never grow alone."""
    return []


def wrapped(number: int) -> int:
    """Its low 64 bits, signed. Only in here may `+`, `-`, `*` and `<<` overflow, as in a hash."""
    return (number + (1 << 63)) % (1 << 64) - (1 << 63)
