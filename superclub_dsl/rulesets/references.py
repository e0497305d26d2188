"""How one file names another, and which files a set of rules rests on."""

import os
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from superclub_dsl.base.diagnostics import Diagnostic, Location, RulesError, Source
from superclub_dsl.files.library import BUNDLED_FOLDERS, stem
from superclub_dsl.rulesets.loading import Ruleset
from superclub_dsl.syntax import nodes
from superclub_dsl.syntax.walk import walk


def written_path(path: Path, folder: Path) -> str:
    """The path in quotes, as a rules file in `folder` writes it."""
    try:
        path = Path(os.path.relpath(os.path.realpath(path), os.path.realpath(folder)))
    except ValueError:  # on another drive
        path = path.absolute()
    return '"' + path.as_posix().replace('"', '\\"') + '"'


def use_line(source: Source, folder: Path) -> str:
    return f"use {stem(source.file) if source.bundled else written_path(Path(source.file), folder)}"


def refuse_to_overwrite(out: Path, rules: Ruleset, others: Iterable[str | Path | None] = ()) -> None:
    """Raises RulesError if `out` is a file that the rules read or name, or one of the others."""
    library = rules.context.library
    # A list that `instead` has replaced is not read, but it is still somebody's cards.
    named = (
        library.relative(node.path.text, unit.source.file)
        for unit in rules.context.units
        for node in walk(unit.tree)
        if isinstance(node, nodes.CardList)
    )
    for file in filter(None, [*library.sources, *library.card_lists, *named, *others]):
        with suppress(OSError, ValueError):
            if os.path.samefile(out, file):
                message = f"`{out}` is one of the files that this was made from, so it is left as it is"
                raise RulesError(
                    Diagnostic("would-overwrite", message, Location(str(out)), "give `--out` another name")
                )


def template_folders(rules: Ruleset) -> list[Path]:
    """The folder beside the game, then those of any games that it is built on."""
    games = [unit for unit in reversed(rules.context.units) if unit.role == "game"]
    # A saved game may come from a machine where the bundled files lay elsewhere.
    return [
        BUNDLED_FOLDERS[0] / stem(each.file) if each.bundled else Path(each.file).with_suffix("")
        for each in (unit.source for unit in games)
    ]
