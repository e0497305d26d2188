"""The files that an editor has open, laid over those on disk."""

import os
from collections.abc import Iterator, Mapping
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from lsprotocol import types
from pygls.uris import from_fs_path, to_fs_path

from superclub_dsl.app.ide.pages import Page
from superclub_dsl.app.rulesets.validation import check_files
from superclub_dsl.base.diagnostics import RulesError, Span
from superclub_dsl.checker.context import Context
from superclub_dsl.files.card_lists import LIST_SUFFIXES
from superclub_dsl.files.library import SUFFIX, Library, file_key
from superclub_dsl.files.text import decode, read_bytes

_MOST_FOLDERS = 2_000  # an editor may have been opened on a whole disk


class Refusal(Exception):
    """Why a request can't be met, in a sentence for the designer."""


class Document(NamedTuple):
    uri: str  # as the editor spells it
    text: str  # with bare newlines
    crlf: bool = False


def key_of(uri: str) -> str:
    """A text that was never saved counts as a file in the current folder."""
    path = to_fs_path(uri)
    if path is None:
        path = uri.replace(":", "/").rpartition("/")[2].removesuffix(SUFFIX) + SUFFIX
    return file_key(path)


def is_card_list(key: str) -> bool:
    return key.lower().endswith(LIST_SUFFIXES)


class Project:
    """One moment's texts. An edit makes a new project, so a check that is under way is not disturbed."""

    def __init__(self, documents: Mapping[str, Document], folders: list[str], encoding: str) -> None:
        self.documents = dict(documents)
        self.folders = folders
        self.encoding = encoding
        self._pages: dict[str, Page] = {}
        self._contexts: dict[tuple[str, ...], list[Context]] = {}

    def edited(self, texts: Mapping[str, str]) -> "Project":
        changed = {key: Document(self.uri(key), text) for key, text in texts.items()}
        return Project(self.documents | changed, self.folders, self.encoding)

    def library(self) -> Library:
        return Library({key: document.text for key, document in self.documents.items()})

    def contexts(self, *keys: str) -> list[Context]:
        """The files, checked on each game that they are for."""
        if keys not in self._contexts:
            self._contexts[keys] = check_files(keys, self.library())
        return self._contexts[keys]

    def uri(self, key: str) -> str:
        if key in self.documents:
            return self.documents[key].uri
        return from_fs_path(os.path.abspath(key)) or key

    def page(self, key: str) -> Page:
        """A file that can't be read as text has an empty page."""
        if key not in self._pages:
            try:
                text = self.documents[key].text if key in self.documents else _read(key)
            except RulesError:
                text = ""
            self._pages[key] = Page(text, self.encoding)
        return self._pages[key]

    def location(self, key: str, span: Span) -> types.Location:
        return types.Location(self.uri(key), self.page(key).range(span))

    def rule_files(self, near: str) -> list[str]:
        """Those that are open, in the editor's folders, or in the folder of `near`."""
        roots = dict.fromkeys([os.path.dirname(os.path.abspath(near)), *self.folders])
        found = (file_key(path) for root in roots for path in _rules_under(root))
        return [key for key in dict.fromkeys([near, *self.documents, *found]) if not is_card_list(key)]


def _read(key: str) -> str:
    return decode(read_bytes(Path(key)), key)


def _rules_under(root: str) -> Iterator[str]:
    for parent, folders, files in islice(os.walk(root), _MOST_FOLDERS):
        folders[:] = sorted(
            name for name in folders if name[0] != "." and name not in ("node_modules", "site-packages")
        )
        yield from (os.path.join(parent, name) for name in sorted(files) if name.lower().endswith(SUFFIX))
