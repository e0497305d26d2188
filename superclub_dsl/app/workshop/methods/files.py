"""The folder's files, for every screen."""

import base64
from typing import Any

from superclub_dsl.app.workshop.calls import Call, method
from superclub_dsl.app.workshop.listing import bundled_files, own_files
from superclub_dsl.files.library import is_shipped
from superclub_dsl.files.text import decode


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
