"""Which of several declarations a name means.

The nearest wins, but a name that a later release added to a bundled file never takes the place of one
that files could already have been using.
"""

import os
from functools import cache
from pathlib import PureWindowsPath

from superclub_dsl.checker.units import Unit
from superclub_dsl.files.library import BUNDLED_FOLDERS, SUFFIX
from superclub_dsl.program.code import Field, Symbol
from superclub_dsl.program.types import NONE

RELEASED_NAMES = BUNDLED_FOLDERS[0] / "released_names.txt"
UNRELEASED = 1_000_000


def closest(asker: Unit, visible: list[tuple[Unit, Symbol]]) -> list[tuple[Unit, Symbol]]:
    """Those that win. More than one is a tie."""
    if len(visible) < 2:
        return visible
    releases = [release_of(*entry) for entry in visible]
    if not (asker.source.bundled and asker in asker.distance):
        visible = [entry for entry, each in zip(visible, releases, strict=True) if each == min(releases)]
    elif max(releases) > 1:  # a bundled file was written together with the new name, and means it
        visible = [entry for entry in visible if entry[0].source.bundled]
    least = min(asker.distance[home] for home, _ in visible)
    return [entry for entry in visible if asker.distance[entry[0]] == least]


def release_of(home: Unit, symbol: Symbol) -> int:
    """The release that brought a name. A designer's own names count as old as the first."""
    return _released().get(entry_for(home, symbol), UNRELEASED) if home.source.bundled else 1


def entry_for(home: Unit, symbol: Symbol) -> tuple[str, str]:
    on = f"{symbol.owner}." if isinstance(symbol, Field) and symbol.owner != NONE else ""
    # With its folder, as two games may name a file alike. A save's paths may come from another system.
    file = "/".join(PureWindowsPath(os.path.abspath(home.source.file)).parts[-2:])
    return "built-in" if symbol.site[0].text == "" else file.removesuffix(SUFFIX), on + symbol.name


@cache
def _released() -> dict[tuple[str, str], int]:
    lines = RELEASED_NAMES.read_text(encoding="utf-8").splitlines()
    rows = (line.split() for line in lines if not line.startswith("#"))
    return {(file, name): int(release) for release, file, *names in rows for name in names}
