"""How one file names another, and which files a set of rules rests on."""

import os
from pathlib import Path

from superclub_dsl.base import Source
from superclub_dsl.rulesets.ruleset import Ruleset
from superclub_dsl.workspace import BUNDLED_FOLDERS, Workspace, stem


def written_path(path: Path, folder: Path) -> str:
    """The path in quotes, as a rules file in `folder` writes it. Both are given in full."""
    try:
        path = Path(os.path.relpath(os.path.realpath(path), os.path.realpath(folder)))
    except ValueError:  # on another drive
        path = path.absolute()
    return '"' + path.as_posix().replace('"', '\\"') + '"'


def use_line(workspace: Workspace, source: Source, folder: Path) -> str:
    path = written_path(workspace.full(source.file), workspace.full(folder))
    return f"use {stem(source.file) if source.bundled else path}"


def template_folders(rules: Ruleset) -> list[Path]:
    """The folder beside the game, then those of any games that it is built on."""
    games = [unit for unit in reversed(rules.context.units) if unit.role == "game"]
    # A saved game may come from a machine where the bundled files lay elsewhere.
    return [
        BUNDLED_FOLDERS[0] / stem(each.file) if each.bundled else Path(each.file).with_suffix("")
        for each in (unit.source for unit in games)
    ]
