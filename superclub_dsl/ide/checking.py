"""What an editor shows beside a file: its mistakes, its examples' arithmetic, and the names to change."""

from pathlib import PureWindowsPath
from typing import Literal

import attrs

from superclub_dsl.base import Diagnostic, Location, Span, counted, wire
from superclub_dsl.checker import list_lines
from superclub_dsl.engine import Reason
from superclub_dsl.files import SHEET_SUFFIXES
from superclub_dsl.ide.outlines import outline
from superclub_dsl.ide.project import Project, is_card_list
from superclub_dsl.program import NUMBER, Procedure, Role, Value, locate, quoted
from superclub_dsl.rulesets import SPOKEN, NameEntry, Ruleset, list_names
from superclub_dsl.validation import Expectation, Validation, run_example, validate

_MOST_RELATED = 20


@attrs.frozen
class Mark:
    file: str
    span: Span
    severity: Literal["error", "warning"]
    code: str
    message: str
    help: str | None
    notes: list[str]
    related: list["Mark"]  # those in another file that this one stands for


@attrs.frozen
class FileFindings:
    problems: dict[str, list[Mark]]  # by file
    read: list[str]  # an edit to any of these files may change the findings


def diagnose(project: Project, key: str) -> FileFindings:
    return findings(project, key, validate([key], library=project.library()))


def findings(project: Project, key: str, report: Validation) -> FileFindings:
    read = {key, *report.library.sources, *report.library.card_lists}
    by_file: dict[str, list[Diagnostic]] = {key: []}
    for found in report.diagnostics:
        file = found.location.file if found.location and found.location.file in read else key
        by_file.setdefault(file, []).append(found)
    columns: dict[str, frozenset[str]] = {}
    for line in (line for each in report.checked for line in list_lines(each.context)):
        columns[line.file] = columns.get(line.file, frozenset()) | line.columns
    shown = {
        file: [_shown(project, file, each, columns.get(file)) for each in found]
        for file, found in by_file.items()
    }
    for file, where in _places_to_flag(report, key, by_file):
        shown.setdefault(where.file, []).append(_flag(project, where, file, by_file[file], shown[file]))
    return FileFindings(problems=shown, read=sorted(read))


def _shown(project: Project, file: str, found: Diagnostic, columns: frozenset[str] | None = None) -> Mark:
    page, where = project.page(file), found.location
    span = page.span_of(where, columns) if where and where.file == file else page.line(0)
    return Mark(file, span, found.severity, found.code, found.message, found.help, list(found.notes), [])


def _places_to_flag(
    report: Validation, key: str, by_file: dict[str, list[Diagnostic]]
) -> list[tuple[str, Location]]:
    """Other files may not be open, so a card list's mistakes also show at its `cards` line, and the
    errors of another rule file at this one's header."""
    places: dict[tuple[str, Location], None] = {}
    for context, _, _ in report.checked:
        for line in list_lines(context):
            if line.file in by_file and line.file != key:
                places[line.file, locate((line.unit.source, line.node.path.span))] = None
        for unit in context.units:
            if unit.source.file == key and unit.header:
                for file, found in by_file.items():
                    if file != key and not is_card_list(file) and any(f.severity == "error" for f in found):
                        places[file, locate((unit.source, unit.header.name.span))] = None
    return list(places)


def _flag(project: Project, where: Location, file: str, found: list[Diagnostic], shown: list[Mark]) -> Mark:
    errors = [each for each in found if each.severity == "error"]
    worst = errors or found
    first, name = worst[0], PureWindowsPath(file).name
    unit = "Row" if file.lower().endswith(SHEET_SUFFIXES) else "Line"
    place = f" {unit} {first.location.line}:" if first.location and first.location.line else ""
    message = f"`{name}` has {counted(len(worst), first.severity)}.{place} {first.message}"
    code = "card-list" if is_card_list(file) else "other-file"
    flag = _shown(project, where.file, Diagnostic(code, message, where, first.help, first.severity))
    related = [each for each in shown[: len(found)] if each.severity == first.severity]
    return attrs.evolve(flag, related=related[:_MOST_RELATED])


@attrs.frozen
class ExampleOutcome:
    title: str
    span: Span
    passed: dict[str, bool]  # by game; empty if it couldn't be run


@attrs.frozen
class FileReport:
    problems: list[Diagnostic]
    marks: list[Mark]
    examples: list[ExampleOutcome]


def file_report(project: Project, key: str) -> FileReport:
    """What `validate` finds: as a list, as marks on the text, and for each example in it."""
    report, outcomes = validate([key], library=project.library()), dict[int, dict[str, bool]]()
    for rules, example, passed in report.outcomes:
        source, span = example.script.site
        if source.file == key:
            outcomes.setdefault(span[0], {})[rules.program.name] = passed
    examples = [
        ExampleOutcome(each.name, each.span, outcomes.get(each.span[0], {}))
        for top in outline(project.source(key))
        for each in [top, *top.children]
        if each.kind == "example"
    ]
    return FileReport(report.diagnostics, findings(project, key, report).problems[key], examples)


@attrs.frozen
class ShownExpectation:
    text: str
    line: int | None
    held: bool
    found: list[str]
    workings: list[Reason]


@attrs.frozen
class Workings:
    game: str
    expectations: list[ShownExpectation]
    problems: list[Diagnostic]


def example_workings(project: Project, key: str, title: str, offset: int) -> list[Workings]:
    """The arithmetic of the example whose title starts at the offset, in each game."""
    games = []
    for rules, example, _ in validate([key], example=title, library=project.library()).outcomes:
        if example.script.site[0].file == key and example.script.site[1][0] == offset:
            met: list[Expectation] = []
            problems = [each for each in run_example(rules, example, met) if each.code != "example-failed"]
            shown = [
                ShownExpectation(quoted(site), locate(site).line, held, found, [*map(Reason.of, notes)])
                for site, held, found, notes in met
            ]
            games.append(Workings(rules.program.title or rules.program.name, shown, problems))
    return games


@attrs.frozen
class ChangeableName:
    entry: NameEntry = attrs.field(metadata=wire.INLINE)
    clause: str | None  # for a designer to start a rule from


def changeable_names(rules: Ruleset) -> list[ChangeableName]:
    """The most changed come first."""
    clauses: dict[object, str] = {}
    symbols: list[Value | Procedure] = [*rules.program.values, *rules.program.procedures]
    for symbol in symbols:
        arguments = ", ".join(f"any {each.name}" for each in symbol.parameters)
        if symbol.role == Role.PHASE:
            clause = f'after {symbol.name}({arguments}) {{ say "Something happens." }}'
        elif symbol.role == Role.VALUE and symbol.type == NUMBER:
            clause = f"add 1 to {symbol.name}" + (f"({arguments})" if arguments else "")
        else:
            continue
        where = locate(symbol.site)
        clauses[symbol.name, where.file, where.line] = clause
    found = [each for each in list_names(rules) if not each.name.startswith("_")]
    found.sort(
        key=lambda each: (not each.file, -len(each.rules), not each.description and each.kind not in SPOKEN)
    )
    return [ChangeableName(each, clauses.get((each.name, each.file, each.line))) for each in found]
