"""`fmt`: rule files laid out in the one style."""

import os
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from superclub_dsl.base.diagnostics import Diagnostic, Location, RulesError
from superclub_dsl.base.watch import UNWATCHED, Watch
from superclub_dsl.files.text import read_bytes, read_source, with_text
from superclub_dsl.files.writing import write_atomically
from superclub_dsl.syntax.formatter import format_text
from superclub_dsl.validation.subjects import rules_under


def format_files(paths: Sequence[str], write: bool, watch: Watch = UNWATCHED) -> dict[str, Any]:
    """What `fmt --json` prints, with the files that were `refused` for an error."""
    problems: list[Diagnostic] = []
    files: dict[str, list[str]] = {"changed": [], "unchanged": [], "refused": []}
    for path in _files(paths, problems):
        try:
            files["changed" if _format(path, write, problems) else "unchanged"].append(str(path))
        except RulesError as error:
            problems += error.diagnostics
            files["refused"].append(str(path))
    return watch.result(files, problems)


def _files(paths: Sequence[str], problems: list[Diagnostic]) -> list[Path]:
    files: dict[str, Path] = {}
    for path in paths:
        found = list(rules_under(path)) if os.path.isdir(path) else [Path(path)]
        if not found:
            problems.append(
                Diagnostic("unknown-file", "there is no .rules file in this folder", Location(path))
            )
        for file in found:
            files.setdefault(os.path.abspath(file), file)
    return list(files.values())


def _format(path: Path, write: bool, warnings: list[Diagnostic]) -> bool:
    """Whether the file is out of style."""
    source = read_source(path, warnings=warnings)
    if path.suffix.lower() != ".rules":
        raise RulesError(
            Diagnostic("unknown-file", "only .rules files can be formatted", Location(str(path)))
        )
    text = format_text(source)
    if text == source.text:
        return False
    if write:
        write_atomically(path, with_text(read_bytes(path), text, str(path)))
    return True
