"""`python -m tests.promises.released_names N` records the bundled names that release N adds."""

import sys
import textwrap

from superclub_dsl.checker.seniority import RELEASED_NAMES, UNRELEASED, entry_for, release_of
from superclub_dsl.rulesets.loading import load, select

GAMES = {
    "rivals": ["wildcards", "house_rules"],
    "superclub": ["wildcards", "top_six", "powerhouses", "house_rules"],
}


def bundled_entries():
    """Each bundled name, as its file and its spelling, with the release that brought it."""
    contexts = [load(game, select(expansions)).context for game, expansions in GAMES.items()]
    spaces = [names for context in contexts for names in context.names.values()]
    found = (entry for names in spaces for entries in names.values() for entry in entries)
    return {entry_for(*entry): release_of(*entry) for entry in found}


def record(release):
    by_file = {}
    for (file, name), since in sorted(bundled_entries().items()):
        if since == UNRELEASED:
            by_file.setdefault(file, []).append(name)
    with RELEASED_NAMES.open("a", encoding="utf-8") as out:
        for file, names in by_file.items():
            out.writelines(f"{release} {file} {line}\n" for line in textwrap.wrap(" ".join(names), 78))


if __name__ == "__main__":
    record(int(sys.argv[1]))
