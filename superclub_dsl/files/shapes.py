"""Checking the shape of a table or a house file, and gathering every mistake in it."""

import re
from collections.abc import Mapping

from superclub_dsl.base import Diagnostic, Location, RulesError, did_you_mean, listed
from superclub_dsl.files.data import (
    Cell,
    Datum,
    Items,
    Record,
    describe,
    fold,
    quoted,
    split_list,
    stop_if_hopeless,
)
from superclub_dsl.files.yaml.repairs import is_lone

FORMAT = 1

_OTHER_WORDS = {"expansion": "with", "expansions": "with", "use": "with", "rules": "game", "rolls": "dice"}


class Shapes:
    """Each method gives what it could read, and notes the rest for `finish`. A missing part is empty."""

    def __init__(self, datum: Datum, what: str, keys: tuple[str, ...], example: str) -> None:
        self.problems: list[Diagnostic] = []
        self.parts: Mapping[str, Datum] = {}
        self.misspelt: set[str] = set()
        if isinstance(datum, Record):
            self._check_format(datum)
            self.parts = self._known_parts(datum, what, keys)
        elif not is_blank(datum):
            message = f"{what} is a set of `name: value` lines, but this is {describe(datum)}"
            raise RulesError(Diagnostic("bad-shape", message, datum.location, f"start with `{example}`"))

    def _check_format(self, record: Record) -> None:
        """Comes first, as the keys of a later format would only mislead."""
        for key, value in record.entries:
            if fold(key.text or "") != "format" or is_blank(value):
                continue
            text = (value.text or "").strip() if isinstance(value, Cell) else ""
            if re.fullmatch(rf"{FORMAT}(\.0*)?", text):
                continue
            if re.fullmatch(r"[1-9][0-9]{0,8}(\.[0-9]+)?", text):
                message = f"this file is in format {text}, and this version reads only format {FORMAT}"
                raise RulesError(Diagnostic("later-format", message, value.location, "upgrade superclub-dsl"))
            self.wrong(value, "`format` is a whole number", f"write `format: {FORMAT}`, or leave it out")

    def _known_parts(self, record: Record, what: str, keys: tuple[str, ...]) -> dict[str, Datum]:
        parts: dict[str, Datum] = {}
        for key, value in record.entries:
            name = fold(key.text or "")
            if name in parts:
                self.report("duplicate-key", f"`{name}` is given twice", key.location, "keep one of them")
            elif name in keys:
                parts[name] = value
            elif name != "format":
                guess = did_you_mean(_OTHER_WORDS.get(name, name).upper(), keys)
                self.misspelt.update(known for known in keys if guess and f"`{known}`" in guess)
                advice = guess or f"it may have {listed(f'`{known}`' for known in keys)}"
                self.report(
                    "unknown-key", f"{what} has no part called {quoted(key.text or '')}", key.location, advice
                )
        return parts

    def report(self, code: str, message: str, where: Location, help: str | None = None) -> None:
        self.problems.append(Diagnostic(code, message, where, help))
        stop_if_hopeless(self.problems)

    def wrong(self, datum: Datum, expected: str, help: str | None = None) -> None:
        self.report("bad-shape", f"{expected}, but this is {describe(datum)}", datum.location, help)

    def finish(self) -> None:
        if self.problems:
            raise RulesError(
                *sorted(self.problems, key=lambda found: (found.location or Location("")).line or 0)
            )

    def texts(self, key: str, what: str) -> list[Cell]:
        """A list of texts, for which a single one may stand."""
        cells = []
        for item in _as_list(self.parts.get(key)):
            if isinstance(item, Cell):
                cells += [] if is_blank(item) else [item]
            else:
                advice = "if it holds a `:` or starts with a bracket, put all of it in quotes"
                self.wrong(item, f"each item of `{key}` is {what}", advice)
        return cells

    def expansions(self) -> list[Cell]:
        """`with: a, b` is a list too, though a comma in a path is part of the path."""
        cells = self.texts("with", "an expansion's name or path")
        return [part for cell in cells for part in ([cell] if "." in (cell.text or "") else pieces(cell))]

    def pairs(self, datum: Datum | None, what: str) -> list[tuple[Cell, Datum]]:
        """`name: value` pairs, also when each has a dash before it."""
        entries: list[tuple[Cell, Datum]] = []
        for item in _as_list(datum):
            if isinstance(item, Record):
                entries += item.entries
            elif not is_blank(item):
                self.wrong(item, f"{what} holds `name: value` pairs", "put a space after each `:`")
        return self._unique(entries)

    def variants(self) -> list[tuple[Cell, Datum]]:
        """As on the command line, `name=value` works too, and a bare name means `on`."""
        entries: list[tuple[Cell, Datum]] = []
        written = self.parts.get("variants")
        if isinstance(written, Cell) and not re.search(r",[0-9]", written.text or ""):
            written = Items([*pieces(written)], written.location)
        for item in _as_list(written):
            if isinstance(item, Record):
                entries += [
                    (key, Cell("on", key.location) if is_lone(key, value) else value)
                    for key, value in item.entries
                ]
            elif isinstance(item, Cell) and (
                bare := re.fullmatch(r"([\w. -]+)(?:[=:](.+))?", item.text or "")
            ):
                entries.append(
                    (Cell(bare[1].strip(), item.location), Cell((bare[2] or "on").strip(), item.location))
                )
            elif not is_blank(item):
                self.wrong(item, "`variants` holds `name: value` pairs", "put each on a line of its own")
        return self._unique(entries)

    def _unique(self, entries: list[tuple[Cell, Datum]]) -> list[tuple[Cell, Datum]]:
        seen: set[str] = set()
        for key, _ in entries:
            name = fold(key.text or "")
            if name in seen:
                self.report(
                    "duplicate-key",
                    f"{quoted(key.text or '')} is given twice",
                    key.location,
                    "keep one of them",
                )
            seen.add(name)
        return entries


def is_blank(datum: Datum) -> bool:
    return isinstance(datum, Cell) and not (datum.text or "").strip()


def pieces(cell: Cell) -> list[Cell]:
    """The items of a list written without brackets, each at its own place."""
    text, where = cell.text or "", cell.location
    on_one_line = where.column is not None and where.length == len(text)
    found, start = [], 0
    for item in split_list(text):
        start = text.index(item, start)
        spot = where._replace(column=(where.column or 0) + start, length=len(item)) if on_one_line else where
        found.append(Cell(item, spot))
        start += len(item)
    return found


def _as_list(datum: Datum | None) -> list[Datum]:
    if datum is None:
        return []
    return datum.items if isinstance(datum, Items) else [datum]
