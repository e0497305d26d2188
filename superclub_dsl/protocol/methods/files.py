"""The folder's files, for every screen."""

import attrs

from superclub_dsl.files import decode
from superclub_dsl.protocol.calls import MethodCall, method
from superclub_dsl.rulesets import FileListing, list_files
from superclub_dsl.workspace import version_of


@attrs.frozen
class FileText:
    text: str
    version: str
    bundled: bool


@method
def listing(call: MethodCall) -> FileListing:
    return list_files(call.workspace)


@method
def read(call: MethodCall, file: str) -> FileText:
    content = download(call, file)
    return FileText(decode(content, file), str(version_of(content)), call.workspace.is_shipped(file))


@method
def download(call: MethodCall, file: str) -> bytes:
    return call.workspace.read(call.workspace.own_or_shipped(file))


@method
def admit(call: MethodCall, file: str, size: int) -> None:
    """Refuses a dropped file by its name and size, before the page reads it."""
    call.workspace.admit(file, size)


@method
def add(call: MethodCall, file: str, content: bytes, replace: bool = False) -> None:
    call.workspace.add(file, content, replace)
