"""What the workshop shows beside a file: its mistakes, its examples' arithmetic, and the names to change."""

import attrs

from superclub_dsl.base import Diagnostic, Span, wire
from superclub_dsl.engine import Reason
from superclub_dsl.ide.diagnostics import Mark, findings
from superclub_dsl.ide.outlines import outline
from superclub_dsl.ide.project import Project
from superclub_dsl.program import NUMBER, Procedure, Role, Value, locate, quoted
from superclub_dsl.rulesets import NameEntry, Ruleset, list_names
from superclub_dsl.validation import Expectation, run_example, validate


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
    found.sort(key=lambda each: (not each.file, -len(each.rules), not each.description))
    return [ChangeableName(each, clauses.get((each.name, each.file, each.line))) for each in found]
