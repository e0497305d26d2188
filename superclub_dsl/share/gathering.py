"""Which of a designer's files go into a shared file. Nothing goes in unless it was named or is needed."""

import os
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from superclub_dsl.base.diagnostics import Diagnostic, RulesError, has_errors, listed
from superclub_dsl.base.wire import to_json
from superclub_dsl.checker.units import Unit
from superclub_dsl.files.houses import read_house
from superclub_dsl.files.scenarios import read_table
from superclub_dsl.files.text import read_bytes, read_source
from superclub_dsl.files.yaml.reader import parse_yaml
from superclub_dsl.protocol.folder import SUFFIXES, Folder, size_limit
from superclub_dsl.publish.card_data import CardData
from superclub_dsl.publish.rulebook import rulebook_of
from superclub_dsl.publish.templating import Template
from superclub_dsl.rulesets.leaving import Named, is_shipped, locate_rules
from superclub_dsl.rulesets.listing import kind_of
from superclub_dsl.rulesets.references import template_folders
from superclub_dsl.rulesets.ruleset import Ruleset
from superclub_dsl.syntax import nodes
from superclub_dsl.syntax.walk import walk
from superclub_dsl.validation.validation import validate
from superclub_dsl.workspace.library import Library
from superclub_dsl.workspace.names import BUNDLED_FOLDERS, PLAIN_FOLDER, SUFFIX, stem
from superclub_dsl.workspace.workspace import Workspace

_NAMING_RULES = ("table", "house")


class Gathered(NamedTuple):
    sources: dict[str, Path]  # by the name that each has in the shared file
    contents: dict[str, bytes]
    asked: list[str]  # the rules that it is about: such names, and bundled ones
    warnings: list[Diagnostic]


def _real(path: str | Path) -> Path:
    return Path(os.path.realpath(path))


def gather(paths: Sequence[str]) -> Gathered:
    """Raises RulesError for rules with errors, and for a card list that the designer may not mean to send."""
    others = [Path(each) for each in paths if os.path.isfile(each) and not each.lower().endswith(SUFFIX)]
    for path in others:
        if path.suffix.lower() not in SUFFIXES:
            message, help = f"`{path}` can't be shared", f"its name must end in {listed(SUFFIXES, 'or')}"
            raise RulesError(Diagnostic("wrong-kind", message, None, help))
    named = [_as_bundled(each) for each in paths if Path(each) not in others]
    needed = [key for path in others for key in _rules_named_in(path)]
    report = validate([*named, *needed])
    if has_errors(report.found):
        raise RulesError(*report.diagnostics)

    folders = [_real(each) for each in named if os.path.isdir(each)]
    given = folders + [_real(Path(each).parent) for each in named if _is_path(each)]
    given += [_real(path.parent) for path in others if kind_of(Workspace(), str(path)) in _NAMING_RULES]
    units = [unit for each in report.checked for unit in each.context.units if not unit.source.bundled]
    files = {_real(unit.source.file) for unit in units} | set(map(_real, others))
    files |= set(_card_lists(report.library, units, given, files))
    files |= {path for each in report.checked if each.rules for path in _templates(each.rules)}
    files |= {path for folder in folders for path in _tables_and_houses(folder, files)}

    root = _common_folder(files)
    sources = {path.relative_to(root).as_posix(): path for path in sorted(files)}
    names = {path: name for name, path in sources.items()}
    return Gathered(
        sources,
        {name: read_bytes(path, size_limit(name)) for name, path in sources.items()},
        [names.get(_real(key)) or stem(key) for key in report.files if _real(key) in names or _is_named(key)],
        [each for each in report.diagnostics if each.code != "outside-folder"],
    )


def _is_path(text: str) -> bool:
    return not os.path.isdir(text) and (os.path.isfile(text) or os.path.isfile(text + SUFFIX))


def _is_named(key: str) -> bool:
    return _real(key).parent in BUNDLED_FOLDERS


def _as_bundled(text: str) -> str:
    """A bundled game is in every shared file already, with all its parts."""
    return stem(text) if os.path.isfile(text) and _real(text).parent == BUNDLED_FOLDERS[0] else text


def _card_lists(library: Library, units: list[Unit], given: list[Path], named: set[Path]) -> Iterator[Path]:
    """A list that `instead` replaces counts too, since the receiver can switch that expansion off."""
    refused = {}
    for unit in units:
        for node in (each for each in walk(unit.tree) if isinstance(each, nodes.CardList)):
            path = _real(library.relative(node.path.text, unit.source.file))
            if path in named or any(path.is_relative_to(folder) for folder in given):
                if path.is_file():
                    yield path
            else:
                message = f"this reads `{path}`, which lies outside the folders that you named"
                help = "to send it too, add its path to the command"
                where = unit.source.locate(node.path.span)
                refused[where] = Diagnostic("outside-folder", message, where, help)
    if refused:
        raise RulesError(*refused.values())


def _templates(rules: Ruleset) -> Iterator[Path]:
    """Only rendering a template tells which others it includes."""
    folders = template_folders(rules)
    if all(is_shipped(str(each)) for each in folders):
        return
    for name, data in (
        ("cards.html", CardData(rules).for_printing),
        ("rulebook.html", lambda: to_json(rulebook_of(rules))),
    ):
        template = Template.of_game(rules, name)
        template.render(data())
        paths = (_real(file) for file in template.files if not is_shipped(file))
        yield from (path for path in paths if not path.is_relative_to(PLAIN_FOLDER))


def _rules_named_in(path: Path) -> list[str]:
    """The designer's own rules that a table or a house file plays with. Raises RulesError."""
    kind = kind_of(Workspace(), str(path))
    if kind not in _NAMING_RULES:
        return []
    if kind == "house":
        cells = read_house(path).expansions
    else:
        table = read_table(parse_yaml(read_source(path)))
        cells = [table.game, *table.expansions]
    names = (Named(cell.text or "", cell.location, path.parent) for cell in cells)
    return [key for each in names if not is_shipped(key := locate_rules(Library(Workspace()), each, "file"))]


def _tables_and_houses(folder: Path, packed: set[Path]) -> Iterator[Path]:
    """Those that will work with the packed rules."""
    for path in (folder / name for name in Folder(folder).names()):
        with suppress(RulesError):
            if kind_of(Workspace(), str(path)) in _NAMING_RULES and packed >= set(
                map(_real, _rules_named_in(path))
            ):
                yield _real(path)


def _common_folder(files: set[Path]) -> Path:
    try:
        return Path(os.path.commonpath([path.parent for path in files] or [Path.cwd()]))
    except ValueError:
        message, help = "these files are on different drives", "copy them into one folder"
        raise RulesError(Diagnostic("outside-folder", message, None, help)) from None
