"""A choice of rules as a table or a house file writes it."""

import os
import re
from collections.abc import Mapping
from pathlib import Path

import yaml

from superclub_dsl.base import Diagnostic, RulesError
from superclub_dsl.files import YAML_SUFFIXES
from superclub_dsl.rulesets.listing import kind_of
from superclub_dsl.rulesets.ruleset import Ruleset
from superclub_dsl.workspace import SUFFIX, FileEdit

_NUMBER = re.compile(r"0|-?(?:[1-9][0-9]{0,10}|0(?=\.))(?:\.[0-9]{0,3}[1-9])?")


def choice_keys(rules: Ruleset, file: str) -> dict[str, object]:
    """`game`, `with` and `variants`, for a file of that name."""
    choice, workspace = rules.choice, rules.workspace

    def spelt(name: str) -> str:
        if not name.lower().endswith(SUFFIX):
            return name
        return Path(os.path.relpath(workspace.full(name), workspace.full(file).parent)).as_posix()

    variants = {name: "none" if value is None else value for name, value in rules.plain_settings().items()}
    return {"game": spelt(choice.game), "with": [*map(spelt, choice.expansions)], "variants": variants}


def house_file(rules: Ruleset, file: str, replace: bool) -> FileEdit:
    """Only another house file is ever replaced."""
    workspace = rules.workspace
    file = workspace.own(file, YAML_SUFFIXES)
    if kind_of(workspace, file) not in (None, "house"):
        message = f"`{file}` is there already, and is not a house file"
        raise RulesError(Diagnostic("wrong-kind", message, None, "choose another name"))
    keys = {key: part for key, part in choice_keys(rules, file).items() if key != "game"}
    return FileEdit(file, as_yaml(keys), workspace.version(file) if replace else None)


def as_yaml(data: Mapping[str, object]) -> str:
    return yaml.dump(
        data, Dumper=_Dumper, allow_unicode=True, sort_keys=False, default_flow_style=None, width=10**6
    )


class _Dumper(yaml.SafeDumper):
    def represent_text(self, text: str) -> yaml.ScalarNode:
        if _NUMBER.fullmatch(text):  # a table's reader takes it as typed, so it needs no quotes
            return self.represent_scalar(f"tag:yaml.org,2002:{'float' if '.' in text else 'int'}", text)
        return self.represent_scalar("tag:yaml.org,2002:str", text, style=None if text.isascii() else '"')

    def ignore_aliases(self, data: object) -> bool:
        return True


_Dumper.add_representer(str, _Dumper.represent_text)
