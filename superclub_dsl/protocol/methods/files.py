"""The folder's files, for every screen."""

import base64
from pathlib import Path
from typing import Any

import attrs

from superclub_dsl.base.diagnostics import Diagnostic, Location, RulesError
from superclub_dsl.files.card_lists import OTHER_SPREADSHEETS, list_format
from superclub_dsl.files.text import check_size, decode
from superclub_dsl.protocol.calls import Call, method
from superclub_dsl.rulesets.listing import list_files
from superclub_dsl.workspace.changes import version_of
from superclub_dsl.workspace.names import size_limit


@method
def listing(call: Call) -> dict[str, Any]:
    return attrs.asdict(list_files(call.workspace))


@method
def read(call: Call, file: str) -> dict[str, Any]:
    content = call.workspace.read(call.workspace.own_or_shipped(file))
    return {
        "text": decode(content, file),
        "version": version_of(content),
        "bundled": call.workspace.is_shipped(file),
    }


@method
def write(call: Call, file: str, text: str, version: str | None) -> dict[str, Any]:
    return {"version": call.workspace.write(call.workspace.own(file), text, version)}


@method
def download(call: Call, file: str) -> dict[str, Any]:
    return {
        "base64": base64.b64encode(call.workspace.read(call.workspace.own_or_shipped(file))).decode("ascii")
    }


@method
def admit(call: Call, file: str, size: int) -> None:
    """Refuses a dropped file by its name and size, before the page reads it."""
    if file.lower().endswith(OTHER_SPREADSHEETS):
        list_format(Path(file))
    call.workspace.own(file)
    check_size(size, size_limit(file), file)


@method
def add(call: Call, file: str, content: str, replace: bool = False) -> dict[str, Any]:
    """A dropped file, in base64. Mistakes in it are for its own screen to show."""
    try:
        data = base64.b64decode(content)
    except ValueError:
        raise RulesError(Diagnostic("unreadable-file", "this file arrived damaged", Location(file))) from None
    admit(call, file, len(data))
    if not file.lower().endswith(".xlsx"):
        decode(data, file)
    elif not data.startswith(b"PK\x03\x04"):
        help = "save it again from your spreadsheet program, with no password"
        raise RulesError(Diagnostic("wrong-kind", "this file is not a workbook", Location(file), help))
    return {
        "version": call.workspace.write(
            call.workspace.own(file), data, call.workspace.version(file) if replace else None
        )
    }
