"""A file that grows line by line, as a saved game does. One process writes it, and any may read it."""

import os
import sys
from pathlib import Path

from superclub_dsl.base import Diagnostic, Location, RulesError
from superclub_dsl.workspace.disk import writing

_PAST_THE_END = 1 << 30  # Windows lets nobody read a locked byte


class LogFile:
    """Other writers are kept out until it is closed, or its process dies. Raises RulesError."""

    def __init__(self, path: Path, name: str) -> None:
        self._path, self._name = path, name
        with writing(self._name):
            self._stream = path.open("r+b", buffering=0)
        try:
            if sys.platform == "win32":
                import msvcrt

                self._stream.seek(_PAST_THE_END)
                msvcrt.locking(self._stream.fileno(), msvcrt.LK_NBLCK, 1)
            else:
                import fcntl

                fcntl.flock(self._stream, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except (BlockingIOError, PermissionError):
            self.close()
            raise self._in_use("this game is being played in another window", "quit it there first") from None
        except OSError:
            pass  # some network drives have no locks; `put` still notices another writer
        self._size: int | None = os.fstat(self._stream.fileno()).st_size  # none while writing

    def put(self, start: int, data: bytes) -> None:
        """In place of all from that byte on. After an interruption it is safe to call again."""
        with writing(self._name):
            if not self._path.exists() or self._size not in (None, self._path.stat().st_size):
                raise self._in_use("another program has changed or removed this saved game")
            self._size = None
            self._stream.truncate(start)
            self._stream.seek(start)
            rest = memoryview(data)
            while rest:
                rest = rest[self._stream.write(rest) :]
            os.fsync(self._stream.fileno())
            self._size = start + len(data)

    def close(self) -> None:
        self._stream.close()

    def _in_use(self, message: str, help: str | None = None) -> RulesError:
        return RulesError(Diagnostic("save-in-use", message, Location(self._name), help))
