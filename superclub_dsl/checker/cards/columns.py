"""What each column of a card list stands for."""

from collections.abc import Iterable

from superclub_dsl.base import Diagnostic, RulesError, did_you_mean, listed
from superclub_dsl.checker.cards.cells import CellReader
from superclub_dsl.checker.context import at
from superclub_dsl.checker.lowering.field_values import settable_on
from superclub_dsl.checker.units import Unit
from superclub_dsl.files import Cell, fold, fold_heading, quoted
from superclub_dsl.program import Field, Type, described
from superclub_dsl.syntax import nodes, walk

SORTING = ("copies", "type", "into")
IGNORED = "nothing"  # left out on purpose

Meaning = Field | str | None
"""A field, one of SORTING, IGNORED, or None for a column that means nothing to the rules."""


class Columns:
    """Mistakes gather in `problems`."""

    def __init__(self, cells: CellReader, card: Type, problems: list[Diagnostic]) -> None:
        self.cells, self.card, self.problems = cells, card, problems
        self.reading: dict[str, Field | str] = {}  # by folded heading
        self.given: set[Meaning] = set()  # what the list has a column for
        self.ambiguous: set[str] = set()  # headings that name two fields
        self._meanings: dict[str | None, Meaning] = {}
        self._line: nodes.CardListDeclaration | None = None

    def names(self) -> list[str]:
        return [fold(name) for name in self.cells.names("field", settable_on(self.card))] + [*SORTING]

    def headings(self) -> list[str]:
        return [name for name in [*self.names(), *self.reading] if self.reading.get(name) != IGNORED]

    def follow(self, unit: Unit, line: nodes.CardListDeclaration) -> bool:
        """Takes in a line's `reading`, and says whether it is sound."""
        self._line = line
        for heading, target in line.reading:
            meaning = self._target(unit, target)
            if fold(heading.text) in self.reading:
                self.cells.context.error(
                    at(unit, heading.span),
                    "duplicate",
                    f"{quoted(heading.text)} is read twice",
                    "keep one of them",
                )
            elif meaning != IGNORED and meaning in self.reading.values():
                self.cells.context.error(
                    at(unit, target.span),
                    "duplicate",
                    f"two columns are read as `{_name(meaning)}`",
                    "keep one of them",
                )
            elif meaning:
                self.reading[fold(heading.text)] = meaning
        return len(self.reading) == len(line.reading)

    def _target(self, unit: Unit, target: nodes.Name | nodes.Attribute) -> Field | str | None:
        context, space = self.cells.context, settable_on(self.card)
        scope, name = unit, target
        if isinstance(name, nodes.Attribute):
            file = name.subject.text if isinstance(name.subject, nodes.Name) else ""
            scope, name = context.file_called(unit, file) or Unit(unit.source, unit.tree), name.name
        field = context.find(scope, at(unit, name.span), name.text, ("field", space))
        if isinstance(field, Field):
            return field
        if name is target and name.text in (*SORTING, IGNORED):
            return name.text
        message = f"{described(self.card)} has no field called `{name.text}`"
        advice = did_you_mean(name.text, self.names()) or f"it can be {_choices([IGNORED, *self.names()])}"
        known = context.visible(scope, ("field", space))
        context.unknown(scope, at(unit, name.span), name.text, message, known, advice, "unknown-field")
        return None

    def survey(self, headings: list[Cell]) -> None:
        """`reading` comes first, then a field's own name, and last that name with punctuation."""
        distinct = {heading.text or "": heading for heading in reversed(headings)}
        self.given = {self.meaning(heading) for heading in reversed(distinct.values())}
        for text, heading in reversed(distinct.items()):
            if self._meanings[text] is None and fold_heading(text) != fold(text):
                bare = Cell(fold_heading(text), heading.location)
                if (meaning := self.meaning(bare)) not in self.given and meaning != IGNORED:
                    self._meanings[text] = meaning
                    self.given.add(meaning)

    def meaning(self, heading: Cell) -> Meaning:
        if heading.text not in self._meanings:
            self._meanings[heading.text] = self._work_out(heading)
        return self._meanings[heading.text]

    def is_read(self, heading: Cell) -> bool:
        return self.meaning(heading) not in (None, IGNORED)

    def disown(self, heading: Cell) -> None:
        """It has a meaningful name, but holds the designer's own notes."""
        self._meanings[heading.text] = None

    def _work_out(self, heading: Cell) -> Meaning:
        name = fold(heading.text or "")
        if name in self.reading:
            return self.reading[name]
        try:
            meaning = self.cells.field(heading, self.card) or (name if name in SORTING else None)
        except RulesError as error:
            self.ambiguous.add(name)
            self.problems += error.diagnostics
            return IGNORED
        return IGNORED if meaning in self.reading.values() else meaning

    def is_read_elsewhere(self, heading: Cell) -> bool:
        """Whether another `cards` line of this file reads it, as when a sheet holds a fee for each game."""
        home, line = self.cells.home, self._line
        if home is None or line is None:
            return False
        tops = (
            each
            for each in home.tree.declarations
            if isinstance(each, nodes.CardListDeclaration | nodes.ForGames)
        )
        others = (each for top in tops for each in walk(top) if isinstance(each, nodes.CardListDeclaration))
        return any(
            fold(name.text) == fold(heading.text or "")
            for other in others
            if other is not line and other.path.text == line.path.text
            for name, _ in other.reading
        )


def _name(meaning: Meaning) -> str:
    return meaning.name if isinstance(meaning, Field) else meaning or ""


def _choices(names: Iterable[str]) -> str:
    return listed((f"`{name}`" for name in list(dict.fromkeys(names))[:30]), "or")
