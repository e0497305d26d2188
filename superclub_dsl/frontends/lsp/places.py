"""Between the protocol's URIs, lines and columns, and the editor's files and offsets."""

import os
from bisect import bisect_right
from collections.abc import Sequence
from typing import NamedTuple

from lsprotocol import types
from pygls.uris import from_fs_path, to_fs_path

from superclub_dsl.ide import Project
from superclub_dsl.workspace import Workspace

_CODECS = {"utf-8": ("utf-8", 1), "utf-16": ("utf-16-le", 2), "utf-32": ("utf-32-le", 4)}


class Document(NamedTuple):
    uri: str  # as the client spells it
    text: str


def key_of(uri: str) -> str:
    """A text that was never saved counts as a file in the current folder."""
    unsaved = uri.replace(":", "/").rpartition("/")[2].removesuffix(".rules") + ".rules"
    return Workspace().key(to_fs_path(uri) or unsaved)


class Snapshot:
    """One moment's documents. An edit makes a new one, so a check that is under way is not disturbed."""

    def __init__(self, documents: dict[str, Document], folders: list[str], encoding: str) -> None:
        self.documents = documents
        self.project = Project(Workspace(), {key: each.text for key, each in documents.items()}, folders)
        self._codec, self._width = _CODECS[encoding]

    def uri(self, key: str) -> str:
        return self.documents[key].uri if key in self.documents else from_fs_path(os.path.abspath(key)) or key

    def offset(self, key: str, position: types.Position) -> int:
        page = self.project.page(key)
        start, end = page.line(position.line)
        before = page.text[start:end].encode(self._codec, "replace")[: position.character * self._width]
        return start + len(before.decode(self._codec, "ignore"))

    def position(self, key: str, offset: int) -> types.Position:
        page = self.project.page(key)
        line = bisect_right(page.starts, offset) - 1
        before = page.text[page.starts[line] : offset].encode(self._codec, "replace")
        return types.Position(line, len(before) // self._width)

    def range(self, key: str, span: Sequence[int]) -> types.Range:
        return types.Range(self.position(key, span[0]), self.position(key, span[1]))

    def location(self, file: str, span: Sequence[int]) -> types.Location:
        return types.Location(self.uri(file), self.range(file, span))
