"""What `validate` finds for an open file, sorted into the files where the editor shows it."""

from typing import NamedTuple

from lsprotocol import types

from superclub_dsl.app.ide.card_files import card_lists, span_of
from superclub_dsl.app.ide.project import Project, is_card_list
from superclub_dsl.app.rulesets.loading import Selection
from superclub_dsl.app.rulesets.validation import Validation, validate
from superclub_dsl.base.diagnostics import Diagnostic, Location, counted
from superclub_dsl.files.text import SHEET_SUFFIXES
from superclub_dsl.program.code import locate

_SEVERITIES = {"error": types.DiagnosticSeverity.Error, "warning": types.DiagnosticSeverity.Warning}
_MOST_RELATED = 20


class Findings(NamedTuple):
    by_file: dict[str, list[types.Diagnostic]]
    read: set[str]  # an edit to any of these files may change the findings


def diagnose(project: Project, key: str) -> Findings:
    report = validate([key], Selection(), library=project.library())
    read = {key, *report.library.sources, *report.library.card_lists}
    by_file: dict[str, list[Diagnostic]] = {key: []}
    for found in report.diagnostics:
        file = found.location.file if found.location and found.location.file in read else key
        by_file.setdefault(file, []).append(found)
    shown = {file: [_shown(project, file, each) for each in found] for file, found in by_file.items()}
    for file, where in _places_to_flag(report, key, by_file):
        shown.setdefault(where.file, []).append(_flag(project, where, file, by_file[file]))
    return Findings(shown, read)


def _shown(project: Project, file: str, found: Diagnostic) -> types.Diagnostic:
    page = project.page(file)
    span = span_of(page, found.location) if found.location and found.location.file == file else page.line(0)
    return types.Diagnostic(
        page.range(span),
        "\n".join(line for line in (found.message, found.help, *found.notes) if line),
        _SEVERITIES[found.severity],
        found.code,
        source="superclub-dsl",
    )


def _places_to_flag(
    report: Validation, key: str, by_file: dict[str, list[Diagnostic]]
) -> list[tuple[str, Location]]:
    """Other files may not be open, so a card list's mistakes also show at its `cards` line, and the
    errors of another rule file at this one's header."""
    places: dict[tuple[str, Location], None] = {}
    for context, _, _ in report.checked:
        for unit, node, file in card_lists(context):
            if file in by_file and file != key:
                places[file, locate((unit.source, node.path.span))] = None
        for unit in context.units:
            if unit.source.file == key and unit.header:
                for file, found in by_file.items():
                    if file != key and not is_card_list(file) and any(f.severity == "error" for f in found):
                        places[file, locate((unit.source, unit.header.name.span))] = None
    return list(places)


def _flag(project: Project, where: Location, file: str, found: list[Diagnostic]) -> types.Diagnostic:
    errors = [each for each in found if each.severity == "error"]
    worst = errors or found
    first, name = worst[0], file.replace("\\", "/").rpartition("/")[2]
    unit = "Row" if file.lower().endswith(SHEET_SUFFIXES) else "Line"
    place = f" {unit} {first.location.line}:" if first.location and first.location.line else ""
    message = f"`{name}` has {counted(len(worst), first.severity)}.{place} {first.message}"
    code = "card-list" if is_card_list(file) else "other-file"
    flag = _shown(project, where.file, Diagnostic(code, message, where, first.help, first.severity))
    flag.related_information = [
        types.DiagnosticRelatedInformation(
            types.Location(project.uri(file), _shown(project, file, each).range), each.message
        )
        for each in worst[:_MOST_RELATED]
    ]
    return flag
