"""What each file in the folder is, judged without checking it, so that a broken one is listed too."""

import os
import re
from functools import lru_cache
from pathlib import Path
from typing import TypedDict

from superclub_dsl.base.diagnostics import RulesError
from superclub_dsl.files.library import BUNDLED_FOLDERS, SUFFIX, stem
from superclub_dsl.files.text import SHEET_SUFFIXES, read_source
from superclub_dsl.protocol.folder import SAVE_SUFFIX, Folder
from superclub_dsl.syntax.parser import parse

_MOST_FILES = 1_000
_OPENING_COMMENT = re.compile(r"(?:[^#\n].*\n+)?((?:#.*\n)+)")  # before the header, or straight after it


class Entry(TypedDict):
    name: str  # what a spec calls it: a bundled name, or else the file
    file: str
    kind: str  # game, expansion, module, rules (with no sound header), cards, table, house or save
    title: str
    description: str
    games: list[str]  # those that an expansion is for
    bundled: bool
    stamp: str  # changes when the file does
    modified: float


def own_files(folder: Folder) -> list[Entry]:
    entries = (_entry(name, name, False) for name, _ in zip(folder.names(), range(_MOST_FILES), strict=False))
    return [each for each in entries if each]


def bundled_files() -> list[Entry]:
    paths = (path for folder in BUNDLED_FOLDERS for path in sorted(folder.glob("*" + SUFFIX)))
    return [each for path in paths if (each := _entry(path.stem, str(path), True))]


def kind_of(file: str) -> str | None:
    entry = _entry(file, file, False)
    return entry["kind"] if entry else None


def _entry(name: str, file: str, bundled: bool) -> Entry | None:
    try:
        status = os.stat(file)
    except OSError:
        return None
    stamp = f"{status.st_mtime_ns}-{status.st_size}-{status.st_ino}"
    kind, title, description, games = _described(os.path.abspath(file), stamp)
    return Entry(
        name=name,
        file=file,
        kind=kind,
        title=title or stem(file).replace("_", " ").capitalize(),
        description=description,
        games=games,
        bundled=bundled,
        stamp=stamp,
        modified=status.st_mtime,
    )


@lru_cache(maxsize=2 * _MOST_FILES)
def _described(file: str, stamp: str) -> tuple[str, str, str, list[str]]:
    suffix = Path(file).suffix.lower()
    if suffix in (SAVE_SUFFIX, *SHEET_SUFFIXES):
        return "save" if suffix == SAVE_SUFFIX else "cards", "", "", []
    try:
        source = read_source(Path(file))
        header = parse(source)[0].header if suffix == SUFFIX else None
    except RulesError:
        return "rules" if suffix == SUFFIX else "cards", "", "", []
    if suffix != SUFFIX:
        keys = set(re.findall(r"""^["']?(\w+)["']?\s*:""", source.text.lower(), re.MULTILINE))
        is_house = keys and keys <= {"with", "variants"}
        return "table" if "game" in keys else "house" if is_house else "cards", "", "", []
    if header is None:
        return "rules", "", "", []
    comment = _OPENING_COMMENT.match(source.text)
    description = " ".join(re.sub("(?m)^#+", "", comment[1]).split()) if comment else ""
    return header.role, header.doc, description, [each.text for each in header.games]
