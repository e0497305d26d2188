"""Which card lists a designer's rules name, and the rules that read each."""

from collections.abc import Iterable
from contextlib import suppress
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

import attrs

from superclub_dsl.base import Diagnostic, Location, RulesError, has_errors, in_order
from superclub_dsl.cards.formats.grid import CardGrid, StoredList
from superclub_dsl.cards.formats.rewriting import rewritten, stored_list
from superclub_dsl.checker import Context, ListLine, check, list_lines
from superclub_dsl.files import LIST_SUFFIXES, NewSheet, list_bytes, list_format
from superclub_dsl.rulesets import Ruleset, allow_deep_rules, locate_rules
from superclub_dsl.syntax import nodes, parse, walk
from superclub_dsl.validation import subjects_of
from superclub_dsl.workspace import SUFFIX, Library, Workspace, version_of


@attrs.frozen
class ListName:
    """A card list, by the rules file that names it."""

    rules: str
    file: str
    sheet: str | None = None


@attrs.frozen
class EditedList:
    name: ListName
    grid: CardGrid


def lists_in(workspace: Workspace) -> list[ListName]:
    """Each once. A file with mistakes gives those that can be made out."""
    library = Library(workspace)
    found: dict[tuple[str, str | None], ListName] = {}
    for key in workspace.walk(".", (SUFFIX,)).files:
        with suppress(RulesError):
            for node in walk(parse(library.source(key))[0]):
                if isinstance(node, nodes.CardListDeclaration):
                    sheet = node.sheet.text if node.sheet else None
                    name = ListName(key, library.relative(node.path.text, key), sheet)
                    found.setdefault((name.file, name.sheet), name)
    return [
        each
        for each in found.values()
        if not workspace.is_shipped(each.file) or workspace.is_shipped(each.rules)
    ]


def with_edits(workspace: Workspace, edits: Iterable[EditedList]) -> Workspace:
    """As it would be with these grids saved. Raises RulesError."""
    for each in edits:
        try:
            cards = OpenList(workspace, each.name)
        except RulesError:  # no rules read it any more, or they have mistakes that will be told anyway
            continue
        workspace = workspace.with_unsaved({cards.file: rewritten(cards.stored, each.grid)[0].data})
    return workspace


class CheckedGame(NamedTuple):
    """With the `cards` lines that read one list in it."""

    context: Context
    roots: tuple[str | None, tuple[str, ...]]
    lines: list[ListLine]

    def rules(self) -> Ruleset:
        """Raises RulesError."""
        if has_errors(self.context.diagnostics):
            raise RulesError(*in_order(self.context.diagnostics))
        return Ruleset(self.context, self.roots)


def games_of(workspace: Workspace, rules: str, file: str = "", sheet: str | None = None) -> list[CheckedGame]:
    """Each game that a rules file is for. Raises RulesError."""
    allow_deep_rules()
    library, games = Library(workspace), []
    problems: list[Diagnostic] = []
    for game, added, _ in subjects_of(library, [locate_rules(library, rules, "game")], [], problems):
        context = check(library, game, added)
        lines = [line for line in list_lines(context) if (line.file, line.sheet) == (file, sheet)]
        games.append(CheckedGame(context, (game, added), lines))
    if not games:
        raise RulesError(*problems)
    return games


def games_without(workspace: Workspace, rules: str, file: str, sheet: str | None) -> list[CheckedGame]:
    """As they would be if that list had no cards and no mistakes. Raises RulesError."""
    games = games_of(workspace.with_unsaved({file: b""}), rules, file, sheet)
    for game in games:
        _pass_over(game.context, file)
    return games


def _pass_over(context: Context, file: str) -> None:
    lines = (each for each in list_lines(context) if each.file == file)
    naming = {
        each.unit.source.locate(part.span)
        for each in lines
        for part in (each.node.path, each.node.sheet)
        if part
    }
    context.diagnostics[:] = [
        each
        for each in context.diagnostics
        if each.location not in naming and (each.location or Location("")).file != file
    ]


def game_called(games: list[CheckedGame], name: str | None) -> CheckedGame:
    """Or else the first."""
    return next((each for each in games if each.context.program.name == name), games[0])


class OpenList:
    """A list with the `games` that read it, which are checked without its cards. Raises RulesError."""

    def __init__(self, workspace: Workspace, name: ListName) -> None:
        self._workspace, self._rules, self._sheet = workspace, workspace.own(name.rules, [SUFFIX]), name.sheet
        self.file = workspace.own(name.file, LIST_SUFFIXES)
        games = games_without(workspace, self._rules, self.file, name.sheet)
        self.games = [game for game in games if game.lines]
        if not self.games:
            mistakes = [each for each in games[0].context.diagnostics if each.severity == "error"]
            message = f"no `cards` line here reads `{self.file}`"
            raise RulesError(*mistakes or [Diagnostic("unknown-file", message, Location(name.rules))])
        self._data = workspace.read(self.file) if workspace.exists(self.file) else None
        self.version = version_of(self._data)

    @cached_property
    def stored(self) -> StoredList:
        """Where there is no file, a new one with the headings that every card needs. Raises RulesError."""
        lines, data = [line for game in self.games for line in game.lines], self._data
        if data is None:
            fields = self.games[0].context.program.fields_of(lines[0].cards.card)
            headings = ["name", *(field.name for field in fields if field.default is None), "copies"]
            sheet = NewSheet(headings, {}, title=self._sheet)
            data = list_bytes(self.file, list_format(Path(self.file)), [sheet])
        try:
            return stored_list(self.file, data, self.columns, self._sheet)
        except RulesError as error:  # the check finds the same, and knows the line to mend
            found = in_order(each for game in self.games_with(data) for each in game.context.diagnostics)
            curable = [it for it in found if it.cures and it.code == error.diagnostics[0].code]
            raise RulesError(*curable or error.diagnostics) from None

    @property
    def columns(self) -> frozenset[str]:
        return frozenset().union(*(line.columns for game in self.games for line in game.lines))

    def games_saying(self, headings: list[str], cells: list[str]) -> list[CheckedGame]:
        """With the list's cards and this row, but none of their mistakes. A game has only the sentences that
        its cards say. Raises RulesError."""
        grid, given = self.stored.grid, dict(zip(headings, cells, strict=False))
        row, data = [given.get(each, "") for each in grid.headings], self._data
        if data is None or row not in grid.rows:
            data = rewritten(self.stored, attrs.evolve(grid, rows=[*grid.rows, row]))[0].data
        games = self.games_with(data)
        for game in games:
            _pass_over(game.context, self.file)
        return games

    def games_with(self, data: bytes) -> list[CheckedGame]:
        games = games_of(self._workspace.with_unsaved({self.file: data}), self._rules, self.file, self._sheet)
        return [game for game in games if game.lines]


@attrs.frozen
class Unsaved:
    """Edits that a page shows but couldn't save, as when another program has changed the file."""

    texts: dict[str, str] = attrs.field(factory=dict)
    lists: list[EditedList] = attrs.field(factory=list)

    def over(self, workspace: Workspace) -> Workspace:
        texts = {workspace.own(file): text for file, text in self.texts.items()}
        return with_edits(workspace.with_unsaved(texts), self.lists)
