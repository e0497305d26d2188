"""`fmt`: rule files laid out in the one style."""

from collections.abc import Sequence

import attrs

from superclub_dsl.base import UNWATCHED, Diagnostic, Location, RulesError, Watch, wire
from superclub_dsl.files import with_text
from superclub_dsl.syntax import format_text
from superclub_dsl.validation.subjects import rules_in_folder
from superclub_dsl.workspace import SUFFIX, FileEdit, Library, Workspace, version_of


@attrs.frozen
class Formatted:
    diagnostics: list[Diagnostic]
    changed: list[str]
    unchanged: list[str]
    refused: list[str] = attrs.field(metadata=wire.HIDDEN)  # for an error


def format_files(
    workspace: Workspace, paths: Sequence[str], write: bool, watch: Watch = UNWATCHED
) -> Formatted:
    done, library, files = Formatted([], [], [], []), Library(workspace), dict[str, str]()
    for path in paths:
        try:
            for file in rules_in_folder(library, path) if workspace.is_folder(path) else [path]:
                files.setdefault(workspace.key(file), file)
        except RulesError as error:
            done.diagnostics.extend(error.diagnostics)
    for file in files.values():
        try:
            is_changed = _format(workspace, file, write, done.diagnostics)
            (done.changed if is_changed else done.unchanged).append(file)
        except RulesError as error:
            done.diagnostics.extend(error.diagnostics)
            done.refused.append(file)
    watch.told(done.diagnostics)
    return done


def _format(workspace: Workspace, file: str, write: bool, warnings: list[Diagnostic]) -> bool:
    """Whether the file is out of style."""
    before, source = workspace.read(file), workspace.source(file, warnings)
    if not file.lower().endswith(SUFFIX):
        raise RulesError(Diagnostic("unknown-file", "only .rules files can be formatted", Location(file)))
    text = format_text(source)
    if write and text != source.text:
        workspace.apply([FileEdit(file, with_text(before, text, file), version_of(before))])
    return text != source.text
