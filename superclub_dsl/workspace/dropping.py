"""Files that are dropped on a workshop. Mistakes inside one are for its own screen to show."""

from pathlib import Path

from superclub_dsl.base import Diagnostic, Location, RulesError
from superclub_dsl.files import OTHER_SPREADSHEETS, check_size, decode, list_format
from superclub_dsl.workspace.names import size_limit
from superclub_dsl.workspace.workspace import Workspace


def admit_dropped(workspace: Workspace, file: str, size: int) -> None:
    if file.lower().endswith(OTHER_SPREADSHEETS):
        list_format(Path(file))
    workspace.own(file)
    check_size(size, size_limit(file), file)


def add_dropped(workspace: Workspace, file: str, content: bytes, replace: bool) -> None:
    admit_dropped(workspace, file, len(content))
    if not file.lower().endswith(".xlsx"):
        decode(content, file)
    elif not content.startswith(b"PK\x03\x04"):
        help = "save it again from your spreadsheet program, with no password"
        raise RulesError(Diagnostic("wrong-kind", "this file is not a workbook", Location(file), help))
    workspace.write(file, content, workspace.version(file) if replace else None)
