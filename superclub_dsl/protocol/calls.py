"""What a protocol method is, and what it is given."""

import json
import threading
from collections.abc import Callable
from typing import Any, NamedTuple, TypeVar

from superclub_dsl.base.diagnostics import Diagnostic
from superclub_dsl.base.watch import Watch
from superclub_dsl.protocol.folder import Folder
from superclub_dsl.rulesets.loading import Ruleset, Spec, load, select
from superclub_dsl.validation.file_watch import WatchedLibrary

_Function = TypeVar("_Function", bound=Callable[..., Any])
_Kept = TypeVar("_Kept")
_MOST_RULESETS = 4

IS_LONG: dict[Callable[..., Any], bool] = {}
"""Every method of the modules that have been imported."""


def method(function: _Function) -> _Function:
    """Quick methods run one at a time, in the order asked. Whatever writes a file should be one."""
    IS_LONG[function] = False
    return function


def long_method(function: _Function) -> _Function:
    """It may run beside other calls, and should heed `call.watch`."""
    IS_LONG[function] = True
    return function


def problem(found: Diagnostic) -> dict[str, Any]:
    """A diagnostic as the page shows it, with the line that it is about."""
    where = found.location
    return found.to_json() | {"excerpt": where and where.excerpt, "length": where and where.length}


class _Loaded(threading.local):
    """A ruleset is not made to be shared between threads."""

    def __init__(self) -> None:
        self.by_spec: dict[str, tuple[Ruleset, WatchedLibrary]] = {}


class Call(NamedTuple):
    """A method's first argument. The others come from the page, by name."""

    folder: Folder
    watch: Watch
    store: dict[type, Any]

    def kept(self, kind: type[_Kept]) -> _Kept:
        """The workshop's one `kind()`, for what must outlast a call."""
        kept: _Kept = self.store[kind] if kind in self.store else self.store.setdefault(kind, kind())
        return kept

    def rules(self, spec: Spec) -> Ruleset:
        """Loaded again only when one of its files has changed. Raises RulesError."""
        spec = self.folder.spec(spec)
        loaded, key = self.kept(_Loaded).by_spec, json.dumps(spec)
        entry = loaded.pop(key, None)
        if entry is None or entry[1].has_changed():
            library = WatchedLibrary([*filter(None, [spec["options"].get("house")])])
            entry = load(spec["game"], select(**spec["options"]), library), library
        loaded[key] = entry
        if len(loaded) > _MOST_RULESETS:
            del loaded[next(iter(loaded))]
        return entry[0]
