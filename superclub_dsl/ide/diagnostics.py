"""What `validate` finds for an open file, sorted into the files where the editor shows it."""

from typing import Literal

import attrs

from superclub_dsl.base import Diagnostic, Location, Span, counted
from superclub_dsl.checker import list_lines
from superclub_dsl.files import SHEET_SUFFIXES
from superclub_dsl.ide.project import Project, is_card_list
from superclub_dsl.program import locate
from superclub_dsl.validation import Validation, validate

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
    return Mark(
        file=file,
        span=page.span_of(where, columns) if where and where.file == file else page.line(0),
        severity=found.severity,
        code=found.code,
        message=found.message,
        help=found.help,
        notes=list(found.notes),
        related=[],
    )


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
    first, name = worst[0], file.replace("\\", "/").rpartition("/")[2]
    unit = "Row" if file.lower().endswith(SHEET_SUFFIXES) else "Line"
    place = f" {unit} {first.location.line}:" if first.location and first.location.line else ""
    message = f"`{name}` has {counted(len(worst), first.severity)}.{place} {first.message}"
    code = "card-list" if is_card_list(file) else "other-file"
    flag = _shown(project, where.file, Diagnostic(code, message, where, first.help, first.severity))
    related = [each for each in shown[: len(found)] if each.severity == first.severity]
    return attrs.evolve(flag, related=related[:_MOST_RELATED])
