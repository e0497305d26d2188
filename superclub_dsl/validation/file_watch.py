"""Noticing that a file which a check depended on has been saved, made or removed."""

import os
import time
from collections.abc import Iterable

from superclub_dsl.base.diagnostics import Source
from superclub_dsl.files.library import Library
from superclub_dsl.validation.subjects import rules_under

_PAUSE = 0.15  # seconds between looks

Stamp = tuple[int, int, int] | None


def _stamp(path: str) -> Stamp:
    try:
        status = os.stat(path)
    except (OSError, ValueError):
        return None
    return status.st_mtime_ns, status.st_size, status.st_ino


class WatchedLibrary(Library):
    """Stamps each file before it is read or looked for, so that a save during a check counts too."""

    def __init__(self, paths: Iterable[str]) -> None:
        super().__init__()
        self._folders = [path for path in paths if os.path.isdir(path)]
        self._listing = self._list_folders()
        self._stamps = {path: _stamp(path) for path in paths if path not in self._folders}

    def _note(self, key: str) -> str:
        if key not in self._stamps:
            self._stamps[key] = _stamp(key)
        return key

    def source(self, key: str) -> Source:
        return super().source(self._note(key))

    def card_list(self, key: str) -> bytes:
        return super().card_list(self._note(key))

    def _exists(self, key: str) -> bool:
        return super()._exists(self._note(key))

    def _list_folders(self) -> list[str]:
        return [str(file) for folder in self._folders for file in rules_under(folder)]

    def _look(self) -> tuple[dict[str, Stamp], list[str]]:
        return {path: _stamp(path) for path in self._stamps}, self._list_folders()

    def has_changed(self) -> bool:
        return self._look() != (self._stamps, self._listing)

    def wait_for_change(self) -> None:
        while not self.has_changed():
            time.sleep(_PAUSE)
        # Editors save in several steps, so wait until the files lie still.
        earlier = None
        while (latest := self._look()) != earlier:
            earlier = latest
            time.sleep(_PAUSE)
