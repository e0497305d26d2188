"""Saved games on disk: a header line, then one line for each die, shuffle and decision.

This module knows the shape of the lines. Whether they make a legal game is for `match.replaying`.
"""

import base64
import errno
import json
import os
import stat
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any, BinaryIO, NamedTuple

from superclub_dsl.base import limits
from superclub_dsl.base.diagnostics import Diagnostic, Location, RulesError
from superclub_dsl.files.text import os_reason

FORMAT = "superclub-dsl save"
VERSION = 1
LARGEST_FILE = 500_000_000

Entry = dict[str, Any]

# Each kind of entry is known by one key, and needs these keys of these types. Other keys are ignored.
_ENTRIES: dict[str, dict[str, Any]] = {
    "roll": {"roll": int | float},
    "shuffle": {"shuffle": str, "order": list},
    "choose": {"choose": str, "seat": str, "answer": object},
    "arrange": {"arrange": str, "seat": str, "rows": list},
    "winner": {"winner": str | None},
}
_BYTE_ORDER_MARK = b"\xef\xbb\xbf"


class Header(NamedTuple):
    seed: int
    seats: list[str]
    rules: dict[str, Any]  # as `Ruleset.pack` gives them


class Save(NamedTuple):
    file: str
    header: Header
    entries: list[tuple[int, Entry]]  # each with its line
    length: int  # in bytes, without a torn last line
    warnings: list[Diagnostic]


def kind_of(entry: Entry) -> str | None:
    return next((kind for kind in _ENTRIES if kind in entry), None)


def damaged(file: str, line: int, reason: str, *notes: str) -> RulesError:
    help = (
        f"the file is untouched; a copy with only the lines before line {line} goes on from there"
        if line > 1
        else "the file is untouched; look for another copy of it"
    )
    message = f"this saved game is damaged: {reason}"
    return RulesError(Diagnostic("damaged-save", message, Location(file, line), help, notes=notes))


def parse_save(data: bytes, file: str) -> Save:
    """Raises RulesError. A last line that a kill cut short is left out, with a warning."""
    first, *lines = data.split(b"\n")
    header = _header(first.removeprefix(_BYTE_ORDER_MARK), file)
    entries, length, warnings = [], len(data), []
    for number, line in enumerate(lines, 2):
        if not line.strip():
            continue
        entry = _decoded(line)
        if entry is None and number == len(lines) + 1 and line.startswith((b"{", b"\0")):
            message = "the last line was cut short, so the game goes up to the line before it"
            warnings.append(Diagnostic("torn-save", message, Location(file, number), None, "warning"))
            length -= len(line)
        elif isinstance(entry, dict) and (kind := kind_of(entry)) and _has(entry, _ENTRIES[kind]):
            entries.append((number, entry))
        else:
            raise damaged(file, number, "this line is not a die, a shuffle, a decision or a result")
    return Save(file, header, entries, length, warnings)


def _decoded(line: bytes) -> Any:
    try:
        return json.loads(line.decode("utf-8"))
    except (ValueError, RecursionError):
        return None


def _has(data: Any, shape: dict[str, Any]) -> bool:
    return isinstance(data, dict) and all(
        key in data and isinstance(data[key], of) and (of in (bool, object) or type(data[key]) is not bool)
        for key, of in shape.items()
    )


def _header(line: bytes, file: str) -> Header:
    data = _decoded(line)
    if data is None and FORMAT.encode() in line[:100]:
        raise damaged(file, 1, "its first line, which holds the rules, is cut short or garbled")
    if not isinstance(data, dict) or data.get("format") != FORMAT:
        help = "saved games are made by `superclub-dsl play GAME --save FILE`"
        raise RulesError(Diagnostic("not-a-save", "this is not a saved game", Location(file, 1), help))
    if not _has(data, {"version": int}) or data["version"] < 1:
        raise damaged(file, 1, "it has no format version")
    if data["version"] > VERSION:
        message = f"this game was saved in format {data['version']}, and this release reads up to {VERSION}"
        raise RulesError(Diagnostic("later-save", message, Location(file, 1), "update superclub-dsl"))
    # A later format converts the header and the entries of earlier ones from here on.
    if not _has(data, {"seed": int, "seats": list}) or not _all(data["seats"], str):
        raise damaged(file, 1, "its seed or its seats are missing")
    if not _are_rules(data.get("rules")):
        raise damaged(file, 1, "its copy of the rules is incomplete")
    return Header(data["seed"], data["seats"], data["rules"])


def _all(items: Any, of: Any) -> bool:
    return all(isinstance(item, of) for item in items)


def _are_rules(rules: Any) -> bool:
    if not _has(rules, {"game": str, "with": list, "variants": dict, "max_steps": int, "files": dict}):
        return False
    files = rules["files"]
    return (
        _has(files, {"found": dict, "rules": dict, "card_lists": dict})
        and rules["max_steps"] > 0
        and _all(rules["with"], str)
        and isinstance(nearest := files.get("nearest_first", []), list)
        and _all(nearest, str)
        and _all(files["found"].values(), str | None)
        and all(_has(each, {"text": str, "bundled": bool}) for each in files["rules"].values())
        and all(len(each["text"]) <= limits.FILE_BYTES for each in files["rules"].values())
        and all(map(_is_file, [*files["rules"].values(), *files["card_lists"].values()]))
    )


def _is_file(packed: Any) -> bool:
    try:
        packed["text"].encode() if "text" in packed else base64.b64decode(packed["base64"])
    except (ValueError, TypeError, KeyError, AttributeError):
        return False
    return True


def _line(data: dict[str, Any]) -> bytes:
    # A file's name may hold half a surrogate pair, which only an escape can spell.
    return json.dumps(data, ensure_ascii=False).encode("utf-8", "backslashreplace") + b"\n"


def save_text(header: Header, log: Sequence[Entry] = ()) -> str:
    return b"".join(map(_line, [{"format": FORMAT, "version": VERSION} | header._asdict(), *log])).decode()


def _refusal(code: str, path: Path, message: str, help: str | None = None) -> RulesError:
    return RulesError(Diagnostic(code, message, Location(str(path)), help))


@contextmanager
def _using(path: Path, writing: bool) -> Iterator[None]:
    code, verb = ("unwritable-file", "written") if writing else ("unreadable", "read")
    try:
        yield
    except FileNotFoundError:
        reason = "there is no such file" if path.parent.is_dir() else f"there is no folder `{path.parent}`"
        raise _refusal(code, path, f"`{path}` can't be {verb}: {reason}") from None
    except OSError as error:
        raise _refusal(code, path, f"`{path}` can't be {verb}: {os_reason(error)}") from None
    except ValueError:
        raise _refusal(code, path, "a file can't have that name") from None


def _open(path: Path, flags: int) -> BinaryIO:
    # Opening a pipe would wait for its other end.
    if path.exists() and not stat.S_ISREG(path.stat().st_mode):
        raise OSError(errno.EINVAL, "it is a folder" if path.is_dir() else "it is a device or a pipe")
    descriptor = os.open(path, flags | getattr(os, "O_BINARY", 0), 0o666)
    return os.fdopen(descriptor, "r+b" if flags & os.O_RDWR else "rb", buffering=0)


def _read(stream: BinaryIO, path: Path) -> Save:
    if os.fstat(stream.fileno()).st_size > LARGEST_FILE:
        raise _refusal("limit", path, f"this is past the limit of {LARGEST_FILE:,} bytes for a saved game")
    stream.seek(0)
    return parse_save(stream.read(), str(path))


def read_save(path: Path) -> Save:
    with _using(path, writing=False), _open(path, os.O_RDONLY) as stream:
        return _read(stream, path)


def _lock(stream: BinaryIO, path: Path) -> None:
    """Keep other writers out until the stream closes or its process dies. Readers are let in."""
    try:
        if sys.platform == "win32":
            import msvcrt

            stream.seek(LARGEST_FILE)  # a locked byte can't be read, so take one past the end
            msvcrt.locking(stream.fileno(), msvcrt.LK_NBLCK, 1)
        else:
            import fcntl

            fcntl.flock(stream, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except (BlockingIOError, PermissionError):
        message = "this game is being played in another window"
        raise _refusal("save-in-use", path, message, "quit it there first") from None
    except OSError:
        pass  # some network drives have no locks; `SaveFile.keep` still notices another writer


class SaveFile:
    """A save that this process alone appends to."""

    def __init__(self, path: Path, flags: int, prepare: Callable[["SaveFile"], None]) -> None:
        self.path = path
        self._kept = (0, 0)  # the bytes and the entries that are safely on disk
        self._size: int | None = None  # of the file as this process left it; none while writing
        with _using(path, writing=True):
            self._stream = _open(path, os.O_RDWR | flags)
            try:
                _lock(self._stream, path)
                prepare(self)
            except BaseException:
                self.close()
                raise

    @classmethod
    def create(cls, path: Path, header: Header) -> "SaveFile":
        """Refuses a file that has anything in it."""
        if path.is_file() and path.stat().st_size:
            raise _taken(path)
        return cls(path, os.O_CREAT, lambda file: file._begin(header))

    @classmethod
    def reopen(cls, path: Path) -> "tuple[SaveFile, Save]":
        """Nothing is written until there is a new entry to keep."""
        found: list[Save] = []
        return cls(path, 0, lambda file: found.append(file._resume())), found[0]

    def _begin(self, header: Header) -> None:
        if self._actual_size():
            raise _taken(self.path)
        self._append(save_text(header).encode(), 0)
        _sync_folder(self.path)

    def _resume(self) -> Save:
        save = _read(self._stream, self.path)
        self._kept, self._size = (save.length, len(save.entries)), self._actual_size()
        return save

    def _actual_size(self) -> int:
        return os.fstat(self._stream.fileno()).st_size

    def keep(self, log: Sequence[Entry]) -> None:
        """Put the game's new entries on disk. After an interruption it is safe to call again."""
        length, count = self._kept
        if len(log) <= count:
            return
        with _using(self.path, writing=True):
            self._check_unchanged()
            self._stream.seek(length - 1)
            ending = b"" if self._stream.read(1) == b"\n" else b"\n"
            self._append(ending + b"".join(map(_line, log[count:])), len(log))

    def cut_back(self, count: int) -> None:
        """Drop all but the first entries."""
        if count < self._kept[1]:
            with _using(self.path, writing=True):
                self._check_unchanged()
                line, _ = _read(self._stream, self.path).entries[count]
                self._stream.seek(0)
                earlier = self._stream.read().split(b"\n")[: line - 1]
                self._kept = (sum(map(len, earlier)) + len(earlier), count)
                self._append(b"", count)

    def _check_unchanged(self) -> None:
        if self._size not in (None, self._actual_size()):
            raise _refusal("save-in-use", self.path, "another program has changed this saved game")

    def _append(self, data: bytes, count: int) -> None:
        length, self._size = self._kept[0], None
        self._stream.truncate(length)  # drops a torn line
        self._stream.seek(length)
        rest = memoryview(data)
        while rest:
            rest = rest[self._stream.write(rest) :]
        os.fsync(self._stream.fileno())
        self._kept, self._size = (length + len(data), count), length + len(data)

    def close(self) -> None:
        self._stream.close()


def _taken(path: Path) -> RulesError:
    help = f"choose another name; if it is a saved game, `superclub-dsl play --resume {path}` goes on with it"
    return _refusal("save-exists", path, f"`{path}` is already there, and is never overwritten", help)


def _sync_folder(path: Path) -> None:
    """A new file survives a power cut only once its folder is on disk too. Not every system can do that."""
    try:
        descriptor = os.open(path.parent, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)
    except OSError:
        pass
