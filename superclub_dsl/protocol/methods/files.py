"""The folder's files, for every screen."""

import base64
from pathlib import Path
from typing import Any

from superclub_dsl.base.diagnostics import Diagnostic, Location, RulesError
from superclub_dsl.files.card_lists import OTHER_SPREADSHEETS, list_format
from superclub_dsl.files.library import is_shipped
from superclub_dsl.files.text import check_size, decode
from superclub_dsl.protocol.calls import Call, method
from superclub_dsl.protocol.folder import size_limit
from superclub_dsl.protocol.listing import bundled_files, own_files


@method
def listing(call: Call) -> dict[str, Any]:
    root = call.folder.root
    return {"folder": str(root), "name": root.name, "files": own_files(call.folder) + bundled_files()}


@method
def read(call: Call, file: str) -> dict[str, Any]:
    content, version = call.folder.read(file)
    return {"text": decode(content, file), "version": version, "bundled": is_shipped(file)}


@method
def write(call: Call, file: str, text: str, version: str | None) -> dict[str, Any]:
    return {"version": call.folder.write(file, text, version)}


@method
def download(call: Call, file: str) -> dict[str, Any]:
    return {"base64": base64.b64encode(call.folder.read(file)[0]).decode("ascii")}


@method
def admit(call: Call, file: str, size: int) -> None:
    """Refuses a dropped file by its name and size, before the page reads it."""
    if file.lower().endswith(OTHER_SPREADSHEETS):
        list_format(Path(file))
    call.folder.path(file)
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
    return {"version": call.folder.write(file, data, call.folder.version(file) if replace else None)}
