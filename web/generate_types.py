"""Writes the page's types into src/protocol/generated, from the annotations of the protocol's methods.

A class goes in the file named after its package, and a method after its module. `--check` writes nothing.
"""

import inspect
import json
import re
import sys
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence, Set
from enum import Enum
from pathlib import Path, PurePath
from types import NoneType, UnionType
from typing import Any, ForwardRef, Literal, Union, get_args, get_origin, get_type_hints

from superclub_dsl.base import wire
from superclub_dsl.base.diagnostics import Diagnostic
from superclub_dsl.protocol.calls import Method
from superclub_dsl.protocol.dispatcher import ProgressReport, all_methods
from superclub_dsl.protocol.guest_calls import GUEST_METHODS
from superclub_dsl.share.about import About

FOLDER = Path(__file__).parent / "src/protocol/generated"
HEAD = (
    "// Generated from the Python's annotations. To update it, run .venv/bin/python web/generate_types.py\n"
)
SIMPLE = {str: "string", bytes: "string", int: "number", float: "number", bool: "boolean"}
SIMPLE |= {NoneType: "null", object: "unknown"}


def file_for(module: str) -> str:
    parts = module.split(".")
    return parts[-1] if parts[1:3] == ["protocol", "methods"] else parts[1]


def comment(documented: object, indent: str = "") -> str:
    text = " ".join((documented.__doc__ or "").partition("\n\n")[0].split()).replace("*/", "* /")
    return f"{indent}/** {text} */\n" if text else ""


def members(hint: Any) -> frozenset[Any]:
    return frozenset(get_args(hint)) - {NoneType}


def aliases() -> dict[frozenset[Any], tuple[str, str]]:
    """The module and name of each named choice among classes or words, which annotations forget."""
    found = {}
    for module in sorted(name for name in sys.modules if name.startswith("superclub_dsl.")):
        for name, hint in vars(sys.modules[module]).items():
            is_union = get_origin(hint) in (Union, UnionType) and all(map(wire.is_record, members(hint)))
            if (
                (is_union or get_origin(hint) is Literal)
                and name[0] != "_"
                and len(members(hint)) > 1
                and re.search(rf"^{name}\b.* = ", inspect.getsource(sys.modules[module]), re.MULTILINE)
            ):
                found[members(hint)] = module, name
    return found


class Generator:
    def __init__(self) -> None:
        self.methods = all_methods() | GUEST_METHODS
        self.aliases = aliases()
        self.declared: dict[str, dict[str, str]] = defaultdict(dict)
        self.imports: dict[str, dict[str, set[str]]] = defaultdict(lambda: defaultdict(set))
        self.homes: dict[str, str] = {}
        self.is_argument = False

    def files(self) -> dict[str, str]:
        """Results come first: a key with a default may be left out only where Python never sends it."""
        results = {
            name: self.type(each.result, name.partition(".")[0]) for name, each in self.methods.items()
        }
        self.type(ProgressReport, "protocol")
        self.type(About, "share")  # a shared file holds it
        self.is_argument = True
        calls: dict[str, str] = defaultdict(str)
        for name, each in self.methods.items():
            calls[name.partition(".")[0]] += self.signature(name, each, results[name])
        return {f"{file}.ts": self.text(file, calls.get(file)) for file in {*self.declared, *calls}}

    def signature(self, name: str, method: Method, result: str) -> str:
        keys = ", ".join(self.keys(method.arguments, name.partition(".")[0]))
        arguments = f"{{ {keys} }}" if keys else "Record<string, never>"
        return f'{comment(method.function, "    ")}    "{name}": Method<{arguments}, {result}>;\n'

    def text(self, file: str, calls: str | None) -> str:
        imports = [
            f'import type {{ {", ".join(sorted(names))} }} from "{source}";\n'
            for source, names in sorted(self.imports[file].items())
        ]
        parts = [HEAD + "".join(imports), *(text for _, text in sorted(self.declared[file].items()))]
        long = [name for name, each in self.methods.items() if each.is_long and name.startswith(f"{file}.")]
        parts.append(f"export const LONG: string[] = {json.dumps(long)};\n")
        if calls:
            parts[0] += 'import type { Method } from "../types";\n'
            parts.append(f'declare module "../types" {{\n  interface Methods {{\n{calls}  }}\n}}\n')
        return "\n".join(parts)

    def keys(self, kind: type, file: str) -> Iterator[str]:
        hints, parameters = get_type_hints(kind), inspect.signature(kind).parameters
        for name, key, form in wire.keys(kind):
            if form == "optional":
                yield f"{key}?: {self.type(hints[name], file).removesuffix(' | null')}"
            elif form == "plain":
                spare = self.is_argument and parameters[name].default is not inspect.Parameter.empty
                is_tag = get_origin(hints[name]) is Literal and len(get_args(hints[name])) == 1
                yield f"{key}{'?' * (spare and not is_tag)}: {self.type(hints[name], file)}"

    def named(self, module: str, name: str, file: str, hint: Any) -> str:
        home = file_for(module)
        if self.homes.setdefault(name, module) != module:
            sys.exit(f"`{name}` is in both {self.homes[name]} and {module}: rename one")
        if home != file:
            self.imports[file][f"./{home}"].add(name)
        if name not in self.declared[home]:
            self.declared[home][name] = ""  # it may hold its own kind
            self.declared[home][name] = self.declaration(name, hint, home)
        return name

    def declaration(self, name: str, hint: Any, file: str) -> str:
        if not wire.is_record(hint):
            return f"export type {name} = {self.choice(hint, file)};\n"
        body = "".join(f"  {key};\n" for key in self.keys(hint, file))
        hints = get_type_hints(hint)
        inline = [hints[field] for field, _, form in wire.keys(hint) if form == "inline"]
        if not inline:
            return f"{comment(hint)}export interface {name} {{\n{body}}}\n"
        parts = [(self.type(each, file), NoneType in get_args(each)) for each in inline]
        whole = [
            f"Partial<{text.removesuffix(' | null')}>" if spare else f"({text})" for text, spare in parts
        ]
        return f"{comment(hint)}export type {name} = {' & '.join(whole)} & {{\n{body}}};\n"

    def choice(self, hint: Any, file: str) -> str:
        if isinstance(hint, type):
            return " | ".join(json.dumps(each.value) for each in hint)  # type: ignore[attr-defined]
        if get_origin(hint) is Literal:
            return " | ".join(json.dumps(wire.to_json(each)) for each in get_args(hint))
        return " | ".join(
            dict.fromkeys(self.type(each, file) for each in get_args(hint) if each is not NoneType)
        )

    def type(self, hint: Any, file: str) -> str:
        origin, parts = get_origin(hint), get_args(hint)
        if isinstance(hint, ForwardRef | str):  # what is left of an alias that holds itself
            return "unknown"
        if origin in (Union, UnionType, Literal):
            alias = self.aliases.get(members(hint))
            text = self.named(*alias, file, hint) if alias else self.choice(hint, file)
            return text + " | null" * (NoneType in parts)
        if origin is tuple and ... not in parts:
            return f"[{', '.join(self.type(each, file) for each in parts)}]"
        if origin in (list, tuple, Sequence, set, frozenset, Set):
            item = self.type(parts[0], file)
            return f"({item})[]" if " | " in item else f"{item}[]"
        if origin in (dict, Mapping):
            return f"Record<string, {self.type(parts[1], file)}>"
        if hint in SIMPLE:
            return SIMPLE[hint]
        if hint is Diagnostic:
            return self.type(wire.Problem, file)
        if origin is None and isinstance(hint, type):
            if wire.is_record(hint) or issubclass(hint, Enum):
                return self.named(hint.__module__, hint.__name__, file, hint)
            if issubclass(hint, PurePath):
                return "string"
        sys.exit(f"{hint!r}, which the methods of `{file}` use, has no form in JSON")


def main() -> None:
    wanted = Generator().files()
    found = {path.name: path.read_text("utf-8") for path in FOLDER.glob("*.ts")}
    stale = sorted(name for name in wanted | found if wanted.get(name) != found.get(name))
    if stale and "--check" in sys.argv:
        sys.exit(f"Stale in {FOLDER}: {', '.join(stale)}. Run: {sys.executable} {__file__}")
    FOLDER.mkdir(exist_ok=True)
    for name in stale:
        if name in wanted:
            (FOLDER / name).write_text(wanted[name], "utf-8", newline="\n")
        else:
            (FOLDER / name).unlink()


main()
