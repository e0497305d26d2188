"""Which card lists a designer's rules name, and the rules that read each."""

from collections.abc import Iterable
from contextlib import suppress
from functools import cached_property
from pathlib import Path
from typing import NamedTuple, TypedDict

from superclub_dsl.base.diagnostics import Diagnostic, Location, RulesError, has_errors, in_order
from superclub_dsl.cards.formats import stored_list
from superclub_dsl.cards.formats.grid import Stored
from superclub_dsl.checker.cards.card_lists import ListLine, list_lines
from superclub_dsl.checker.check import check
from superclub_dsl.checker.context import Context
from superclub_dsl.files.text import read_bytes
from superclub_dsl.publish.card_data import CardData
from superclub_dsl.rulesets.leaving import file_key, is_shipped
from superclub_dsl.rulesets.ruleset import Ruleset, allow_deep_rules
from superclub_dsl.syntax import nodes
from superclub_dsl.syntax.parser import parse
from superclub_dsl.syntax.walk import walk
from superclub_dsl.validation.subjects import subjects_of
from superclub_dsl.workspace.library import Library
from superclub_dsl.workspace.workspace import Workspace


class ListName(TypedDict):
    """A card list, by the rules file that names it."""

    rules: str
    file: str
    sheet: str | None


def lists_in(rule_files: Iterable[str]) -> list[ListName]:
    """Each once. A file with mistakes gives those that can be made out."""
    library = Library(Workspace())
    found: dict[tuple[str, str | None], ListName] = {}
    for key in map(file_key, rule_files):
        with suppress(RulesError):
            for node in walk(parse(library.source(key))[0]):
                if isinstance(node, nodes.CardList):
                    file, sheet = (
                        library.relative(node.path.text, key),
                        node.sheet.text if node.sheet else None,
                    )
                    found.setdefault((file, sheet), ListName(rules=key, file=file, sheet=sheet))
    return [each for each in found.values() if not is_shipped(each["file"]) or is_shipped(each["rules"])]


class Reader(NamedTuple):
    """A game, with the `cards` lines that read the list in it."""

    context: Context
    roots: tuple[str | None, tuple[str, ...]]
    lines: list[ListLine]

    def rules(self) -> Ruleset:
        """Raises RulesError."""
        if has_errors(self.context.diagnostics):
            raise RulesError(*in_order(self.context.diagnostics))
        return Ruleset(self.context, self.roots)


class _Replacing(Library):
    """Gives other bytes for one card list. With none, that list is passed over in silence."""

    def __init__(self, key: str, data: bytes | None) -> None:
        super().__init__(Workspace())
        self._key, self._data = key, data

    def card_list(self, key: str, *readers: str) -> bytes:
        if key != self._key:
            return super().card_list(key, *readers)
        if self._data is None:
            raise RulesError()
        return self._data


def readers_of(
    rules: str, file: str = "", sheet: str | None = None, data: bytes | None = None
) -> list[Reader]:
    """Each game that a rules file is for, checked with `data` in place of a list. Raises RulesError."""
    allow_deep_rules()
    library, readers = _Replacing(file, data), []
    problems: list[Diagnostic] = []
    for game, added, _ in subjects_of(library, [library.give(rules)], [], problems):
        context = check(library, game, added)
        lines = [line for line in list_lines(context) if (line.file, line.sheet) == (file, sheet)]
        readers.append(Reader(context, (game, added), lines))
    if not readers:
        raise RulesError(*problems)
    return readers


class CardList:
    """A list with the rules that read it, which are checked without it. Raises RulesError."""

    def __init__(self, name: ListName) -> None:
        self.name, self.file = name, file_key(name["file"])
        readers = readers_of(name["rules"], self.file, name["sheet"])
        self.readers = [reader for reader in readers if reader.lines]
        if not self.readers:
            mistakes = [each for each in readers[0].context.diagnostics if each.severity == "error"]
            message = f"no `cards` line here reads `{self.file}`"
            raise RulesError(*mistakes or [Diagnostic("unknown-file", message, Location(name["rules"]))])

    def checked_with(self, data: bytes) -> list[Reader]:
        readers = readers_of(self.name["rules"], self.file, self.name["sheet"], data)
        return [reader for reader in readers if reader.lines]

    @cached_property
    def headings(self) -> frozenset[str]:
        return frozenset().union(*(line.columns for reader in self.readers for line in reader.lines))

    def stored(self) -> Stored:
        return stored_list(self.file, read_bytes(Path(self.file)), self.headings, self.name["sheet"])

    def card_data(self, game: str | None = None) -> tuple[Reader, CardData]:
        """Of that game, or else of the first. Raises RulesError if the rules have mistakes."""
        reader = next((each for each in self.readers if each.context.program.name == game), self.readers[0])
        return reader, CardData(reader.rules())
