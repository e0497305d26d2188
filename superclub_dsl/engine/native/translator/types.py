"""The types of the subset. Each is one word; they matter only for finding fields, methods and items."""

from __future__ import annotations

import inspect
import sys
from collections.abc import Mapping
from functools import cache
from types import NoneType, UnionType
from typing import Any, NamedTuple, get_args, get_origin

from superclub_dsl.engine.native.ir import WORD, Expr


class OutsideSubset(Exception):
    """The runtime or a bot uses Python that can't be translated."""


class ListOf(NamedTuple):
    item: Type


Type = type | ListOf
"""`int` stands for `bool` too. A `float` is the bits of a double. Any other class is a record,
and None is the list or record at address 0."""


class TypedCode(NamedTuple):
    code: Expr
    type: Type


def type_of(annotation: Any, implementations: Mapping[type, type]) -> Type:
    """`implementations` gives the one record that stands behind each protocol."""
    if annotation in (int, bool, None):
        return int
    if annotation is float:
        return float
    if get_origin(annotation) is list:
        return ListOf(type_of(get_args(annotation)[0], implementations))
    if isinstance(annotation, UnionType) and get_args(annotation)[1:] == (NoneType,):
        if (optional := type_of(get_args(annotation)[0], implementations)) is not int:
            return optional
    elif is_record(annotation):
        found: type = implementations.get(annotation, annotation)
        return found
    raise OutsideSubset(f"the type `{annotation}` is not in the subset")


def is_record(of: object) -> bool:
    return isinstance(of, type) and of.__module__.partition(".")[0] not in sys.stdlib_module_names


@cache
def fields(record: type) -> dict[str, tuple[int, Any]]:
    """Each field's offset and annotation. A record's fields are those annotated in its class."""
    annotated = inspect.get_annotations(record, eval_str=True).items()
    return {name: (WORD * at, annotation) for at, (name, annotation) in enumerate(annotated, 1)}


def unsound_member(record: type) -> str | None:
    """What a class has that would change its meaning in Python, but not when it is translated."""
    if any(fields(base) for base in record.__mro__[1:]):
        return "inherited fields"
    if vars(record).keys() & fields(record).keys():
        return "defaults"
    return next((f"`{name}`" for name in ("__bool__", "__len__", "__eq__") if name in vars(record)), None)


def size_of(record: type) -> int:
    return WORD * (1 + len(fields(record)))
