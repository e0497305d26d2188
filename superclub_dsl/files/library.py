"""Finding rule files and card lists, and packing all that were read so that they can travel."""

import base64
import os
from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import Any

from superclub_dsl.base import limits
from superclub_dsl.base.diagnostics import Diagnostic, Location, RulesError, Source
from superclub_dsl.files.text import check_size, read_bytes, read_source

SUFFIX = ".rules"

_PACKAGE = Path(os.path.realpath(__file__)).parent.parent
# A wheel carries the folders inside the package; in a checkout they stand beside it.
_ROOT = _PACKAGE / "bundled" if (_PACKAGE / "bundled").is_dir() else _PACKAGE.parent
BUNDLED_FOLDERS = (_ROOT / "rules", _ROOT / "expansions")


@cache
def _real_folder(folder: str) -> str:
    return os.path.join(os.path.realpath(folder), "")


def file_key(path: str | Path) -> str:
    """One spelling for each file: from the current folder where it lies below, otherwise in full."""
    try:
        full, here = os.path.realpath(path), _real_folder(os.getcwd())
    except (OSError, ValueError):
        return str(path)
    return full[len(here) :] if os.path.normcase(full).startswith(os.path.normcase(here)) else full


def stem(file: str) -> str:
    """The file's name in the language. A packed key may come from another system."""
    return os.path.splitext(file.replace("\\", "/").rpartition("/")[2])[0]


def is_shipped(key: str) -> bool:
    full = Path(os.path.abspath(key))
    return any(full.is_relative_to(folder) for folder in BUNDLED_FOLDERS)


def rule_names(*folders: Path) -> list[str]:
    return sorted({path.stem for folder in folders for path in folder.glob("*" + SUFFIX)})


class Library:
    """The files on disk. It remembers every answer that it gives, for `pack`."""

    def __init__(self, unsaved: Mapping[str, str] | None = None) -> None:
        self._unsaved = {file_key(path): text for path, text in (unsaved or {}).items()}
        self._named: set[str] = set()
        self._given: dict[str, str] = {}  # by name, those that stand in for bundled files
        self._found: dict[str, str | None] = {}
        self._folders_given: set[str] = set()
        self.warnings: dict[str, list[Diagnostic]] = {}  # from decoding each rules file
        self.sources: dict[str, Source] = {}
        self.card_lists: dict[str, bytes] = {}

    def give(self, path: str | Path) -> str:
        """Take a file that the user named. It stands in for a bundled file of the same name."""
        key = file_key(path)
        self._named.add(key)
        self.give_folder(Path(key).parent)
        if stem(key) in rule_names(*BUNDLED_FOLDERS) and stem(key) not in self._given:
            self._given[stem(key)] = key
            self._found.pop(f"name {stem(key)} None", None)
        return key

    def give_folder(self, folder: str | Path) -> None:
        self._folders_given.add(os.path.abspath(file_key(folder)))

    def is_outside(self, key: str, game: str | None = None) -> bool:
        """Whether a file lies in no folder that the user pointed at, nor in that of `game`."""
        folders = self._folders_given | ({os.path.dirname(os.path.abspath(game))} if game else set())
        full = Path(os.path.abspath(key))
        return not is_shipped(key) and not any(full.is_relative_to(folder) for folder in folders)

    def find(self, name: str, beside: str | None) -> str | None:
        """The file that `use name` means in the file `beside`."""
        question = f"name {name} {beside}"
        if question not in self._found:
            self._found[question] = self._search(name, beside)
        return self._found[question]

    def _search(self, name: str, beside: str | None) -> str | None:
        key = beside and self.beside(name, beside)
        if key and key != beside and not (name in self._given and is_shipped(key)):
            return key
        if self._given.get(name, beside) != beside:
            return self._given[name]
        keys = (file_key(folder / (name + SUFFIX)) for folder in BUNDLED_FOLDERS)
        return next((key for key in keys if self._exists(key)), None)

    def beside(self, name: str, other: str) -> str | None:
        key = file_key(Path(other).parent / (name + SUFFIX))
        return key if self._exists(key) else None

    def exists(self, path: str | Path) -> bool:
        return self._exists(file_key(path))

    def relative(self, path: str, beside: str) -> str:
        """The file that a quoted path means in the file `beside`, whether or not it exists."""
        question = f"path {path} {beside}"
        if self._found.get(question) is None:
            self._found[question] = file_key(Path(beside).parent / path.replace("\\", "/"))
        return str(self._found[question])

    def names_near(self, beside: str | None) -> list[str]:
        return rule_names(*BUNDLED_FOLDERS, *([Path(beside).parent] if beside else []))

    def source(self, key: str) -> Source:
        if key not in self.sources:
            self.sources[key] = self._read_source(key)
        return self.sources[key]

    def card_list(self, key: str) -> bytes:
        if key not in self.card_lists:
            self.card_lists[key] = self._read_card_list(key)
        return self.card_lists[key]

    def _read_source(self, key: str) -> Source:
        if key in self._unsaved:
            check_size(len(self._unsaved[key]), limits.FILE_BYTES, key)
            return Source(key, self._unsaved[key])
        if not key.lower().endswith(SUFFIX) and os.path.isfile(key):
            message = "this is not a rules file: its name must end in `.rules`"
            raise RulesError(Diagnostic("unreadable", message, Location(key)))
        self.warnings[key] = []
        return read_source(Path(key), is_shipped(key) and key not in self._named, self.warnings[key])

    def _read_card_list(self, key: str) -> bytes:
        if key in self._unsaved:
            return self._unsaved[key].encode("utf-8", "replace")
        return read_bytes(Path(key))

    def _exists(self, key: str) -> bool:
        return key in self._unsaved or os.path.isfile(key)

    def pack(self) -> dict[str, Any]:
        """Everything read so far, as JSON data that `PackedLibrary` serves again with no files."""
        return {
            "found": dict(self._found),
            "rules": {
                key: {"text": each.text, "bundled": each.bundled} for key, each in self.sources.items()
            },
            "card_lists": {key: _packed_bytes(data) for key, data in self.card_lists.items()},
        }


def _packed_bytes(data: bytes) -> dict[str, str]:
    try:
        return {"text": data.decode("utf-8")}
    except UnicodeDecodeError:
        return {"base64": base64.b64encode(data).decode("ascii")}


class PackedLibrary(Library):
    """Serves what `Library.pack` holds, and never touches the disk."""

    def __init__(self, packed: Mapping[str, Any]) -> None:
        super().__init__()
        self._found = dict(packed["found"])
        for key, entry in packed["rules"].items():
            self.sources[key] = Source(key, entry["text"], entry["bundled"])
        for key, entry in packed["card_lists"].items():
            self.card_lists[key] = (
                entry["text"].encode() if "text" in entry else base64.b64decode(entry["base64"])
            )

    def _search(self, name: str, beside: str | None) -> str | None:
        return None

    def is_outside(self, key: str, game: str | None = None) -> bool:
        return False

    def names_near(self, beside: str | None) -> list[str]:
        return []

    def _read_source(self, key: str) -> Source:
        raise self._missing(key)

    def _read_card_list(self, key: str) -> bytes:
        raise self._missing(key)

    def _missing(self, key: str) -> RulesError:
        return RulesError(
            Diagnostic("unreadable", "this file is not among those that were saved", Location(key))
        )
