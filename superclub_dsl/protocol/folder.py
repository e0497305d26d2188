"""The one folder that a workshop may touch."""

import hashlib
import os
from collections.abc import Iterator, Sequence
from itertools import islice
from pathlib import Path

from superclub_dsl.base import limits
from superclub_dsl.base.diagnostics import Diagnostic, Location, RulesError, listed
from superclub_dsl.files.card_lists import LIST_SUFFIXES
from superclub_dsl.files.text import SHEET_BYTES, SHEET_SUFFIXES, check_size, os_reason, read_bytes
from superclub_dsl.files.writing import write_atomically
from superclub_dsl.rulesets.leaving import Options, Spec, is_shipped
from superclub_dsl.workspace.names import SUFFIX, bundled_files

SAVE_SUFFIX = ".jsonl"
SUFFIXES = (SUFFIX, *LIST_SUFFIXES, SAVE_SUFFIX)  # tables and house files are YAML, as some lists are

_NOT_OURS = ("node_modules", "site-packages", "__pycache__")
_MOST_FOLDERS = 500  # the workshop may have been opened on a whole disk


def version_of(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:20]


def size_limit(name: str) -> int:
    return SHEET_BYTES if name.lower().endswith((*SHEET_SUFFIXES, SAVE_SUFFIX)) else limits.FILE_BYTES


def _is_hidden(part: str) -> bool:
    return part.startswith(".") or part in _NOT_OURS


class Folder:
    """Files are named from the folder, with `/`. It is also the current folder, as use cases expect."""

    def __init__(self, root: str | Path) -> None:
        self.root = Path(os.path.realpath(root))

    def path(self, name: str, suffixes: Sequence[str] = SUFFIXES) -> Path:
        """Where a file is or would be, from the folder, links resolved. Raises RulesError if not ours."""
        if not name or not name.isprintable():
            raise RulesError(Diagnostic("bad-name", f"{name!r} can't be the name of a file"))
        real = Path(os.path.realpath(self.root / name))
        if not real.is_relative_to(self.root):
            raise RulesError(Diagnostic("outside-folder", f"`{name}` is outside the workshop's folder"))
        inside = real.relative_to(self.root)
        if any(map(_is_hidden, inside.parts)):
            raise RulesError(Diagnostic("wrong-kind", f"`{name}` is hidden, or belongs to another program"))
        if real.suffix.lower() not in suffixes:
            help = f"its name must end in {listed(suffixes, 'or')}"
            message = f"`{name}` is not a kind of file that belongs here"
            raise RulesError(Diagnostic("wrong-kind", message, None, help))
        return inside

    def readable(self, name: str, suffixes: Sequence[str] = SUFFIXES) -> Path:
        """As `path`, but a bundled file will do too."""
        if name.isprintable() and name.lower().endswith(tuple(suffixes)):
            real = os.path.realpath(self.root / name)
            if is_shipped(real) and not Path(real).is_relative_to(self.root):
                return Path(real)
        return self.path(name, suffixes)

    def rules_name(self, name: str) -> str:
        """A bundled name, or a rules file."""
        return name if name in bundled_files() else self.readable(name, [SUFFIX]).as_posix()

    def spec(self, given: Spec) -> Spec:
        """A page's choice of rules, safe to hand to any use case."""
        asked = given["options"]
        options = Options(
            expansions=[self.rules_name(each) for each in asked.get("expansions", ())],
            variants=[(name, value) for name, value in asked.get("variants", ())],
        )
        if house := asked.get("house"):
            options["house"] = self.path(house).as_posix()
        return Spec(game=self.rules_name(given["game"]), options=options)

    def names(self) -> Iterator[str]:
        """Every file that `path` accepts."""
        for parent, folders, files in islice(os.walk(self.root), _MOST_FOLDERS):
            folders[:] = sorted(name for name in folders if not _is_hidden(name))
            for file in sorted(files):
                if file.lower().endswith(SUFFIXES):
                    name = Path(parent, file).relative_to(self.root).as_posix()
                    try:
                        self.path(name)
                    except RulesError:
                        continue
                    yield name

    def read(self, name: str) -> tuple[bytes, str]:
        """The content and its version."""
        content = read_bytes(self.readable(name), size_limit(name))
        return content, version_of(content)

    def version(self, name: str) -> str | None:
        """None where there is no such file."""
        return self.read(name)[1] if os.path.lexists(self.readable(name)) else None

    def write(self, name: str, data: str | bytes, version: str | None) -> str:
        """Replaces that version of the file, or with None makes a new one. Gives the new version."""
        path = self.path(name)
        content = data.encode("utf-8", "replace") if isinstance(data, str) else data
        check_size(len(content), size_limit(name), name)
        found = self.version(name)
        if found == version_of(content):
            return found  # perhaps written already, by a call whose answer was lost
        if found != version:
            if version is None:
                message = f"`{name}` is there already"
                raise RulesError(Diagnostic("would-overwrite", message, None, "choose another name"))
            message = f"`{name}` has been {'changed' if found else 'removed'} by another program"
            raise RulesError(Diagnostic("changed-outside", message, Location(name)))
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            message = f"`{name}` can't be written: {os_reason(error)}"
            raise RulesError(Diagnostic("unwritable-file", message)) from None
        write_atomically(path, content)
        return version_of(content)
