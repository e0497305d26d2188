"""Finds the source of the subset's functions, and what their global names mean in one module."""

import ast
import inspect
import sys
from collections.abc import Callable, Mapping, Sequence
from functools import cache
from typing import Any, NamedTuple

from superclub_dsl.engine.native.ir import CallFunction, Expr
from superclub_dsl.engine.native.translator.types import Type, type_of

Routine = Callable[..., Any]


class Links(NamedTuple):
    """What the subset's code leaves open, for each module to settle."""

    supplied: Mapping[str, int]  # by name: numbers, and the addresses of lists and records
    implementations: Mapping[type, type]
    constant_list: Callable[[Sequence[int]], int]  # gives the address of a list with these items
    checked: bool  # whether `assert` holds, and overflow and a field of none are stopped


class Routines:
    def __init__(self, links: Links) -> None:
        self.links = links
        self.routines: dict[str, Routine] = {}  # those that have been called so far

    def name(self, routine: Routine) -> str:
        name = name_of(routine)
        if self.routines.setdefault(name, routine) is not routine:
            raise ValueError(f"two functions are called {name}")
        return name

    def call(self, routine: Routine, *arguments: Expr) -> CallFunction:
        if len(arguments) != routine.__code__.co_argcount:
            raise TypeError(f"{name_of(routine)} is given {len(arguments)} arguments")
        return CallFunction(self.name(routine), arguments)

    def type(self, annotation: Any) -> Type:
        return type_of(annotation, self.links.implementations)


def name_of(routine: Routine) -> str:
    return f"{routine.__module__.rpartition('.')[2]}.{routine.__qualname__}"


@cache
def annotation_of(routine: Routine, name: str) -> Any:
    """Of a parameter, or of `return`."""
    return inspect.get_annotations(routine, eval_str=True)[name]


def definition(routine: Routine) -> ast.FunctionDef:
    return _definitions(routine.__module__)[routine.__qualname__]


@cache
def _definitions(module: str) -> dict[str, ast.FunctionDef]:
    found: dict[str, ast.FunctionDef] = {}
    for node in ast.parse(inspect.getsource(sys.modules[module])).body:
        owner, members = (f"{node.name}.", node.body) if isinstance(node, ast.ClassDef) else ("", [node])
        found |= {owner + each.name: each for each in members if isinstance(each, ast.FunctionDef)}
    return found
