"""Results as JSON. `wire_reading` goes the other way, and the page's types are generated to match."""

import binascii
from collections.abc import Mapping, Set
from enum import Enum
from functools import cache
from pathlib import PurePath
from typing import Any, Literal

import attrs

from superclub_dsl.base.diagnostics import Diagnostic

Form = Literal["plain", "optional", "inline", "hidden"]

# For `attrs.field(metadata=…)`.
OPTIONAL = {"wire": "optional"}
"""The key is left out when its value is None."""
INLINE = {"wire": "inline"}
"""The keys of this attrs value stand among its owner's; None adds none. For results only."""
HIDDEN = {"wire": "hidden"}
"""It stays in Python."""


@attrs.frozen
class CureOffer:
    label: str
    rules: str  # the file that names the card list
    is_last_resort: bool


@attrs.frozen
class Problem:
    """A diagnostic, as the page gets it. Messages start in lower case, and mark names with backticks."""

    severity: Literal["error", "warning"]
    code: str
    message: str
    help: str | None
    notes: tuple[str, ...]
    file: str | None = None
    line: int | None = None
    column: int | None = None
    length: int | None = None
    excerpt: str | None = None
    cures: tuple[CureOffer, ...] | None = attrs.field(default=None, kw_only=True, metadata=OPTIONAL)


def is_record(kind: Any) -> bool:
    """The Python API's results are dataclasses, and all others attrs classes."""
    return isinstance(kind, type) and (attrs.has(kind) or hasattr(kind, "__dataclass_fields__"))


@cache
def keys(kind: Any) -> tuple[tuple[str, str, Form], ...]:
    """Each field's name, its key and its form. A field `from_` has the key `from`."""
    fields: Any = attrs.fields(kind) if attrs.has(kind) else kind.__dataclass_fields__.values()
    found = ((each.name, each.metadata.get("wire", "plain")) for each in fields)
    return tuple((name, name.removesuffix("_"), form) for name, form in found if form != "hidden")


def to_json(value: object, excerpts: bool = False) -> Any:
    """Plain lists and dicts, by what each value is. The page wants `excerpts` in its diagnostics."""
    if isinstance(value, Enum):
        return value.value
    if value is None or isinstance(value, str | int | float):
        return value
    if isinstance(value, list | tuple):
        return [to_json(each, excerpts) for each in value]
    if isinstance(value, Diagnostic):
        if not excerpts:
            return value.to_json()
        where, said = value.location, (value.severity, value.code, value.message, value.help, value.notes)
        cures = tuple(
            CureOffer(each.label, each.cards_line[0], each.is_last_resort)
            for each in value.cures
            if each.cards_line
        )
        value = Problem(*said, *where, cures=cures or None) if where else Problem(*said)
    kind: type = type(value)
    if is_record(kind):
        data: dict[str, object] = {}
        for name, key, form in keys(kind):
            part = to_json(getattr(value, name), excerpts)
            if form == "inline":
                data.update(part or {})
            elif part is not None or form == "plain":
                data[key] = part
        return data
    if isinstance(value, Mapping):
        return {key: to_json(each, excerpts) for key, each in value.items()}
    if isinstance(value, Set):
        return sorted(to_json(each, excerpts) for each in value)
    if isinstance(value, bytes):
        return binascii.b2a_base64(value, newline=False).decode("ascii")
    if isinstance(value, PurePath):
        return value.as_posix()
    raise TypeError(f"a {type(value).__name__} has no form in JSON")


def one_level(value: Any) -> Any:
    """As the `default` of `json.dumps`, it gives the page what `to_json` would, several times as fast."""
    kind: type = type(value)
    if kind is Diagnostic or not is_record(kind):
        return to_json(value, excerpts=True)
    data: dict[str, object] = {}
    for name, key, form in keys(kind):
        part = getattr(value, name)
        if form == "plain" or (part is not None and form == "optional"):
            data[key] = part
        elif part is not None:
            data.update(one_level(part))
    return data
