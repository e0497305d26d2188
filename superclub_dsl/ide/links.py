"""Where one file names another."""

from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Literal, NamedTuple

from superclub_dsl.base import RulesError, Span
from superclub_dsl.files import YAML_SUFFIXES, Cell, Record, fold, parse_yaml, read_house, read_table
from superclub_dsl.ide.project import Project
from superclub_dsl.rulesets import locate_rules
from superclub_dsl.syntax import nodes, parse, walk
from superclub_dsl.validation import subjects_of
from superclub_dsl.workspace import SUFFIX, stem


class FileLink(NamedTuple):
    span: Span  # with any quotes
    text: str
    target: str | None  # none if a name finds nothing
    form: Literal["path", "name", "game", "cell"]  # in `use` or `cards`; after a header's `for`; in YAML


def file_links(project: Project, key: str) -> list[FileLink]:
    if key.lower().endswith(SUFFIX):
        return [*_in_rules(project, key)]
    return [*_in_yaml(project, key)] if key.lower().endswith(YAML_SUFFIXES) else []


def _in_rules(project: Project, key: str) -> Iterator[FileLink]:
    library, tree = project.library(), parse(project.source(key))[0]
    if tree.header and tree.header.games:
        games = {stem(each.game): each.game for each in subjects_of(library, [key], [], []) if each.game}
        for name in tree.header.games:
            yield FileLink(name.span, name.text, games.get(name.text), "game")
    for node in walk(tree):
        match node:
            case nodes.Use(target=name, quoted=True) | nodes.CardListDeclaration(path=name):
                yield FileLink(name.span, name.text, library.relative(name.text, key), "path")
            case nodes.Icon(picture=name) | nodes.Back(look=name) if "." in name.text:
                yield FileLink(name.span, name.text, library.relative(name.text, key), "path")
            case nodes.Use(target=name):
                yield FileLink(name.span, name.text, library.find(name.text, key), "name")


def _in_yaml(project: Project, key: str) -> Iterator[FileLink]:
    page, library, cells = project.page(key), project.library(), list[Cell]()
    with suppress(RulesError):  # it is a card list, or is reported where it is used
        whole = parse_yaml(project.source(key))
        parts = {fold(name.text or ""): (name, part) for name, part in getattr(whole, "entries", ())}
        if "game" in parts:  # a mistake elsewhere in a table is no matter
            choosing = [parts[each] for each in ("game", "with") if each in parts]
            table = read_table(Record(choosing, whole.location))
            cells = [table.game, *table.expansions]
        elif "with" in parts:
            cells = read_house(project.source(key))[0]
    for cell in cells:
        text, (start, end), target = cell.text or "", page.span_of(cell.location), None
        with suppress(RulesError):
            target = locate_rules(library, cell, "file")
        if (found := page.text.find(text, start)) >= 0:
            start, end = found, found + len(text)
        if page.text[start - 1 : start] + page.text[end : end + 1] in ('""', "''", "“”"):
            start, end = start - 1, end + 1
        yield FileLink((start, end), text, target, "cell")


def template_folder(project: Project, key: str) -> str | None:
    """A game's is beside it, under its name."""
    header = parse(project.source(key))[0].header if key.lower().endswith(SUFFIX) else None
    return Path(key).with_suffix("").as_posix() if header and header.role == "game" else None


def file_words(node: nodes.Node, is_own: bool = False) -> list[nodes.Name]:
    """The words that may be the name of a file."""
    match node:
        case nodes.FileHeader():
            return [*node.games, *[node.name] * is_own]
        case nodes.ForGames() | nodes.ExampleDeclaration():
            return node.games
        case (
            nodes.Playing(expansion=name)
            | nodes.TypeName(file=nodes.Name() as name)
            | nodes.Attribute(subject=nodes.Name() as name)
            | nodes.Attribute(subject=nodes.Attribute(name=name))
        ):
            return [name]
    return []
