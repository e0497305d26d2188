"""The files that an editor has open, laid over those on disk."""

import os
from collections.abc import Iterator, Mapping
from itertools import islice
from pathlib import Path

from superclub_dsl.base.diagnostics import Diagnostic, RulesError
from superclub_dsl.checker.context import Context
from superclub_dsl.files.card_lists import LIST_SUFFIXES
from superclub_dsl.files.text import decode, read_bytes
from superclub_dsl.ide.pages import Page
from superclub_dsl.rulesets.leaving import file_key
from superclub_dsl.validation.validation import check_files
from superclub_dsl.workspace.library import Library
from superclub_dsl.workspace.workspace import Workspace

_MOST_FOLDERS = 2_000  # an editor may have been opened on a whole disk


class Refusal(RulesError):
    """Why a request can't be met, in a sentence for the designer."""

    def __init__(self, reason: str) -> None:
        super().__init__(Diagnostic("refused", reason))


def is_card_list(key: str) -> bool:
    return key.lower().endswith(LIST_SUFFIXES)


class Project:
    """One moment's texts. An edit makes a new project, so a check that is under way is not disturbed."""

    def __init__(self, buffers: Mapping[str, str], folders: list[str]) -> None:
        self.buffers = dict(buffers)
        self.folders = folders
        self._pages: dict[str, Page] = {}
        self._contexts: dict[tuple[str, ...], list[Context]] = {}

    def edited(self, texts: Mapping[str, str]) -> "Project":
        return Project({**self.buffers, **texts}, self.folders)

    def library(self) -> Library:
        return Library(Workspace().with_unsaved(self.buffers))

    def contexts(self, *keys: str) -> list[Context]:
        """The files, checked on each game that they are for."""
        if keys not in self._contexts:
            self._contexts[keys] = check_files(keys, self.library())
        return self._contexts[keys]

    def page(self, key: str) -> Page:
        """A file that can't be read as text has an empty page."""
        if key not in self._pages:
            try:
                text = self.buffers[key] if key in self.buffers else decode(read_bytes(Path(key)), key)
            except RulesError:
                text = ""
            self._pages[key] = Page(text)
        return self._pages[key]

    def files(self, near: str, *suffixes: str) -> list[str]:
        """Those that are open, in the editor's folders, or in the folder of `near`."""
        roots = dict.fromkeys([os.path.dirname(os.path.abspath(near)), *self.folders])
        paths = [*self.buffers, *(path for root in roots for path in _files_under(root))]
        return list(dict.fromkeys(file_key(path) for path in paths if path.lower().endswith(suffixes)))


def _files_under(root: str) -> Iterator[str]:
    for parent, folders, files in islice(os.walk(root), _MOST_FOLDERS):
        folders[:] = sorted(
            name for name in folders if name[0] != "." and name not in ("node_modules", "site-packages")
        )
        yield from (os.path.join(parent, name) for name in sorted(files))
