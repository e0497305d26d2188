"""YAML to located text. It is built from the parser's events, so no tag runs and nothing recurses."""

import re
from collections.abc import Iterator
from typing import Any

from superclub_dsl.base import Diagnostic, Location, RulesError, Source, limits, not_collecting
from superclub_dsl.files.data import (
    Cell,
    Datum,
    Items,
    Record,
    check_length,
    describe,
    quoted,
    stop_if_hopeless,
)
from superclub_dsl.files.text import check_size
from superclub_dsl.files.yaml import repairs as yaml_repairs

_NULLS = frozenset(("", "~", "null", "Null", "NULL"))
_TAGS = "tag:yaml.org,2002:"
_PLAIN_TAGS = ("str", "int", "float", "bool", "null", "seq", "map", "timestamp", "merge")
_CONTROLS = "[\x00-\x08\x0b-\x1f\x7f-\x84\x86-\x9f\ud800-\udfff\ufffe\uffff]"


@not_collecting()
def parse_yaml(source: Source) -> Datum:
    check_size(len(source.text), limits.FILE_BYTES, source.file)
    if control := re.search(_CONTROLS, source.text):
        message = f"there is an invisible control character here (U+{ord(control[0]):04X})"
        raise RulesError(Diagnostic("yaml-syntax", message, source.locate(control.span()), "delete it"))
    text = yaml_repairs.straighten(source.text)
    try:
        return _Builder(source.file, text).build()
    except RulesError as error:
        if "\t" not in text or error.diagnostics[-1].code != "yaml-syntax":
            raise
        return _parse_tabbed(source.file, text, error)


def _parse_tabbed(file: str, text: str, unclear: RulesError) -> Datum:
    """YAML forbids indenting by tabs. It is read if every width of tab that works gives the same data."""
    readings, failures = [], []
    for spaced in dict.fromkeys(yaml_repairs.expand_tabs(text, width) for width in (2, 4, 8)):
        try:
            readings.append(_Builder(file, spaced).build())
        except RulesError as error:
            failures.append(RulesError(*error.diagnostics))  # without the frames that hold its data
    if not readings:
        raise max(failures, key=lambda error: (error.diagnostics[-1].location or Location(file)).line or 0)
    if any(_content(reading) != _content(readings[0]) for reading in readings[1:]):
        raise unclear
    return readings[0]


def _events(text: str) -> Iterator[Any]:
    import yaml

    from superclub_dsl.files.yaml.portable import PortableLoader

    loader: Any = getattr(yaml, "CSafeLoader", PortableLoader)(text)
    try:
        while loader.check_event():
            yield loader.get_event()
    except (ValueError, OverflowError):  # without libyaml, from a code such as "\U00110000"
        raise yaml.MarkedYAMLError(problem="bad escape", problem_mark=loader.get_mark()) from None


def _content(datum: Datum) -> object:
    if isinstance(datum, Cell):
        return datum.text
    if isinstance(datum, Items):
        return [_content(item) for item in datum.items]
    return {key.text: _content(value) for key, value in datum.entries}


class _Open:
    """A list or block whose end has not been read yet."""

    def __init__(self, start: Any, location: Location, size_before: int) -> None:
        self.start = start
        self.location = location
        self.size_before = size_before
        self.height = 0
        self.children: list[Datum] = []
        self.bare: list[bool] = []  # for each child, whether it is text without quotes


class _Builder:
    def __init__(self, file: str, text: str) -> None:
        self.file = file
        self.text = text
        self.lines = text.split("\n")
        self.problems: list[Diagnostic] = []
        self.values = 0
        self.size = 0  # with aliases expanded
        self.anchors: dict[str, tuple[Datum, int, int] | None] = {}  # datum, size, height; None while open
        self.stack = [_Open(None, Location(file), 0)]

    def build(self) -> Datum:
        import yaml

        try:
            for event in _events(self.text):
                if isinstance(event, yaml.ScalarEvent):
                    self._scalar(event)
                elif isinstance(event, yaml.CollectionStartEvent):
                    self._open(event)
                elif isinstance(event, yaml.CollectionEndEvent):
                    self._close(isinstance(event, yaml.MappingEndEvent))
                elif isinstance(event, yaml.AliasEvent):
                    self._alias(event)
        except yaml.MarkedYAMLError as error:
            if "nesting" in str(error.problem):  # the C parser looks ahead, and has a bound of its own
                self._check_nesting(limits.NESTING + 1, self._at(error.problem_mark))
            opening = self._at(error.context_mark) if error.context_mark else None
            complaint = f"{error.context} {error.problem}"
            self.problems.append(yaml_repairs.explain(complaint, opening, self._at(error.problem_mark)))
            raise RulesError(*self.problems) from None
        documents = [found for found in self.stack[0].children if found[0] is not None]
        if len(documents) > 1:
            message = "a second document starts here, and a file holds only one"
            self._report("bad-shape", message, documents[1].location, "remove the `---` line above it")
        if self.problems:
            raise RulesError(*sorted(self.problems, key=lambda found: (found.location or Location(""))[1:3]))
        return documents[0] if documents else Cell(None, Location(self.file, 1, 1, 1, self.lines[0]))

    def _at(self, mark: Any) -> Location:
        if mark.line >= len(self.lines):
            return Location(self.file, len(self.lines), len(self.lines[-1]) + 1, 1, self.lines[-1])
        return Location(self.file, mark.line + 1, mark.column + 1, 1, self.lines[mark.line])

    def _report(self, code: str, message: str, where: Location, help: str | None = None) -> None:
        self.problems.append(Diagnostic(code, message, where, help))
        stop_if_hopeless(self.problems)

    def _add(self, datum: Datum, size: int, height: int, bare: bool = False) -> None:
        parent = self.stack[-1]
        parent.children.append(datum)
        parent.bare.append(bare)
        if height > parent.height:
            parent.height = height
        self.size += size
        self.values += 1
        check_length(len(parent.children), self.values, parent.location)

    def _scalar(self, event: Any) -> None:
        text: str = event.value
        bare = not event.style and event.tag != _TAGS + "str"
        where = self._text_location(event)
        if event.tag:
            self._check_tag(event.tag, self._at(event.start_mark))
        if event.style == '"' and re.search("[\0\ud800-\udfff]", text):
            self._report("yaml-syntax", "a `\\` code in this text stands for no character", where)
        cell = Cell(None if bare and text in _NULLS else text, where)
        if event.anchor:
            self.anchors[event.anchor] = cell, len(text) + 1, 0
        self._add(cell, len(text) + 1, 0, bare)

    def _text_location(self, event: Any) -> Location:
        """Where the text itself starts: after any anchor, quote mark or `|` line."""
        start, end = event.start_mark, event.end_mark
        row, column = start.line, start.column
        if row >= len(self.lines) or not event.value:
            return self._at(start)
        line = self.lines[row]
        if event.style in ("|", ">"):
            below = range(row + 1, min(end.line + 1, len(self.lines)))
            row = next((index for index in below if self.lines[index].strip()), row)
            line = self.lines[row]
            column = len(line) - len(line.lstrip())
            return Location(self.file, row + 1, column + 1, max(1, len(line) - column), line)
        if (event.anchor or event.tag) and (marks := re.compile(r"(?:[&!]\S*\s*)+").match(line, column)):
            column = marks.end()
        quote = 1 if event.style else 0
        stop = end.column - quote if end.line == row else len(line)
        return Location(self.file, row + 1, column + quote + 1, max(1, stop - column - quote), line)

    def _check_tag(self, tag: str, where: Location) -> None:
        if tag.removeprefix(_TAGS) not in _PLAIN_TAGS:
            self._report(
                "yaml-syntax", "a value can't start with `!`", where, "put the whole value in quotes"
            )

    def _check_nesting(self, height: int, where: Location) -> None:
        if len(self.stack) - 1 + height > limits.NESTING:
            message = f"this is nested past the limit of {limits.NESTING} levels"
            raise RulesError(*self.problems, Diagnostic("limit", message, where))

    def _open(self, event: Any) -> None:
        where = self._at(event.start_mark)
        self._check_nesting(1, where)
        if event.tag:
            self._check_tag(event.tag, where)
        if event.anchor:
            self.anchors[event.anchor] = None
        self.stack.append(_Open(event, where, self.size))

    def _close(self, is_mapping: bool) -> None:
        block = self.stack.pop()
        datum: Datum
        if is_mapping:
            datum = Record(self._entries(block), block.location)
        elif block.start.flow_style:
            datum = Items(yaml_repairs.mend_items(block.children, block.bare), block.location)
        else:
            datum = Items(block.children, block.location)
        self._add(datum, 1, block.height + 1)
        if block.start.anchor:
            self.anchors[block.start.anchor] = datum, self.size - block.size_before, block.height + 1

    def _alias(self, event: Any) -> None:
        where = self._at(event.start_mark)._replace(length=len(event.anchor) + 1)
        found = self.anchors.get(event.anchor)
        if found is None:
            if event.anchor in self.anchors:
                self._report("yaml-alias", f"`*{event.anchor}` stands inside what it repeats", where)
            else:
                message = (
                    f"`*{event.anchor}` repeats something, but nothing above is marked `&{event.anchor}`"
                )
                self._report("yaml-alias", message, where, "if it is ordinary text, put it in quotes")
            found = Cell(f"*{event.anchor}", where), 1, 0
        datum, size, height = found
        self._check_nesting(height, where)
        self._add(datum, size, height)
        if self.size > limits.FILE_BYTES:
            message = "with its aliases expanded, this file is past the limit of 2 MB"
            raise RulesError(*self.problems, Diagnostic("limit", message, where))

    def _entries(self, block: _Open) -> list[tuple[Cell, Datum]]:
        entries: list[tuple[Cell, Datum]] = []
        lone: list[bool] = []
        merged: list[Datum] = []
        for key, value, bare in zip(block.children[::2], block.children[1::2], block.bare[::2], strict=True):
            if not isinstance(key, Cell) or key.text is None:
                message = f"a name should come before this `:`, but it is {describe(key)}"
                self._report("yaml-syntax", message, key.location, "if it is ordinary text, put it in quotes")
            elif bare and key.text == "<<":
                merged += value.items if isinstance(value, Items) else [value]
            else:
                entries.append((key, value))
                lone.append(bare and yaml_repairs.is_lone(key, value))
        if block.start.flow_style and any(lone):
            entries = yaml_repairs.mend_entries(entries, lone)
        seen: dict[str | None, Cell] = {}
        for key, _ in entries:
            if (first := seen.setdefault(key.text, key)) is not key:
                self.problems.append(repeated_key(key, first))
                stop_if_hopeless(self.problems)
        return entries + self._inherited(merged, seen) if merged else entries

    def _inherited(self, merged: list[Datum], seen: dict[str | None, Cell]) -> list[tuple[Cell, Datum]]:
        """What `<<` brings in. The block's own keys win, and then the earlier source."""
        inherited = []
        for other in merged:
            if isinstance(other, Record):
                inherited += [entry for entry in other.entries if entry[0].text not in seen]
                seen.update((key.text, key) for key, _ in other.entries)
            elif not any(found.location is other.location for found in self.problems[-1:]):
                message = f"`<<` copies `name: value` pairs, but this is {describe(other)}"
                self._report("yaml-alias", message, other.location)
        return inherited


def repeated_key(key: Cell, first: Cell) -> Diagnostic:
    line = first.location.line
    advice = f"it is on line {line} too; keep one of them" if line else "keep one of them"
    return Diagnostic("duplicate-key", f"{quoted(key.text or '')} is given twice", key.location, advice)
