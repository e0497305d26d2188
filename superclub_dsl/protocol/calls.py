"""What a protocol method is, and what it is given."""

import inspect
import threading
from collections.abc import Callable
from functools import cached_property
from typing import Any, NamedTuple, TypeVar, get_type_hints

import attrs

from superclub_dsl.base import Watch
from superclub_dsl.rulesets import RuleChoice, Ruleset, load
from superclub_dsl.workspace import Workspace

_Function = TypeVar("_Function", bound=Callable[..., Any])
_Kept = TypeVar("_Kept")
_MOST_RULESETS = 4


@attrs.frozen(slots=False)
class Method:
    """A function of `protocol/methods`. Its annotations are what the page must send, and what it gets."""

    function: Callable[..., object]
    is_long: bool

    @cached_property
    def arguments(self) -> type:
        """A class with a field for each parameter after `call`."""
        hints = get_type_hints(self.function)
        fields = {
            name: attrs.field(
                type=hints[name], default=attrs.NOTHING if each.default is each.empty else each.default
            )
            for name, each in list(inspect.signature(self.function).parameters.items())[1:]
        }
        return attrs.make_class("Arguments", fields, kw_only=True, eq=False, repr=False)

    @property
    def result(self) -> object:
        return get_type_hints(self.function)["return"]


METHODS: dict[str, Method] = {}


def _register(function: _Function, is_long: bool) -> _Function:
    METHODS[f"{function.__module__.rpartition('.')[2]}.{function.__name__}"] = Method(function, is_long)
    return function


def method(function: _Function) -> _Function:
    """Quick methods run one at a time, in the order asked. Whatever writes a file should be one."""
    return _register(function, False)


def long_method(function: _Function) -> _Function:
    """It may run beside other calls, and should heed `call.watch`."""
    return _register(function, True)


class _Loaded(threading.local):
    """A ruleset is not made to be shared between threads."""

    def __init__(self) -> None:
        self.by_choice: dict[str, Ruleset] = {}


class MethodCall(NamedTuple):
    """A method's first argument. The others come from the page, by name."""

    workspace: Workspace
    watch: Watch
    store: dict[type, Any]

    def kept(self, kind: type[_Kept]) -> _Kept:
        """The workshop's one `kind()`, for what must outlast a call."""
        kept: _Kept = self.store[kind] if kind in self.store else self.store.setdefault(kind, kind())
        return kept

    def rules(self, choice: RuleChoice) -> Ruleset:
        """Loaded again only when one of its files has changed. Raises RulesError."""
        loaded, key = self.kept(_Loaded).by_choice, repr(choice)
        rules = loaded.pop(key, None)
        if rules is None or rules.context.library.has_changed():
            rules = load(choice, self.workspace)
        loaded[key] = rules
        if len(loaded) > _MOST_RULESETS:
            del loaded[next(iter(loaded))]
        return rules
